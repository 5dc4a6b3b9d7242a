// Cuts an ending into the parts that the solver works on.
//
// A slice is all the positions with the pawns on given squares, so an ending without pawns is one slice. A row is the 64
// positions of a slice that differ only in the square of the black king. One bitboard can pick any of a row's positions,
// so the solver handles all 64 at once.

import { BLACK, ROLE, roleOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { manIn, type PackedMaterial, type Placement, slotsOf, squareIn, WHITE_KING, withSquare } from "../placement.ts";

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const TRIANGLE = SQUARES.filter((square) => (square & 7) < 4 && square >> 3 <= (square & 7));

/** Numbers the rows of a slice. All slices of an ending have the same rows. */
export class Rows {
  /** The squares of White's king. Without pawns, symmetry leaves only the triangle a1, d1, d4. */
  readonly whiteKings: Int32Array;
  /** The low bits of a row are the squares of the pieces. White's king lies above them. */
  readonly pieceBits: number;
  /** The number of rows for each side to move. White's rows come first. */
  readonly count: number;
  readonly pawnSlots: readonly number[];
  /** Where in a row the squares of two like pieces lie. Without such a pair, both are the same. */
  private readonly likeShifts: readonly [number, number];

  constructor(readonly material: PackedMaterial) {
    this.pawnSlots = slotsOf(material).filter((slot) => roleOf(manIn(material, slot)) === ROLE.pawn);
    this.whiteKings = Int32Array.from(this.pawnSlots.length > 0 ? SQUARES : TRIANGLE);
    this.pieceBits = 6 * (slotsOf(material).length - this.pawnSlots.length);
    this.count = this.whiteKings.length << this.pieceBits;
    const pieces = Array.from({ length: this.pieceBits / 6 }, (_, piece) => manIn(material, 1 + piece));
    const first = pieces.findIndex((man, piece) => pieces.lastIndexOf(man) > piece);
    this.likeShifts = first < 0 ? [0, 0] : [6 * first, 6 * pieces.lastIndexOf(pieces[first]!)];
  }

  turnOf(row: number): Side {
    return row < this.count ? WHITE : BLACK;
  }

  /** The same placement, with the other side to move. */
  withOtherTurn(row: number): number {
    return row < this.count ? row + this.count : row - this.count;
  }

  /** The row in which two like pieces have changed places, or else the same row. Both have the same values. */
  swappedRow(row: number): number {
    const { 0: first, 1: second } = this.likeShifts;
    const difference = ((row >> first) ^ (row >> second)) & 63;
    return row ^ (difference << first) ^ (difference << second);
  }

  /** The place of a row's white king in `whiteKings`. */
  kingOf(row: number): number {
    return (row < this.count ? row : row - this.count) >> this.pieceBits;
  }

  placementOf(row: number, pawns: Placement): Placement {
    return (
      pawns | (this.whiteKings[this.kingOf(row)]! << (6 * WHITE_KING)) | ((row & ((1 << this.pieceBits) - 1)) << 6)
    );
  }
}

export interface Slice {
  readonly pawns: Placement;
  /** A position's entry lies at `row * 64 + blackKing`. It holds the best exit at first, and the code once it is solved. */
  readonly entries: Uint16Array;
}

/**
 * Only a capture or a pawn move leaves a slice, so each is solved by itself, once those with pawns further advanced
 * are done. They come in that order.
 */
export function slicesOf(rows: Rows): Slice[] {
  const [placements, size] = [pawnPlacements(rows), rows.count * 128];
  const entries = new Uint16Array(placements.length * size);
  return placements.map((pawns, index) => ({ pawns, entries: entries.subarray(index * size, (index + 1) * size) }));
}

export function pawnPlacements({ material, pawnSlots }: Rows): Placement[] {
  let placements: Placement[] = [0];
  pawnSlots.forEach((slot, placed) => {
    placements = placements.flatMap((others) =>
      SQUARES.slice(8, 56)
        .filter((square) => pawnSlots.slice(0, placed).every((other) => squareIn(others, other) !== square))
        .map((square) => withSquare(others, slot, square)),
    );
  });
  const stepsLeft = (pawns: Placement) =>
    pawnSlots.reduce(
      (sum, slot) => sum + ((squareIn(pawns, slot) >> 3) ^ (sideOf(manIn(material, slot)) === WHITE ? 7 : 0)),
      0,
    );
  return placements
    .filter((pawns) => hasLeastFiles(material, pawnSlots, pawns))
    .sort((a, b) => stepsLeft(a) - stepsLeft(b));
}

/**
 * Mirroring the board or swapping like pawns gives an equivalent slice, and only one of those is solved. The choice
 * depends on the pawns' files alone, so that a push from a chosen slice leads to another chosen one.
 */
function hasLeastFiles(material: PackedMaterial, slots: readonly number[], pawns: Placement): boolean {
  const keysOf = (flip: number) =>
    slots.map((slot) => sideOf(manIn(material, slot)) * 8 + ((squareIn(pawns, slot) & 7) ^ flip));
  const asNumber = (keys: number[]) => keys.reduce((number, key) => number * 16 + key, 0);
  const least = (flip: number) => asNumber(keysOf(flip).sort((a, b) => a - b));
  return asNumber(keysOf(0)) === Math.min(least(0), least(7));
}
