import { type Side, sideOf, stepTowards } from "../../chess/men.ts";
import { kingSlot, type Material, manIn, type Placement, SLOTS, squareIn } from "./placement.ts";

/** The slot of the man on a square, or -1. */
export function slotOn(material: Material, placement: Placement, square: number): number {
  for (let slot = 0; slot < SLOTS; slot++) {
    if (squareIn(placement, slot) === square && manIn(material, slot) !== 0) return slot;
  }
  return -1;
}

/** Whether the man in a slot attacks a square. */
export function attacks(material: Material, placement: Placement, slot: number, to: number): boolean {
  const from = squareIn(placement, slot);
  const step = stepTowards(manIn(material, slot), from, to);
  if (step === 0) return false;
  for (let square = from + step; square !== to; square += step)
    if (slotOn(material, placement, square) >= 0) return false;
  return true;
}

export function isInCheck(material: Material, placement: Placement, side: Side): boolean {
  const king = squareIn(placement, kingSlot(side));
  for (let slot = 0; slot < SLOTS; slot++) {
    if (sideOf(manIn(material, slot)) !== side && attacks(material, placement, slot, king)) return true;
  }
  return false;
}
