// The search's lists of work: the positions that the last ply has decided, and the rows that wait for a later ply.

import type { Rows } from "./slices.ts";
import type { Team } from "./team.ts";

export const MOST_PLIES = 256;

/**
 * An item of a list of positions is a row and a bitboard of two words. This writes one at the list's end, and returns
 * the new end. An empty bitboard is left out, but without a branch, which the processor would often mispredict.
 */
export function append(items: Int32Array, end: number, row: number, low: number, high: number): number {
  items[end] = row;
  items[(end + 1) | 0] = low;
  items[(end + 2) | 0] = high;
  return (end + (3 & ((Math.clz32(low | high) - 32) >> 31))) | 0;
}

/** The positions that one ply has won, or has lost. It has a list for each part. */
export class Frontier {
  /** Each list has room for every row of its part. */
  private readonly items: Int32Array;
  private readonly lengths: Int32Array;

  constructor(
    private readonly rows: Rows,
    team: Team,
  ) {
    this.items = team.allocate(Int32Array, rows.count * 2 * 3);
    this.lengths = team.allocate(Int32Array, rows.parts);
  }

  set(part: number, items: Int32Array, length: number): void {
    if (length > 0) this.items.set(items.subarray(0, length), part * this.rows.partSize * 3);
    this.lengths[part] = length;
  }

  rowsIn(part: number): number {
    return this.lengths[part]! / 3;
  }

  itemsOf(part: number): Int32Array {
    const start = part * this.rows.partSize * 3;
    return this.lengths[part] === 0 ? NO_ITEMS : this.items.subarray(start, start + this.lengths[part]!);
  }
}

const NO_ITEMS = new Int32Array();

/** Remembers for each row the next ply at which one of its exits may decide a position. */
export class Agenda {
  /** A row that waits for nothing has a ply that is over. */
  private readonly plies: Uint8Array;
  /** For each part and ply, this says whether any row has been put off until then. */
  private readonly isBusy: Uint8Array;
  private readonly lastPlies: Int32Array;

  constructor(
    private readonly rows: Rows,
    team: Team,
  ) {
    this.plies = team.allocate(Uint8Array, rows.count * 2);
    this.isBusy = team.allocate(Uint8Array, rows.parts * MOST_PLIES);
    this.lastPlies = team.allocate(Int32Array, rows.parts);
  }

  clear(part: number): void {
    this.plies.fill(0, part * this.rows.partSize, (part + 1) * this.rows.partSize);
    this.isBusy.fill(0, part * MOST_PLIES, (part + 1) * MOST_PLIES);
    this.lastPlies[part] = 0;
  }

  /** Makes a row due at a later ply than `now`, unless it is due before that. */
  putOff(part: number, row: number, now: number, ply: number): void {
    if (this.plies[row]! > now && this.plies[row]! <= ply) return;
    this.plies[row] = ply;
    this.isBusy[part * MOST_PLIES + ply] = 1;
    if (ply > this.lastPlies[part]!) this.lastPlies[part] = ply;
  }

  /** Fills `due` with the rows of a part that are due now, and returns their number. */
  listDue(part: number, now: number, due: Int32Array): number {
    if (this.isBusy[part * MOST_PLIES + now] === 0) return 0;
    const { plies, rows } = this;
    let count = 0;
    for (let row = part * rows.partSize, end = row + rows.partSize; row < end; row++) {
      // Counting without a branch is quicker, because the processor cannot predict which rows are due.
      due[count] = row;
      count += ((plies[row]! ^ now) - 1) >>> 31;
    }
    return count;
  }

  hasMore(part: number, now: number): boolean {
    return this.lastPlies[part]! > now;
  }
}
