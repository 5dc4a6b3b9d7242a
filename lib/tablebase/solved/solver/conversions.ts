// Finds the exits that change the material: captures and promotions. Their values come from tables that are finished.

import { byPieces } from "../../../chess/ending.ts";
import { forwardOf, isLastRank, manOf, PROMOTIONS, ROLE, roleOf, type Side, sideOf } from "../../../chess/men.ts";
import { type Layout, layoutOf } from "../layout.ts";
import {
  BLACK_KING,
  manIn,
  type PackedMaterial,
  type Placement,
  SLOTS,
  slotsOf,
  squareIn,
  WHITE_KING,
  withMan,
  withSquare,
} from "../placement.ts";
import { ATTACKED, BETWEEN, has, KingSquares, lowestBit, pairAt } from "./bitboards.ts";
import { bestExit, EXITS } from "./exit.ts";
import { RowIndex } from "./row-index.ts";
import type { Rows, Slice } from "./slices.ts";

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

/** Adds the moves of one conversion to the exits of an ending, given the codes of the table that they lead into. */
export class ConversionExits {
  private readonly index: RowIndex;
  private readonly legal = new KingSquares();
  private readonly isPawn: boolean;

  constructor(
    private readonly rows: Rows,
    private readonly conversion: Conversion,
    private readonly codes: Uint16Array,
  ) {
    this.index = new RowIndex(conversion.layout);
    this.isPawn = roleOf(manIn(rows.material, conversion.mover)) === ROLE.pawn;
  }

  addExits({ pawns, entries }: Slice): void {
    const { rows } = this;
    const { turn, mover, victim, promotes } = this.conversion;
    if (this.isPawn && isLastRank(squareIn(pawns, mover) + forwardOf(turn)) !== promotes) return;
    for (let row = turn * rows.count; row < (turn + 1) * rows.count; row++) {
      const placement = rows.placementOf(row, pawns);
      const to = victim === undefined ? squareIn(placement, mover) + forwardOf(turn) : squareIn(placement, victim);
      if (mover === BLACK_KING) this.addKingCapture(entries, row, withSquare(placement, BLACK_KING, to), to);
      else if (victim === undefined || this.canCapture(placement, to)) {
        this.addMove(entries, row, withSquare(placement, mover, to), pairAt(squareIn(placement, mover), to));
      }
    }
  }

  /** The black king's square is not known here. `addMove` leaves out the squares on which it would be in the way. */
  private canCapture(placement: Placement, to: number): boolean {
    const { material } = this.rows;
    const from = squareIn(placement, this.conversion.mover);
    if (!has(ATTACKED, (manIn(material, this.conversion.mover) * 64 + from) * 2, to)) return false;
    for (let slot = 1; slot < SLOTS; slot++) {
      if (manIn(material, slot) !== 0 && has(BETWEEN, pairAt(from, to), squareIn(placement, slot))) return false;
    }
    return true;
  }

  private addMove(exits: Uint16Array, row: number, next: Placement, way: number): void {
    const { index, codes } = this;
    const { low, high } = this.legal.setLegal(this.conversion.material, next, this.conversion.turn ^ 1);
    if ((low | high) === 0) return;
    index.moveTo(next);
    for (let half = 0; half < 2; half++) {
      for (let bits = (half === 0 ? low : high) & ~BETWEEN[way + half]!; bits !== 0; bits &= bits - 1) {
        const king = half * 32 + lowestBit(bits);
        exits[row * 64 + king] = bestExit(exits[row * 64 + king]!, EXITS[codes[index.indexOf(king)]!]!);
      }
    }
  }

  /** The same position results from whichever square the king captures. */
  private addKingCapture(exits: Uint16Array, row: number, next: Placement, to: number): void {
    const { material, layout, turn } = this.conversion;
    if (!this.legal.setLegal(material, next, turn ^ 1).has(to)) return;
    const exit = EXITS[this.codes[layout.indexOf(next)]!]!;
    for (let half = 0; half < 2; half++) {
      for (let bits = ATTACKED[(ROLE.king * 64 + to) * 2 + half]!; bits !== 0; bits &= bits - 1) {
        const at = row * 64 + half * 32 + lowestBit(bits);
        exits[at] = bestExit(exits[at]!, exit);
      }
    }
  }
}
