// The solver's bitboards (https://www.chessprogramming.org/Bitboards). JavaScript has no quick 64-bit integers, so a set
// of squares is two 32-bit words: `low` for the first four ranks, and `high` for the others.

import { ROLE, raysOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { MIRROR_FILES, MIRROR_RANKS, TRANSPOSE } from "../../../chess/symmetry.ts";
import { manIn, type PackedMaterial, type Placement, SLOTS, squareIn, WHITE_KING } from "../placement.ts";

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** These are the two words of a set that has one square. */
export const lowOf = (square: number): number => ((square >> 5) ^ 1) << square;
export const highOf = (square: number): number => (square >> 5) << square;

/** These are the two words of the squares that are a king's step away from a set. */
export const stepLow = (low: number, high: number): number => around(low) | ((beside(high) | high) << 24);
export const stepHigh = (low: number, high: number): number => around(high) | ((beside(low) | low) >>> 24);

/** Where the two words for a pair of squares lie in `BETWEEN` and `BEHIND`. */
export const pairAt = (from: number, to: number): number => (from * 64 + to) * 2;

/** The squares between two on a line, and those behind the second as seen from the first. */
export const BETWEEN = new Int32Array(64 * 64 * 2);
export const BEHIND = new Int32Array(64 * 64 * 2);

/** The squares that a man attacks on an empty board lie at `(man * 64 + square) * 2`. */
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

/** A set of squares for the black king, which picks some of a row's 64 positions. Its methods change it in place. */
export class KingSquares {
  low = 0;
  high = 0;

  set(low: number, high: number): this {
    this.low = low;
    this.high = high;
    return this;
  }

  add(square: number): this {
    return this.set(this.low | lowOf(square), this.high | highOf(square));
  }

  has(square: number): boolean {
    return (((square < 32 ? this.low : this.high) >>> square) & 1) !== 0;
  }

  /** Becomes the squares that make a legal position with the other men. */
  setLegal(material: PackedMaterial, placement: Placement, turn: Side): this {
    this.set(0, 0);
    for (let slot = 1; slot < SLOTS; slot++) {
      if (manIn(material, slot) === 0) continue;
      const square = squareIn(placement, slot);
      if (this.has(square)) return this.set(0, 0);
      this.add(square);
    }
    const { low, high } = this;
    const king = squareIn(placement, WHITE_KING);
    const ring = (ROLE.king * 64 + king) * 2;
    this.set(~(low | ATTACKED[ring]!), ~(high | ATTACKED[ring + 1]!));

    // The side that has just moved cannot be in check.
    for (let slot = 1; slot < WHITE_KING; slot++) {
      const man = manIn(material, slot);
      if (man === 0 || sideOf(man) !== turn) continue;
      const from = squareIn(placement, slot);
      const attacked = (man * 64 + from) * 2;
      const line = pairAt(from, king);
      if (turn === WHITE) this.removeAttacked(material, placement, from, attacked);
      else if (has(ATTACKED, attacked, king) && !((BETWEEN[line]! & low) | (BETWEEN[line + 1]! & high))) {
        this.set(this.low & BETWEEN[line]!, this.high & BETWEEN[line + 1]!);
      }
    }
    return this;
  }

  private removeAttacked(material: PackedMaterial, placement: Placement, from: number, attacked: number): void {
    let low = ATTACKED[attacked]!;
    let high = ATTACKED[attacked + 1]!;
    for (let slot = 1; slot < SLOTS; slot++) {
      if (manIn(material, slot) === 0) continue;
      const line = pairAt(from, squareIn(placement, slot));
      low &= ~BEHIND[line]!;
      high &= ~BEHIND[line + 1]!;
    }
    this.set(this.low & ~low, this.high & ~high);
  }

  transform(symmetry: number): this {
    if (symmetry & MIRROR_FILES) this.set(mirrorFiles(this.low), mirrorFiles(this.high));
    if (symmetry & MIRROR_RANKS) this.set(mirrorRanks(this.high), mirrorRanks(this.low));
    if (!(symmetry & TRANSPOSE)) return this;
    const low = transposeQuarters(this.low);
    const high = transposeQuarters(this.high);
    const swapped = (low ^ (high << 4)) & 0xf0f0f0f0;
    return this.set(low ^ swapped, high ^ (swapped >>> 4));
  }
}

const beside = (word: number): number => ((word << 1) & 0xfefefefe) | ((word >>> 1) & 0x7f7f7f7f);

function around(word: number): number {
  const rank = beside(word) | word;
  return beside(word) | (rank << 8) | (rank >>> 8);
}

/** Swaps the bits of a mask with those that lie `distance` above them. */
function swap(word: number, mask: number, distance: number): number {
  const differing = (word ^ (word >>> distance)) & mask;
  return word ^ differing ^ (differing << distance);
}

const mirrorFiles = (word: number): number => swap(swap(swap(word, 0x55555555, 1), 0x33333333, 2), 0x0f0f0f0f, 4);
const mirrorRanks = (word: number): number => swap(swap(word, 0x00ff00ff, 8), 0x0000ffff, 16);
const transposeQuarters = (word: number): number => swap(swap(word, 0x00aa00aa, 7), 0x0000cccc, 14);
