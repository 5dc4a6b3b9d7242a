// Cuts an ending into the parts that the solver works on.
//
// A slice is all the positions with the pawns on given squares, so an ending without pawns is one slice. A row is the 64
// positions of a slice that differ only in the square of the black king. One bitboard can pick any of a row's positions,
// so the solver handles all 64 at once. A part is a run of rows with the same side to move, which one thread searches.

import { BLACK, ROLE, roleOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { manIn, type PackedMaterial, type Placement, slotsOf, squareIn, WHITE_KING, withSquare } from "../placement.ts";
import type { Team } from "./team.ts";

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
  /**
   * All threads work on a large slice together, and it has a part for each side and each square of White's king.
   * A small slice is left to one thread, and has one part for each side.
   */
  readonly isLarge: boolean;
  readonly partSize: number;
  readonly parts: number;
  readonly hasLikePieces: boolean;
  /** Where in a row the square of each side's strongest piece lies. */
  private readonly firstShifts: readonly number[];
  /** Where in a row the squares of two like pieces lie. Without such a pair, both are the same. */
  private readonly likeShift: number;
  private readonly otherLikeShift: number;

  constructor(readonly material: PackedMaterial) {
    this.pawnSlots = slotsOf(material).filter((slot) => roleOf(manIn(material, slot)) === ROLE.pawn);
    this.whiteKings = Int32Array.from(this.pawnSlots.length > 0 ? SQUARES : TRIANGLE);
    this.pieceBits = 6 * (slotsOf(material).length - this.pawnSlots.length);
    this.count = this.whiteKings.length << this.pieceBits;
    this.isLarge = this.pawnSlots.length === 0 || this.pieceBits > 6;
    this.partSize = this.isLarge ? 1 << this.pieceBits : this.count;
    this.parts = (2 * this.count) / this.partSize;
    const pieces = Array.from({ length: this.pieceBits / 6 }, (_, piece) => manIn(material, 1 + piece));
    this.firstShifts = [WHITE, BLACK].map(
      (side) =>
        6 *
        Math.max(
          0,
          pieces.findIndex((man) => sideOf(man) === side),
        ),
    );
    const first = pieces.findIndex((man, piece) => pieces.lastIndexOf(man) > piece);
    this.hasLikePieces = first >= 0;
    this.likeShift = first < 0 ? 0 : 6 * first;
    this.otherLikeShift = first < 0 ? 0 : 6 * pieces.lastIndexOf(pieces[first]!);
  }

  turnOf(row: number): Side {
    return row < this.count ? WHITE : BLACK;
  }

  /** The same placement, with the other side to move. */
  withOtherTurn(row: number): number {
    return row < this.count ? row + this.count : row - this.count;
  }

  /**
   * The row in which two like pieces have changed places, or else the same row. Both have the same values, so only the
   * lower one is solved.
   */
  swappedRow(row: number): number {
    return swapSquares(row, this.likeShift, this.otherLikeShift);
  }

  /**
   * Visits some rows of one side, which are numbered from `start`. The piece that gives the last digit of a table's
   * index changes its square fastest, so that one row after the other uses the same cache lines of that table.
   */
  visit(start: number, length: number, lastMover: Side, visit: (row: number) => void): void {
    const shift = this.firstShifts[lastMover]!;
    for (let number = start; number < start + length; number++) visit(swapSquares(number, 0, shift));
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

function swapSquares(row: number, shift: number, otherShift: number): number {
  const difference = ((row >> shift) ^ (row >> otherShift)) & 63;
  return row ^ (difference << shift) ^ (difference << otherShift);
}

/** Makes a set of a slice's positions, which is a bitboard of two words for every row. */
export const positionSet = (rows: Rows, team: Team): Int32Array => team.allocate(Int32Array, rows.count * 4);

/** Holds the values of the slice that is being solved. A position's distances lie at `row * 64 + blackKing`. */
export class Slice {
  /** These two are the bytes of a position's code. Until the position is solved, they are those of its best exit. */
  readonly matePlies: Uint8Array;
  readonly zeroingPlies: Uint8Array;
  readonly legal: Int32Array;
  /** Both kinds of distance as words, which are quicker to clear than bytes. */
  private readonly words: Int32Array;

  constructor(rows: Rows, team: Team) {
    this.matePlies = team.allocate(Uint8Array, rows.count * 128);
    this.zeroingPlies = team.allocate(Uint8Array, rows.count * 128);
    this.words = new Int32Array(this.matePlies.buffer, this.matePlies.byteOffset, rows.count * 64);
    this.legal = positionSet(rows, team);
  }

  /** Makes all positions of a row draws. */
  clearRow(row: number): void {
    const { words } = this;
    const half = words.length >> 1;
    for (let word = row << 4, end = word + 16; word < end; word++) words[word] = words[half + word] = 0;
  }
}

/**
 * Puts the slices into waves. Only a capture or a pawn move leaves a slice, so the slices of a wave depend only on
 * earlier waves. With five men, the first pawn's file is finished before the next, so that less stays in memory.
 */
export function wavesOf(rows: Rows): Placement[][] {
  const { material, pawnSlots } = rows;
  const stepsLeft = (pawns: Placement, slot: number) =>
    (squareIn(pawns, slot) >> 3) ^ (sideOf(manIn(material, slot)) === WHITE ? 7 : 0);
  const byFile = pawnSlots.length > 0 && slotsOf(material).length === 3;
  const waves: Placement[][] = Array.from({ length: 8 * 32 }, () => []);
  for (const pawns of pawnPlacements(rows)) {
    const file = byFile ? squareIn(pawns, pawnSlots[0]!) & 7 : 0;
    waves[pawnSlots.reduce((sum, slot) => sum + stepsLeft(pawns, slot), file * 32)]!.push(pawns);
  }
  return waves.filter((wave) => wave.length > 0);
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
  return placements.filter((pawns) => hasLeastFiles(material, pawnSlots, pawns));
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
