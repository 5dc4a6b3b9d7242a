// Packs a position of up to five men into two integers. A table's index is computed from these, and the solver works on
// them because they need no allocation.
//
// Each man has a slot. The packed material holds the men, in four bits each, and the placement holds their squares, in
// six bits each. The kings have the first and the last slot. An empty slot has man 0, and its square means nothing.

import { armiesOf, type Ending, endingOfMen } from "../../chess/ending.ts";
import { BLACK, type Man, manOf, ROLE, ROLE_LETTERS, roleOf, type Side, WHITE } from "../../chess/men.ts";
import { MIRROR_FILES, MIRROR_RANKS, TRANSPOSE } from "../../chess/symmetry.ts";
import type { Material, ProbeBoard } from "../board.ts";

export type PackedMaterial = number;
export type Placement = number;

export const SLOTS = 5;
export const BLACK_KING = 0;
export const WHITE_KING = SLOTS - 1;

export const manIn = (material: PackedMaterial, slot: number): Man => (material >> (4 * slot)) & 15;
export const squareIn = (placement: Placement, slot: number): number => (placement >> (6 * slot)) & 63;

export function withMan(material: PackedMaterial, slot: number, man: Man): PackedMaterial {
  return (material & ~(15 << (4 * slot))) | (man << (4 * slot));
}

export function withSquare(placement: Placement, slot: number, square: number): Placement {
  return (placement & ~(63 << (6 * slot))) | (square << (6 * slot));
}

const BARE_KINGS: PackedMaterial = withMan(manOf(BLACK, ROLE.king), WHITE_KING, manOf(WHITE, ROLE.king));

/** The slots that hold a man other than a king. */
export function slotsOf(material: PackedMaterial): number[] {
  return [1, 2, 3].filter((slot) => manIn(material, slot) !== 0);
}

export function packMaterial({ men }: Material): PackedMaterial {
  const others = men.filter((man) => roleOf(man) !== ROLE.king);
  return others.reduce((material, man, index) => withMan(material, index + 1, man), BARE_KINGS);
}

/** Packs a board's squares into the slots that `packMaterial` gives its men. */
export function packSquares({ material, squares }: ProbeBoard): Placement {
  const whiteKing = material.kingSlots[WHITE]!;
  const blackKing = material.kingSlots[BLACK]!;
  let placement = (squares[whiteKing]! << (6 * WHITE_KING)) | squares[blackKing]!;
  for (let at = 0, slot = 1; at < blackKing; at++) if (at !== whiteKing) placement |= squares[at]! << (6 * slot++);
  return placement;
}

/** White gets the ending's first army. The pawns get the last slots. */
export function packedMaterialOf(ending: Ending): PackedMaterial {
  return armiesOf(ending)
    .flatMap((army, side) => [...army.slice(1)].map((letter) => manOf(side, ROLE_LETTERS.indexOf(letter))))
    .sort((a, b) => Number(roleOf(a) === ROLE.pawn) - Number(roleOf(b) === ROLE.pawn))
    .reduce((material, man, index) => withMan(material, index + 1, man), BARE_KINGS);
}

export function endingOfMaterial(material: PackedMaterial, first: Side): Ending {
  const men = [WHITE_KING, BLACK_KING, ...slotsOf(material)].map((slot) => manIn(material, slot));
  return endingOfMen(men, first);
}

const FILES = 0o0707070707;
const RANKS = 0o7070707070;

/** Applies a symmetry to all five squares at once, as `transform` does to one. */
export function transformAll(placement: Placement, symmetry: number): Placement {
  const mirrored = placement ^ (symmetry & MIRROR_FILES ? FILES : 0) ^ (symmetry & MIRROR_RANKS ? RANKS : 0);
  return symmetry & TRANSPOSE ? ((mirrored & FILES) << 3) | ((mirrored & RANKS) >> 3) : mirrored;
}
