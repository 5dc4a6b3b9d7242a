// Makes the captures and pawn moves of all 64 positions of a row, and looks up the values that they lead to.

import { forwardOf, isLastRank, isPawnHome, ROLE, roleOf, sideOf } from "../../../chess/men.ts";
import { type Code, throughZeroing, withMove } from "../code.ts";
import { BLACK_KING, manIn, type PackedMaterial, type Placement, SLOTS, squareIn, withSquare } from "../placement.ts";
import { ATTACKED, BETWEEN, has, KingSquares, lowestBit, pairAt } from "./bitboards.ts";
import type { Conversion } from "./conversions.ts";
import { bestExit, EXITS } from "./exit.ts";
import type { Table } from "./row-index.ts";

/** Collects the best exit of each position of a row. */
export class RowExits {
  readonly legal = new KingSquares();
  /** The positions that have an exit so far. */
  readonly found = new KingSquares();
  readonly best = new Uint16Array(64);

  add(king: number, next: Code): void {
    this.best[king] = bestExit(this.best[king]!, EXITS[next]!);
  }

  /** Adds the moves that lead from some positions into the current row of a table. */
  addAll({ codes, index }: Table, low: number, high: number): void {
    for (let bits = low; bits !== 0; bits &= bits - 1)
      this.add(lowestBit(bits), codes[index.placeOf(lowestBit(bits))]!);
    for (let bits = high; bits !== 0; bits &= bits - 1) {
      const king = 32 | lowestBit(bits);
      this.add(king, codes[index.placeOf(king)]!);
    }
  }
}

/** One man's capture of another, or a pawn's step, together with the table that it leads into. */
export class ExitMove {
  private readonly reached = new KingSquares();
  private readonly man: number;
  private readonly mover: number;
  private readonly victim: number;
  private readonly after: PackedMaterial;

  /** A pawn's double step has two `steps`, and it needs the opponent's `captures` to try those that take it en passant. */
  constructor(
    private readonly before: PackedMaterial,
    readonly kind: Conversion,
    private readonly table: Table,
    private readonly steps = 1,
    private readonly captures: readonly ExitMove[] = [],
  ) {
    this.man = manIn(before, kind.mover);
    this.mover = kind.mover;
    this.victim = kind.victim ?? NO_VICTIM;
    this.after = kind.material;
  }

  /** Whether a slice can have this move. A pawn's rank decides whether it promotes, and whether it may step twice. */
  occursWith(pawns: Placement): boolean {
    if (roleOf(this.man) !== ROLE.pawn) return true;
    const { turn, promotes } = this.kind;
    const from = squareIn(pawns, this.mover);
    return isLastRank(from + forwardOf(turn)) === promotes && (this.steps === 1 || isPawnHome(from, turn));
  }

  addTo(exits: RowExits, placement: Placement): void {
    const { mover, victim, reached } = this;
    const from = squareIn(placement, mover);
    const to = victim === NO_VICTIM ? from + this.steps * forwardOf(sideOf(this.man)) : squareIn(placement, victim);
    if (mover !== BLACK_KING && !this.isOpen(placement, from, to)) return;
    const next = withSquare(placement, mover, to);
    reached.setLegal(this.after, next, sideOf(this.man) ^ 1);
    if (mover === BLACK_KING) {
      if (reached.has(to)) this.addKingCapture(exits, next, to);
      return;
    }
    // The black king must not stand in the way.
    const low = reached.low & exits.legal.low & ~BETWEEN[pairAt(from, to)]!;
    const high = reached.high & exits.legal.high & ~BETWEEN[pairAt(from, to) + 1]!;
    if ((low | high) === 0) return;
    exits.found.set(exits.found.low | low, exits.found.high | high);
    this.table.index.moveTo(next);
    if (this.captures.length > 0) this.addWithEnPassant(exits, next, reached.set(low, high));
    else exits.addAll(this.table, low, high);
  }

  /** Whether the man can make the move, if the black king is not in the way. */
  private isOpen(placement: Placement, from: number, to: number): boolean {
    if (this.victim !== NO_VICTIM && !has(ATTACKED, (this.man * 64 + from) * 2, to)) return false;
    for (let slot = 1; slot < SLOTS; slot++) {
      if (manIn(this.before, slot) !== 0 && has(BETWEEN, pairAt(from, to), squareIn(placement, slot))) return false;
    }
    return true;
  }

  /** The same position results from whichever square the king captures. */
  private addKingCapture(exits: RowExits, next: Placement, to: number): void {
    const code = this.table.codes[this.kind.layout.indexOf(next)]!;
    const low = ATTACKED[(ROLE.king * 64 + to) * 2]! & exits.legal.low;
    const high = ATTACKED[(ROLE.king * 64 + to) * 2 + 1]! & exits.legal.high;
    exits.found.set(exits.found.low | low, exits.found.high | high);
    for (let bits = low; bits !== 0; bits &= bits - 1) exits.add(lowestBit(bits), code);
    for (let bits = high; bits !== 0; bits &= bits - 1) exits.add(32 + lowestBit(bits), code);
  }

  /** Whether this capture is open to a pawn after its victim's double step. */
  private takesEnPassant(placement: Placement): boolean {
    const passed = squareIn(placement, this.victim) ^ 8;
    return (
      roleOf(this.man) === ROLE.pawn && has(ATTACKED, (this.man * 64 + squareIn(placement, this.mover)) * 2, passed)
    );
  }

  /** No table holds a right to take en passant, so those captures are added to the stored codes here. */
  private addWithEnPassant(exits: RowExits, next: Placement, kings: KingSquares): void {
    const passed = squareIn(next, this.mover) ^ 8;
    const captures = this.captures.filter((capture) => capture.takesEnPassant(next));
    if (captures.length === 0) {
      exits.addAll(this.table, kings.low, kings.high);
      return;
    }
    for (const { mover, after, reached, table } of captures) {
      reached.setLegal(after, withSquare(next, mover, passed), this.kind.turn);
      table.index.moveTo(withSquare(next, mover, passed));
    }
    for (let king = 0; king < 64; king++) {
      if (!kings.has(king)) continue;
      let code = this.table.codes[this.table.index.placeOf(king)]!;
      for (const { reached, table } of captures) {
        if (reached.has(king)) code = withMove(code, throughZeroing(table.codes[table.index.placeOf(king)]!));
      }
      exits.add(king, code);
    }
  }
}

const NO_VICTIM = -1;
