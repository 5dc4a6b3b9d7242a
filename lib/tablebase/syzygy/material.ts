import { canonical, type Ending, endingOfMen } from "../../chess/ending.ts";
import { type Man, ROLE } from "../../chess/men.ts";

/** The pieces on a board. Equal materials are the same object. */
export interface Material {
  /** In ascending order, so each army ends with its king. A piece's place here is its slot. */
  readonly pieces: readonly Man[];
  /** By side: its first slot, and that of its king. */
  readonly firsts: readonly number[];
  readonly kings: readonly number[];
  /** The names of its files, which serve both colours. */
  readonly wdlFile: string;
  readonly dtzFile: string;
}

const known = new Map<number, Material>();

/** `pieces` are in ascending order. */
export function materialOf(pieces: readonly Man[]): Material {
  let key = 0;
  for (const piece of pieces) key = key * 16 + piece;
  let material = known.get(key);
  if (!material) {
    const whiteKing = pieces.indexOf(ROLE.king);
    const ending = endingOf(pieces);
    const slots = { firsts: [0, whiteKing + 1], kings: [whiteKing, pieces.length - 1] };
    material = { pieces, ...slots, wdlFile: `${ending}.rtbw`, dtzFile: `${ending}.rtbz` };
    known.set(key, material);
  }
  return material;
}

export function endingOf(pieces: readonly Man[]): Ending {
  return canonical(endingOfMen(pieces));
}
