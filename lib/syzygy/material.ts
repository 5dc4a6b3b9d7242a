import { canonical, type Ending } from "../chess/ending.ts";

/** As in the files: a role, plus 8 for Black. */
export type Piece = number;

/** 0 for White, 1 for Black. */
export type Side = number;

export const Code = { pawn: 1, knight: 2, bishop: 3, rook: 4, queen: 5, king: 6 } as const;
export const BLACK = 8;

export const roleOf = (piece: Piece): number => piece & 7;
export const sideOf = (piece: Piece): Side => piece >> 3;

/** The pieces on a board. Equal materials are the same object. */
export interface Material {
  /** In ascending order, so each army ends with its king. A piece's place here is its slot. */
  readonly pieces: readonly Piece[];
  /** By side: its first slot, and that of its king. */
  readonly firsts: readonly number[];
  readonly kings: readonly number[];
  /** The names of its files, which serve both colours. */
  readonly wdlFile: string;
  readonly dtzFile: string;
}

const known = new Map<number, Material>();

/** `pieces` are in ascending order. */
export function materialOf(pieces: readonly Piece[]): Material {
  let key = 0;
  for (const piece of pieces) key = key * 16 + piece;
  let material = known.get(key);
  if (!material) {
    const whiteKing = pieces.indexOf(Code.king);
    const ending = endingOf(pieces);
    const slots = { firsts: [0, whiteKing + 1], kings: [whiteKing, pieces.length - 1] };
    material = { pieces, ...slots, wdlFile: `${ending}.rtbw`, dtzFile: `${ending}.rtbz` };
    known.set(key, material);
  }
  return material;
}

export function endingOf(pieces: readonly Piece[]): Ending {
  const bestFirst = pieces.toSorted((a, b) => b - a);
  const armyOf = (side: Side): string =>
    bestFirst.map((piece) => (sideOf(piece) === side ? " PNBRQK".charAt(roleOf(piece)) : "")).join("");
  return canonical(`${armyOf(0)}v${armyOf(1)}` as Ending);
}
