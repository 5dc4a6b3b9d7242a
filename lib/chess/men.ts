// Men (pieces and pawns) as small numbers, and the squares that they attack on an empty board. The readers of table
// files and the solver use these, because they look at too many positions to afford an object for each man.

import type { Square } from "chessops/types";

/** A man is its role, plus 8 if it is black, as in Syzygy's files. 0 stands for no man. */
export type Man = number;
export type Side = number;

export const WHITE: Side = 0;
export const BLACK: Side = 1;

export const ROLE = { pawn: 1, knight: 2, bishop: 3, rook: 4, queen: 5, king: 6 } as const;
export const ROLE_LETTERS = " PNBRQK";

export const roleOf = (man: Man): number => man & 7;
export const sideOf = (man: Man): Side => man >> 3;
export const manOf = (side: Side, role: number): Man => (side << 3) | role;
export const recoloured = (man: Man): Man => man ^ 8;

export const PROMOTIONS = [ROLE.queen, ROLE.rook, ROLE.bishop, ROLE.knight];
export const forwardOf = (side: Side): number => (side === WHITE ? 8 : -8);
export const isLastRank = (square: number): boolean => square < 8 || square >= 56;
export const isPawnHome = (square: number, side: Side): boolean => square >> 3 === (side === WHITE ? 1 : 6);

type Step = readonly [files: number, ranks: number];

const fourRotations = ([files, ranks]: Step): Step[] => [
  [files, ranks],
  [-ranks, files],
  [-files, -ranks],
  [ranks, -files],
];
const STRAIGHT = fourRotations([1, 0]);
const DIAGONAL = fourRotations([1, 1]);
const AROUND = [...STRAIGHT, ...DIAGONAL];
const STEPS_BY_ROLE = [
  [],
  DIAGONAL,
  [...fourRotations([1, 2]), ...fourRotations([2, 1])],
  DIAGONAL,
  STRAIGHT,
  AROUND,
  AROUND,
];

/** The rays lie at `man * 64 + from`. They are traced when first needed, because all of them would slow a cold start. */
const rays = new Array<Square[][] | undefined>(16 * 64).fill(undefined);
/** The step towards a square lies at `(man * 64 + from) * 64 + to`. */
const steps = new Int8Array(16 * 64 * 64);

/** The squares that a man attacks on an empty board, by direction and nearest first. */
export function raysOf(man: Man, from: Square): readonly (readonly Square[])[] {
  return rays[man * 64 + from] ?? trace(man, from);
}

/** The step that takes a man towards a square which it attacks on an empty board, and else 0. */
export function stepTowards(man: Man, from: Square, to: Square): number {
  raysOf(man, from);
  return steps[(man * 64 + from) * 64 + to] as number;
}

function trace(man: Man, from: Square): Square[][] {
  const role = roleOf(man);
  const reach = role >= ROLE.bishop && role <= ROLE.queen ? 7 : 1;
  const found: Square[][] = [];
  for (const [files, ranks] of STEPS_BY_ROLE[role] ?? []) {
    if (role === ROLE.pawn && ranks !== (sideOf(man) === WHITE ? 1 : -1)) continue;
    const ray: Square[] = [];
    for (let file = (from & 7) + files, rank = (from >> 3) + ranks; ray.length < reach; file += files, rank += ranks) {
      if ((file | rank) & ~7) break;
      ray.push(rank * 8 + file);
      steps[(man * 64 + from) * 64 + rank * 8 + file] = ranks * 8 + files;
    }
    if (ray.length > 0) found.push(ray);
  }
  rays[man * 64 + from] = found;
  return found;
}
