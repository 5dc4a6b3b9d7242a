import { armiesOf, type Ending, endingOfMen } from "../../chess/ending.ts";
import { BLACK, type Man, manOf, ROLE, ROLE_LETTERS, roleOf, type Side, WHITE } from "../../chess/men.ts";
import { MIRROR_FILES, MIRROR_RANKS, TRANSPOSE } from "../../chess/symmetry.ts";

/**
 * A position of up to five men in two integers, so that solving and probing allocate nothing.
 *
 * Each man has a slot. The material holds the men, four bits to a slot, and the placement their squares, six bits to
 * a slot. The kings have the first and the last slot. An empty slot has man 0, and its square means nothing.
 */
export type Material = number;
export type Placement = number;

export const SLOTS = 5;
export const BLACK_KING = 0;
export const WHITE_KING = SLOTS - 1;

export const kingSlot = (side: Side): number => (side === WHITE ? WHITE_KING : BLACK_KING);

export const manIn = (material: Material, slot: number): Man => (material >> (4 * slot)) & 15;
export const squareIn = (placement: Placement, slot: number): number => (placement >> (6 * slot)) & 63;

export function withMan(material: Material, slot: number, man: Man): Material {
  return (material & ~(15 << (4 * slot))) | (man << (4 * slot));
}

export function withSquare(placement: Placement, slot: number, square: number): Placement {
  return (placement & ~(63 << (6 * slot))) | (square << (6 * slot));
}

export const BARE_KINGS: Material = withMan(manOf(BLACK, ROLE.king), WHITE_KING, manOf(WHITE, ROLE.king));

/** The slots of the men that are no kings. */
export function slotsOf(material: Material): number[] {
  return [1, 2, 3].filter((slot) => manIn(material, slot) !== 0);
}

export function menIn(material: Material): number {
  let men = 0;
  for (let slot = 0; slot < SLOTS; slot++) if (manIn(material, slot) !== 0) men++;
  return men;
}

/** The first army is White's. Pawns get the last slots. */
export function materialOf(ending: Ending): Material {
  return armiesOf(ending)
    .flatMap((army, side) => [...army.slice(1)].map((letter) => manOf(side, ROLE_LETTERS.indexOf(letter))))
    .sort((a, b) => Number(roleOf(a) === ROLE.pawn) - Number(roleOf(b) === ROLE.pawn))
    .reduce((material, man, index) => withMan(material, index + 1, man), BARE_KINGS);
}

export function endingOfMaterial(material: Material, first: Side): Ending {
  const men = [WHITE_KING, BLACK_KING, ...slotsOf(material)].map((slot) => manIn(material, slot));
  return endingOfMen(men, first);
}

const FILES = 0o0707070707;
const RANKS = 0o7070707070;

/** Moves all five squares at once, as `transform` moves one. */
export function transformAll(placement: Placement, symmetry: number): Placement {
  const mirrored = placement ^ (symmetry & MIRROR_FILES ? FILES : 0) ^ (symmetry & MIRROR_RANKS ? RANKS : 0);
  return symmetry & TRANSPOSE ? ((mirrored & FILES) << 3) | ((mirrored & RANKS) >> 3) : mirrored;
}
