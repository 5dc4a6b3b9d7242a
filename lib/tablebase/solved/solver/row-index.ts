// Finds the 64 positions of a row in a table. The work that they share is done only once.

import type { Layout } from "../layout.ts";
import { type Placement, squareIn, WHITE_KING } from "../placement.ts";
import { BLOCK_BITS, BLOCK_ENTRIES, blocksFor } from "../table-file.ts";

export class RowIndex {
  private readonly men = new Int32Array(8);
  /** For each pair of kings, these hold their part of the index and the symmetry that they need. */
  private readonly kingParts = new Int32Array(64 * 64);
  private readonly kingSymmetries = new Uint8Array(64 * 64);
  /** For each square of White's king, this has a bit for every symmetry that some square of Black's king needs. */
  private readonly symmetries = new Uint8Array(64);
  private firstPair = 0;

  /** `blockStarts` says where each block of the table lies in memory. By default they follow each other. */
  constructor(
    private readonly layout: Layout,
    private readonly blockStarts = Int32Array.from(
      { length: blocksFor(layout.size) },
      (_, block) => block << BLOCK_BITS,
    ),
  ) {
    for (let kings = 0; kings < 64 * 64; kings++) {
      const pair = layout.kingPair(kings >> 6, kings & 63);
      this.kingParts[kings] = (pair >> 3) * layout.kingStride;
      this.kingSymmetries[kings] = pair & 7;
      this.symmetries[kings >> 6]! |= 1 << (pair & 7);
    }
  }

  moveTo(placement: Placement): void {
    const king = squareIn(placement, WHITE_KING);
    this.firstPair = king * 64;
    for (let symmetry = 0; symmetry < 8; symmetry++) {
      if (this.symmetries[king]! & (1 << symmetry)) this.men[symmetry] = this.layout.indexOfMen(placement, symmetry);
    }
  }

  /** Where in memory the code of a position of the current row lies. */
  placeOf(blackKing: number): number {
    const kings = (this.firstPair + blackKing) | 0;
    const index = (this.kingParts[kings]! + this.men[this.kingSymmetries[kings]!]!) | 0;
    return this.blockStarts[index >> BLOCK_BITS]! | (index & (BLOCK_ENTRIES - 1));
  }
}

/** The codes of a table, and the way to find a position among them. */
export interface Table {
  readonly codes: Uint16Array;
  readonly index: RowIndex;
}
