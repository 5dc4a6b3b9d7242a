// Finds the 64 positions of a row in a table. The work that they share is done only once.

import type { Layout } from "../layout.ts";
import { type Placement, squareIn, WHITE_KING } from "../placement.ts";

export class RowIndex {
  private readonly men = new Int32Array(8);
  private readonly pairs: Int16Array;
  private readonly stride: number;
  /** For each square of White's king, this has a bit for every symmetry that some square of Black's king needs. */
  private readonly symmetries = new Uint8Array(64);
  private firstPair = 0;

  constructor(private readonly layout: Layout) {
    this.pairs = Int16Array.from({ length: 64 * 64 }, (_, kings) => layout.kingPair(kings >> 6, kings & 63));
    this.stride = layout.kingStride;
    this.pairs.forEach((pair, kings) => {
      this.symmetries[kings >> 6]! |= 1 << (pair & 7);
    });
  }

  moveTo(placement: Placement): void {
    const king = squareIn(placement, WHITE_KING);
    this.firstPair = king * 64;
    for (let symmetry = 0; symmetry < 8; symmetry++) {
      if (this.symmetries[king]! & (1 << symmetry)) this.men[symmetry] = this.layout.indexOfMen(placement, symmetry);
    }
  }

  indexOf(blackKing: number): number {
    const pair = this.pairs[this.firstPair + blackKing]!;
    return (pair >> 3) * this.stride + this.men[pair & 7]!;
  }
}
