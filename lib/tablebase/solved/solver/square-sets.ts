import { ROLE, raysOf } from "../../../chess/men.ts";

// A set of squares is two 32-bit words: `low` for the first four ranks, and `high` for the others.

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** Where the two words for a pair of squares lie in `BETWEEN` and `BEHIND`. */
export const pairAt = (from: number, to: number): number => (from * 64 + to) * 2;

/** The squares between two on a line, and those behind the second as seen from the first. */
export const BETWEEN = new Int32Array(64 * 64 * 2);
export const BEHIND = new Int32Array(64 * 64 * 2);

/** By `(man * 64 + square) * 2`: what it attacks on an empty board. */
export const ATTACKED = new Int32Array(16 * 64 * 2);

export function has(sets: Int32Array, at: number, square: number): boolean {
  return ((sets[at + (square >> 5)]! >>> square) & 1) !== 0;
}

function add(sets: Int32Array, at: number, squares: readonly number[]): void {
  for (const square of squares) sets[at + (square >> 5)]! |= 1 << square;
}

for (let from = 0; from < 64; from++) {
  for (let man = 0; man < 16; man++) add(ATTACKED, (man * 64 + from) * 2, raysOf(man, from).flat());
  for (const ray of raysOf(ROLE.queen, from)) {
    ray.forEach((to, steps) => {
      add(BETWEEN, pairAt(from, to), ray.slice(0, steps));
      add(BEHIND, pairAt(from, to), ray.slice(steps + 1));
    });
  }
}
