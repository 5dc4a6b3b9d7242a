// Lists the moves that change the material: captures and promotions. They lead into the tables of other endings.

import { byPieces } from "../../../chess/ending.ts";
import { manOf, PROMOTIONS, ROLE, roleOf, type Side, sideOf } from "../../../chess/men.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { BLACK_KING, manIn, type PackedMaterial, slotsOf, WHITE_KING, withMan } from "../placement.ts";

/** A kind of move that changes the material: one man's capture of another, a promotion, or both. */
export interface Conversion {
  readonly turn: Side;
  readonly mover: number;
  readonly victim: number | undefined;
  readonly promotes: boolean;
  /** The material after it, and the table that has its positions. */
  readonly material: PackedMaterial;
  readonly layout: Layout;
}

/** Lists an ending's conversions. Those that lead into the same table come together, so that it is unpacked once. */
export function conversionsOf(before: PackedMaterial): Conversion[] {
  const slots = slotsOf(before);
  const conversions = [WHITE_KING, BLACK_KING, ...slots].flatMap((mover) => {
    const turn = sideOf(manIn(before, mover));
    const victims = slots.filter((slot) => sideOf(manIn(before, slot)) !== turn);
    const roles = roleOf(manIn(before, mover)) === ROLE.pawn ? [undefined, ...PROMOTIONS] : [undefined];
    return [undefined, ...victims].flatMap((victim) =>
      roles.flatMap((role) => {
        const taken = victim === undefined ? before : withMan(before, victim, 0);
        const material = role === undefined ? taken : withMan(taken, mover, manOf(turn, role));
        if (material === before) return [];
        return { turn, mover, victim, promotes: role !== undefined, material, layout: layoutOf(material, turn ^ 1) };
      }),
    );
  });
  return conversions.sort((a, b) => byPieces(a.layout.ending, b.layout.ending) || a.turn - b.turn);
}
