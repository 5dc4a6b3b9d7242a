// Works out the best exit of every position of an ending, from the tables that its captures and pawn moves lead into.

import type { Ending } from "../../../chess/ending.ts";
import { BLACK, forwardOf, isLastRank, isPawnHome, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { DRAWN } from "../code.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { manIn, type Placement, squareIn, withSquare } from "../placement.ts";
import { BLOCK_ENTRIES, blocksFor, Directory } from "../table-file.ts";
import { conversionsOf } from "./conversions.ts";
import { bestExit, NO_EXIT } from "./exit.ts";
import { ExitMove, RowExits } from "./exit-moves.ts";
import type { HalfSlice } from "./new-tables.ts";
import { RowIndex, type Table } from "./row-index.ts";
import { pawnPlacements, type Rows } from "./slices.ts";
import { readBlock } from "./table-io.ts";
import type { Team } from "./team.ts";

/** Copies an ending's file to the start of `room`, and returns its length. */
export type ReadFile = (ending: Ending, room: Uint8Array) => Promise<number>;

export class Exits {
  private readonly moves: ExitMove[] = [];
  /** The best promotion of each position, for the half slices that have a pawn about to promote. */
  private readonly promotions = [WHITE, BLACK].map(() => new Map<Placement, Uint16Array>());
  private readonly row = new RowExits();

  constructor(
    private readonly rows: Rows,
    private readonly team: Team,
    private readonly read: ReadFile,
  ) {}

  /**
   * The tables after promotions are too large to keep. They are unpacked one at a time, and only the exits are kept.
   * The tables after other captures are small, so they stay in memory.
   */
  async loadConversions(): Promise<void> {
    const { rows, team } = this;
    const conversions = conversionsOf(rows.material);
    const halves = pawnPlacements(rows).flatMap((pawns) => [WHITE, BLACK].map((turn) => ({ pawns, turn })));
    const promoting = halves.filter((half) => this.pawnsOf(half).some(({ to }) => isLastRank(to)));
    for (const { pawns, turn } of promoting)
      this.promotions[turn]!.set(pawns, team.allocate(Uint16Array, rows.count * 64));
    team.each(promoting.length, (job) =>
      this.promotions[promoting[job]!.turn]!.get(promoting[job]!.pawns)!.fill(NO_EXIT),
    );

    const keyOf = ({ ending, table }: Layout) => `${ending} ${table}`;
    for (const key of new Set(conversions.map(({ layout }) => keyOf(layout)))) {
      const kinds = conversions.filter(({ layout }) => keyOf(layout) === key);
      const used = team.used;
      const codes = await this.unpack(kinds[0]!.layout);
      for (const kind of kinds) {
        const move = new ExitMove(rows.material, kind, { codes, index: new RowIndex(kind.layout) });
        if (!kind.promotes) this.moves.push(move);
        else {
          const targets = promoting.filter(({ pawns, turn }) => turn === kind.turn && move.occursWith(pawns));
          // A job takes a few rows through all slices, because those rows lead into the same cache lines of the table.
          team.each(rows.count / 64, (job) => {
            for (const target of targets) this.addPromotion(move, target, job * 64);
          });
        }
      }
      if (kinds.every(({ promotes }) => promotes)) team.used = used;
    }
  }

  /** Adds the pawns' steps, which lead into the ending's own tables. */
  addSteps(tables: readonly Table[]): void {
    const { material, pawnSlots } = this.rows;
    for (const mover of pawnSlots) {
      const turn = sideOf(manIn(material, mover));
      const kind = { turn, mover, victim: undefined, promotes: false, material, layout: layoutOf(material, turn ^ 1) };
      const captures = this.moves.filter((move) => move.kind.victim === mover && pawnSlots.includes(move.kind.mover));
      this.moves.push(
        new ExitMove(material, kind, tables[turn ^ 1]!),
        new ExitMove(material, kind, tables[turn ^ 1]!, 2, captures),
      );
    }
  }

  /** The half slices that the pawns' steps lead into. */
  stepTargets(half: HalfSlice): HalfSlice[] {
    const { pawns, turn } = half;
    const isFree = (to: number) => !isLastRank(to) && this.rows.pawnSlots.every((slot) => squareIn(pawns, slot) !== to);
    return this.pawnsOf(half).flatMap(({ slot, to }) =>
      (isPawnHome(squareIn(pawns, slot), turn) ? [to, to + forwardOf(turn)] : [to])
        .filter(isFree)
        .map((square) => ({ pawns: withSquare(pawns, slot, square), turn: turn ^ 1 })),
    );
  }

  /** Hands over the exits of some rows of one side. `take` must leave `exits.best` empty. */
  visit(pawns: Placement, start: number, length: number, take: (row: number, exits: RowExits) => void): void {
    const { rows, row: exits } = this;
    const turn = rows.turnOf(start);
    const moves = this.moves.filter((move) => move.kind.turn === turn && move.occursWith(pawns));
    const promotions = this.promotions[turn]!.get(pawns);
    rows.visit(start, length, turn, (row) => {
      const placement = rows.placementOf(row, pawns);
      if (this.startRow(row, placement, turn)) {
        if (promotions) {
          const first = (row - turn * rows.count) * 64;
          for (let king = 0; king < 64; king++) exits.best[king] = promotions[first + king]!;
          exits.found.set(exits.legal.low, exits.legal.high);
        }
        for (let at = 0; at < moves.length; at++) moves[at]!.addTo(exits, placement);
      }
      take(row, exits);
    });
  }

  private addPromotion(move: ExitMove, { pawns, turn }: HalfSlice, start: number): void {
    const { rows, row: exits } = this;
    const promotions = this.promotions[turn]!.get(pawns)!;
    rows.visit(turn * rows.count + start, 64, turn, (row) => {
      const placement = rows.placementOf(row, pawns);
      if (!this.startRow(row, placement, turn)) return;
      move.addTo(exits, placement);
      if ((exits.found.low | exits.found.high) === 0) return;
      const first = (row - turn * rows.count) * 64;
      for (let king = 0; king < 64; king++) {
        promotions[first + king] = bestExit(promotions[first + king]!, exits.best[king]!);
        exits.best[king] = NO_EXIT;
      }
    });
  }

  /** Returns whether the row has positions to solve. */
  private startRow(row: number, placement: Placement, turn: Side): boolean {
    const { low, high } = this.row.legal.setLegal(this.rows.material, placement, turn);
    this.row.found.set(0, 0);
    return (low | high) !== 0 && this.rows.swappedRow(row) >= row;
  }

  /** The pawns of the side to move, and the squares in front of them. */
  private pawnsOf({ pawns, turn }: HalfSlice): { slot: number; to: number }[] {
    const { material, pawnSlots } = this.rows;
    return pawnSlots
      .filter((slot) => sideOf(manIn(material, slot)) === turn)
      .map((slot) => ({ slot, to: squareIn(pawns, slot) + forwardOf(turn) }));
  }

  private async unpack({ ending, table, size }: Layout): Promise<Uint16Array> {
    const { team } = this;
    const codes = team.allocate(Uint16Array, blocksFor(size) * BLOCK_ENTRIES);
    if (ending === "KvK") {
      team.each(1, () => codes.fill(DRAWN));
      return codes;
    }
    const file = team.unused().subarray(0, team.meet(team.isLeader ? await this.read(ending, team.unused()) : 0));
    try {
      const directory = new Directory(ending, file, file.length);
      team.each(blocksFor(size), (block) => readBlock(directory, file, table, block, codes));
    } catch (error) {
      throw new Error(`The table of ${ending} cannot be used: ${(error as Error).message}.`);
    }
    return codes;
  }
}
