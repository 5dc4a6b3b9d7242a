import { type Code, codeOf, DRAWN, MATED, NO_CODE, STALEMATED } from "../code.ts";
import { exitDraws, exitMatePlies, exitWins, exitZeroingPlies, NO_EXIT } from "./exit.ts";
import { KingSet } from "./king-set.ts";
import { Queue } from "./queue.ts";
import type { Rows, Slice } from "./slices.ts";
import { lowestBit } from "./square-sets.ts";
import { GROUP_BITS, Sweep } from "./sweep.ts";

const MOST_PLIES = 256;

/** A measure of distance, with the positions whose best exit wins, or loses, in each number of plies. */
class Metric {
  readonly wins = Array.from({ length: MOST_PLIES }, () => new Queue());
  readonly losses = Array.from({ length: MOST_PLIES }, () => new Queue());

  constructor(readonly codeFor: (plies: number) => Code) {}
}

/**
 * Solves slices backwards from mate, a ply at a time: a position is won once a move leads to a lost one, and lost once
 * every move leads to a won one. Captures and pawn moves are exits, whose values are known beforehand.
 * Each set has two words for each row.
 */
export class Retrograde {
  private readonly legal: Int32Array;
  /** The positions that have no exit. */
  private readonly closed: Int32Array;
  /** Those whose distance is still sought. */
  private readonly open: Int32Array;
  /** Those that no exit saves, by the current ply. */
  private readonly cornered: Int32Array;
  /** The legal positions that are not known to be won, which a defender can therefore move into. */
  private readonly refuges: Int32Array;
  private readonly toMate = new Metric((plies) => codeOf(plies, 0));
  private readonly toZeroing = new Metric((plies) => codeOf(0, plies));
  private readonly mates = new Queue();
  private readonly won = new Queue();
  private lost = new Queue();
  private justLost = new Queue();
  private readonly kings = new KingSet();
  private readonly sweep: Sweep;
  private entries: Uint16Array = new Uint16Array();

  constructor(private readonly rows: Rows) {
    const set = () => new Int32Array(rows.count * 4);
    [this.legal, this.closed, this.open, this.cornered, this.refuges] = [set(), set(), set(), set(), set()];
    this.sweep = new Sweep(rows);
  }

  /** Turns a slice's entries from exits into codes. */
  solve({ pawns, entries }: Slice): void {
    const { rows, legal, open, kings } = this;
    this.entries = entries;
    this.sweep.placePawns(pawns);
    for (let row = 0; row < rows.count * 2; row++) {
      kings.setLegal(rows.material, rows.placementOf(row, pawns), rows.turnOf(row));
      this.queueExits(row, 0, kings.low);
      this.queueExits(row, 1, kings.high);
    }
    this.findMates();
    open.set(legal);
    this.measure(this.toMate);
    // What the search for mates left open is drawn, so the second search starts without it.
    for (let word = 0; word < open.length; word++) open[word] = legal[word]! & ~open[word]!;
    this.measure(this.toZeroing);
    for (let row = 0; row < rows.count * 2; row++) {
      const twin = rows.twinOf(row);
      if (row < twin) entries.copyWithin(twin * 64, row * 64, (row + 1) * 64);
    }
  }

  private queueExits(row: number, half: number, legal: number): void {
    const { entries, toMate, toZeroing } = this;
    const first = row * 64 + half * 32;
    let closed = legal;
    for (let bit = 0; bit < 32; bit++) {
      const exit = entries[first + bit]! & -((legal >>> bit) & 1);
      entries[first + bit] = (legal >>> bit) & 1 ? DRAWN : NO_CODE;
      if (exit === NO_EXIT) continue;
      closed ^= 1 << bit;
      if (exitDraws(exit)) continue;
      const wins = exitWins(exit);
      (wins ? toMate.wins : toMate.losses)[exitMatePlies(exit)]!.add(row, half * 32 + bit);
      (wins ? toZeroing.wins : toZeroing.losses)[exitZeroingPlies(exit)]!.add(row, half * 32 + bit);
    }
    this.legal[row * 2 + half] = legal;
    this.closed[row * 2 + half] = closed;
  }

  /** With no move at all it is mate only in check, which is where the other side could not be to move. */
  private findMates(): void {
    const { rows, legal, closed, kings } = this;
    this.mates.clear();
    for (let row = 0; row < rows.count * 2; row++) {
      this.sweep.dropEscapes(row, kings.set(closed[row * 2]!, closed[row * 2 + 1]!), legal);
      const { low, high } = kings;
      if ((low | high) === 0) continue;
      const [safeLow, safeHigh] = [legal[rows.passed(row) * 2]!, legal[rows.passed(row) * 2 + 1]!];
      this.record(row, low & safeLow, high & safeHigh, STALEMATED);
      this.record(row, low & ~safeLow, high & ~safeHigh, MATED);
      this.mates.push(row, low & ~safeLow, high & ~safeHigh);
      closed[row * 2]! &= ~low;
      closed[row * 2 + 1]! &= ~high;
    }
  }

  private measure({ wins, losses, codeFor }: Metric): void {
    const { won } = this;
    this.refuges.set(this.legal);
    this.cornered.set(this.closed);
    const lastExit = wins.findLastIndex((queue, plies) => queue.length + losses[plies]!.length > 0);
    let lost = this.mates;
    for (let plies = 1; lost.length + won.length > 0 || plies <= lastExit; plies++) {
      if (plies === MOST_PLIES) throw new RangeError("A distance does not fit into a byte.");
      [this.lost, this.justLost] = [this.justLost, this.lost];
      this.lost.clear();
      // Losses come first, so that they rest only on the wins of earlier plies.
      if (this.reach(won, losses[plies]!, true)) this.collect(false, codeFor(plies));
      won.clear();
      if (this.reach(lost, wins[plies]!, false)) this.collect(true, codeFor(plies));
      lost = this.lost;
    }
  }

  /** Marks the positions that lead to those of the last ply, or have an exit for this one. Says whether there are any. */
  private reach(decided: Queue, exits: Queue, exitsLose: boolean): boolean {
    const { sweep, cornered } = this;
    for (let at = 0, { items, length } = decided; at < length; at += 3)
      sweep.retract(items[at]!, items[at + 1]!, items[at + 2]!);
    for (let at = 0, { items, length } = exits; at < length; at += 3) {
      sweep.mark(items[at]!, items[at + 1]!, items[at + 2]!);
      if (!exitsLose) continue;
      cornered[items[at]! * 2]! |= items[at + 1]!;
      cornered[items[at]! * 2 + 1]! |= items[at + 2]!;
    }
    const any = decided.length + exits.length > 0;
    exits.clear();
    return any;
  }

  /** Goes through the marked rows in order, which keeps the next ply's work close together in memory. */
  private collect(winning: boolean, code: Code): void {
    const { reached, touched } = this.sweep;
    const { open, rows } = this;
    for (let group = touched.indexOf(1); group >= 0; group = touched.indexOf(1, group)) {
      for (; touched[group] === 1; group++) {
        touched[group] = 0;
        for (let row = group << GROUP_BITS, end = (group + 1) << GROUP_BITS; row < end; row++) {
          if ((reached[row * 2]! | reached[row * 2 + 1]!) === 0) continue;
          // The first of two twins stands for both: what leads to the second is the twin of what leads to it.
          const twin = rows.twinOf(row);
          const first = Math.min(row, twin);
          const low = (reached[row * 2]! | reached[twin * 2]!) & open[first * 2]!;
          const high = (reached[row * 2 + 1]! | reached[twin * 2 + 1]!) & open[first * 2 + 1]!;
          reached[row * 2] = reached[row * 2 + 1] = reached[twin * 2] = reached[twin * 2 + 1] = 0;
          if ((low | high) === 0) continue;
          if (winning) this.win(first, low, high, code);
          else this.lose(first, low, high, code);
        }
      }
    }
  }

  private win(row: number, low: number, high: number, code: Code): void {
    const { refuges } = this;
    const twin = this.rows.twinOf(row);
    refuges[twin * 2] = refuges[row * 2]! &= ~low;
    refuges[twin * 2 + 1] = refuges[row * 2 + 1]! &= ~high;
    this.decide(this.won, row, low, high, code);
  }

  private lose(row: number, low: number, high: number, code: Code): void {
    const { kings, cornered } = this;
    kings.set(low & cornered[row * 2]!, high & cornered[row * 2 + 1]!);
    if (kings.low | kings.high) this.sweep.dropEscapes(row, kings, this.refuges);
    if (kings.low | kings.high) this.decide(this.lost, row, kings.low, kings.high, code);
  }

  private decide(queue: Queue, row: number, low: number, high: number, code: Code): void {
    this.open[row * 2]! &= ~low;
    this.open[row * 2 + 1]! &= ~high;
    queue.push(row, low, high);
    this.record(row, low, high, code);
  }

  private record(row: number, low: number, high: number, code: Code): void {
    const { entries } = this;
    for (let bits = low; bits !== 0; bits &= bits - 1) entries[row * 64 + lowestBit(bits)]! |= code;
    for (let bits = high; bits !== 0; bits &= bits - 1) entries[row * 64 + 32 + lowestBit(bits)]! |= code;
  }
}
