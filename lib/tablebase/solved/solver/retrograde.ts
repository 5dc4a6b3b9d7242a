// Solves one slice by retrograde analysis (https://www.chessprogramming.org/Retrograde_Analysis).
//
// The search starts at the mates and goes backwards, one ply at a time. A position is won as soon as one move leads to a
// lost position, and it is lost as soon as every move leads to a won one. An exit joins the search at the ply that its
// known value gives. Whatever is never reached is a draw. The search runs twice: for the DTM, and then for the DTZ.

import { type Code, codeOf, DRAWN, MATED, NO_CODE, STALEMATED } from "../code.ts";
import { KingSquares, lowestBit } from "./bitboards.ts";
import { exitDraws, exitMatePlies, exitWins, exitZeroingPlies, NO_EXIT } from "./exit.ts";
import { GROUP_BITS, QuietMoves } from "./quiet-moves.ts";
import type { Rows, Slice } from "./slices.ts";

const MOST_PLIES = 256;

/** The input of one search. For each number of plies, it lists the positions whose best exit wins or loses in that many. */
class DistanceSearch {
  readonly wins = Array.from({ length: MOST_PLIES }, () => new Queue());
  readonly losses = Array.from({ length: MOST_PLIES }, () => new Queue());

  constructor(readonly codeFor: (plies: number) => Code) {}
}

/** Each of its sets of positions is a bitboard of two words for every row. */
export class Retrograde {
  private readonly legal: Int32Array;
  /** The positions that have no exit. */
  private readonly withoutExit: Int32Array;
  /** The positions whose distance is not known yet. */
  private readonly undecided: Int32Array;
  /** The positions that have no exit, or whose exits all lose within the current number of plies. */
  private readonly unsaved: Int32Array;
  /** The legal positions that are not known to be won, which a defender can therefore move into. */
  private readonly notWon: Int32Array;
  private readonly toMate = new DistanceSearch((plies) => codeOf(plies, 0));
  private readonly toZeroing = new DistanceSearch((plies) => codeOf(0, plies));
  private readonly mates = new Queue();
  private readonly won = new Queue();
  private lost = new Queue();
  private justLost = new Queue();
  private readonly kings = new KingSquares();
  private readonly quietMoves: QuietMoves;
  private entries: Uint16Array = new Uint16Array();

  constructor(private readonly rows: Rows) {
    const set = () => new Int32Array(rows.count * 4);
    [this.legal, this.withoutExit, this.undecided, this.unsaved, this.notWon] = [set(), set(), set(), set(), set()];
    this.quietMoves = new QuietMoves(rows);
  }

  /** Turns a slice's entries from exits into codes. */
  solve({ pawns, entries }: Slice): void {
    const { rows, legal, undecided, kings } = this;
    this.entries = entries;
    this.quietMoves.placePawns(pawns);
    for (let row = 0; row < rows.count * 2; row++) {
      kings.setLegal(rows.material, rows.placementOf(row, pawns), rows.turnOf(row));
      this.queueExits(row, 0, kings.low);
      this.queueExits(row, 1, kings.high);
    }
    this.findMates();
    undecided.set(legal);
    this.search(this.toMate);
    // What the search for mates left open is drawn, so the second search starts without it.
    for (let word = 0; word < undecided.length; word++) undecided[word] = legal[word]! & ~undecided[word]!;
    this.search(this.toZeroing);
    for (let row = 0; row < rows.count * 2; row++) {
      const swapped = rows.swappedRow(row);
      if (row < swapped) entries.copyWithin(swapped * 64, row * 64, (row + 1) * 64);
    }
  }

  private queueExits(row: number, half: number, legal: number): void {
    const { entries, toMate, toZeroing } = this;
    const first = row * 64 + half * 32;
    let withoutExit = legal;
    for (let bit = 0; bit < 32; bit++) {
      const exit = entries[first + bit]! & -((legal >>> bit) & 1);
      entries[first + bit] = (legal >>> bit) & 1 ? DRAWN : NO_CODE;
      if (exit === NO_EXIT) continue;
      withoutExit ^= 1 << bit;
      if (exitDraws(exit)) continue;
      const wins = exitWins(exit);
      (wins ? toMate.wins : toMate.losses)[exitMatePlies(exit)]!.add(row, half * 32 + bit);
      (wins ? toZeroing.wins : toZeroing.losses)[exitZeroingPlies(exit)]!.add(row, half * 32 + bit);
    }
    this.legal[row * 2 + half] = legal;
    this.withoutExit[row * 2 + half] = withoutExit;
  }

  /** A position without moves is mate if it is check. It is check if it would be illegal with the other side to move. */
  private findMates(): void {
    const { rows, legal, withoutExit, kings } = this;
    this.mates.clear();
    for (let row = 0; row < rows.count * 2; row++) {
      this.quietMoves.removeEscapes(row, kings.set(withoutExit[row * 2]!, withoutExit[row * 2 + 1]!), legal);
      const { low, high } = kings;
      if ((low | high) === 0) continue;
      const [safeLow, safeHigh] = [legal[rows.withOtherTurn(row) * 2]!, legal[rows.withOtherTurn(row) * 2 + 1]!];
      this.record(row, low & safeLow, high & safeHigh, STALEMATED);
      this.record(row, low & ~safeLow, high & ~safeHigh, MATED);
      this.mates.push(row, low & ~safeLow, high & ~safeHigh);
      withoutExit[row * 2]! &= ~low;
      withoutExit[row * 2 + 1]! &= ~high;
    }
  }

  private search({ wins, losses, codeFor }: DistanceSearch): void {
    const { won } = this;
    this.notWon.set(this.legal);
    this.unsaved.set(this.withoutExit);
    const lastExit = wins.findLastIndex((queue, plies) => queue.length + losses[plies]!.length > 0);
    let lost = this.mates;
    for (let plies = 1; lost.length + won.length > 0 || plies <= lastExit; plies++) {
      if (plies === MOST_PLIES) throw new RangeError("A distance does not fit into a byte.");
      [this.lost, this.justLost] = [this.justLost, this.lost];
      this.lost.clear();
      // Losses come first, so that they rest only on the wins of earlier plies.
      if (this.markPredecessors(won, losses[plies]!, true)) this.decideMarked(false, codeFor(plies));
      won.clear();
      if (this.markPredecessors(lost, wins[plies]!, false)) this.decideMarked(true, codeFor(plies));
      lost = this.lost;
    }
  }

  /** Marks the positions that lead to those of the last ply, or have an exit for this one. It returns whether there are any. */
  private markPredecessors(decided: Queue, exits: Queue, exitsLose: boolean): boolean {
    const { quietMoves, unsaved } = this;
    for (let at = 0, { items, length } = decided; at < length; at += 3)
      quietMoves.retract(items[at]!, items[at + 1]!, items[at + 2]!);
    for (let at = 0, { items, length } = exits; at < length; at += 3) {
      quietMoves.mark(items[at]!, items[at + 1]!, items[at + 2]!);
      if (!exitsLose) continue;
      unsaved[items[at]! * 2]! |= items[at + 1]!;
      unsaved[items[at]! * 2 + 1]! |= items[at + 2]!;
    }
    const any = decided.length + exits.length > 0;
    exits.clear();
    return any;
  }

  /** Decides the marked positions. Going through the rows in order keeps the next ply's work close together in memory. */
  private decideMarked(winning: boolean, code: Code): void {
    const { marked, touched } = this.quietMoves;
    const { undecided, rows } = this;
    for (let group = touched.indexOf(1); group >= 0; group = touched.indexOf(1, group)) {
      for (; touched[group] === 1; group++) {
        touched[group] = 0;
        for (let row = group << GROUP_BITS, end = (group + 1) << GROUP_BITS; row < end; row++) {
          if ((marked[row * 2]! | marked[row * 2 + 1]!) === 0) continue;
          // Two rows that differ only by swapping like pieces have the same values, so the first stands for both.
          const swapped = rows.swappedRow(row);
          const first = Math.min(row, swapped);
          const low = (marked[row * 2]! | marked[swapped * 2]!) & undecided[first * 2]!;
          const high = (marked[row * 2 + 1]! | marked[swapped * 2 + 1]!) & undecided[first * 2 + 1]!;
          marked[row * 2] = marked[row * 2 + 1] = marked[swapped * 2] = marked[swapped * 2 + 1] = 0;
          if ((low | high) === 0) continue;
          if (winning) this.win(first, low, high, code);
          else this.lose(first, low, high, code);
        }
      }
    }
  }

  private win(row: number, low: number, high: number, code: Code): void {
    const { notWon } = this;
    const swapped = this.rows.swappedRow(row);
    notWon[swapped * 2] = notWon[row * 2]! &= ~low;
    notWon[swapped * 2 + 1] = notWon[row * 2 + 1]! &= ~high;
    this.decide(this.won, row, low, high, code);
  }

  private lose(row: number, low: number, high: number, code: Code): void {
    const { kings, unsaved } = this;
    kings.set(low & unsaved[row * 2]!, high & unsaved[row * 2 + 1]!);
    if (kings.low | kings.high) this.quietMoves.removeEscapes(row, kings, this.notWon);
    if (kings.low | kings.high) this.decide(this.lost, row, kings.low, kings.high, code);
  }

  private decide(queue: Queue, row: number, low: number, high: number, code: Code): void {
    this.undecided[row * 2]! &= ~low;
    this.undecided[row * 2 + 1]! &= ~high;
    queue.push(row, low, high);
    this.record(row, low, high, code);
  }

  private record(row: number, low: number, high: number, code: Code): void {
    const { entries } = this;
    for (let bits = low; bits !== 0; bits &= bits - 1) entries[row * 64 + lowestBit(bits)]! |= code;
    for (let bits = high; bits !== 0; bits &= bits - 1) entries[row * 64 + 32 + lowestBit(bits)]! |= code;
  }
}
/** A growing list of positions. Each item is a row and a bitboard of two words. It keeps its memory when it is cleared. */
class Queue {
  items = new Int32Array(48);
  length = 0;

  push(row: number, low: number, high: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = row;
    this.items[this.length++] = low;
    this.items[this.length++] = high;
  }

  /** Adds one position. The positions of a row are added one after the other, so they share an item. */
  add(row: number, square: number): void {
    if (this.length === 0 || this.items[this.length - 3] !== row) this.push(row, 0, 0);
    this.items[this.length - 2 + (square >> 5)]! |= 1 << square;
  }

  clear(): void {
    this.length = 0;
  }
}
