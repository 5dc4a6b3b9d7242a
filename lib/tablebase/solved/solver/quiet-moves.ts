// Makes and takes back the quiet moves of all 64 positions of a row at once.
//
// A quiet move is taken back by the same step, so one list of steps serves both directions. A step onto another man
// leads to an illegal row, which no set contains, so such steps need no test.

import { BLACK, ROLE, raysOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { MIRROR_FILES, MIRROR_RANKS, TRANSPOSE, transform } from "../../../chess/symmetry.ts";
import { manIn, type Placement, squareIn, transformAll } from "../placement.ts";
import { BETWEEN, KingSquares, pairAt } from "./bitboards.ts";
import type { Rows } from "./slices.ts";

/** Rows are marked as touched in groups of eight, which is one cache line. */
export const GROUP_BITS = 3;

/** A piece's moves from each square. Each is three numbers: how far it shifts the row, and the set of squares on its way. */
interface Piece {
  readonly shift: number;
  readonly moves: readonly Int32Array[];
}

export class QuietMoves {
  /** The positions that `retract` has reached, as two words for each row. */
  readonly marked: Int32Array;
  /** The groups of rows that have a mark. This is a Buffer because its `indexOf` skips zeros quickly. */
  readonly touched: Buffer;
  private readonly kings = new KingSquares();
  private readonly pawns = new KingSquares();
  private readonly occupied = new KingSquares();
  private readonly pieces: readonly Piece[][];
  /** The steps of White's king. Each is its next place times 8, plus the symmetry that brings it back into the triangle. */
  private readonly whiteKingSteps: Int32Array[];

  constructor(private readonly rows: Rows) {
    const { count, whiteKings, pawnSlots } = rows;
    this.marked = new Int32Array(count * 4);
    this.touched = Buffer.alloc((count * 2) >> GROUP_BITS);
    this.pieces = [WHITE, BLACK].map((side) => piecesOf(rows, side));
    const symmetries = pawnSlots.length > 0 ? [0] : [0, 1, 2, 3, 4, 5, 6, 7];
    this.whiteKingSteps = [...whiteKings].map((king) => {
      const steps = raysOf(ROLE.king, king)
        .flat()
        .flatMap((to) => symmetries.map((symmetry) => whiteKings.indexOf(transform(to, symmetry)) * 8 + symmetry));
      return Int32Array.from(steps.filter((step) => step >= 0));
    });
  }

  placePawns(pawns: Placement): void {
    this.pawns.set(0, 0);
    for (const slot of this.rows.pawnSlots) this.pawns.add(squareIn(pawns, slot));
  }

  mark(row: number, low: number, high: number): void {
    this.marked[row * 2]! |= low;
    this.marked[row * 2 + 1]! |= high;
    this.touched[row >> GROUP_BITS] = 1;
  }

  /** Marks the positions from which a quiet move leads to these. */
  retract(row: number, low: number, high: number): void {
    const { rows, kings, marked, touched } = this;
    const before = rows.withOtherTurn(row);
    const mover = rows.turnOf(before);
    if (mover === WHITE) this.retractWhiteKing(before, low, high);
    else this.mark(before, kings.set(low, high).step().low, kings.high);

    const pieces = this.pieces[mover]!;
    if (pieces.length === 0) return;
    const { low: occupiedLow, high: occupiedHigh } = this.occupy(row);
    for (let piece = 0; piece < pieces.length; piece++) {
      const moves = pieces[piece]!.moves[(row >> pieces[piece]!.shift) & 63]!;
      for (let at = 0; at < moves.length; at += 3) {
        const wayLow = moves[at + 1]!;
        const wayHigh = moves[at + 2]!;
        if ((wayLow & occupiedLow) | (wayHigh & occupiedHigh)) continue;
        const origin = (before + moves[at]!) | 0;
        marked[origin << 1]! |= low & ~wayLow;
        marked[(origin << 1) | 1]! |= high & ~wayHigh;
        touched[origin >> GROUP_BITS] = 1;
      }
    }
  }

  private retractWhiteKing(before: number, low: number, high: number): void {
    const { kings } = this;
    const steps = this.whiteKingSteps[this.rows.kingOf(before)]!;
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at]!;
      kings.set(low, high);
      if (step & 7) kings.transform(step & 7);
      this.mark(this.afterStep(before, step), kings.low, kings.high);
    }
  }

  /** Leaves in `left` those of its positions that have no quiet move into `refuges`. */
  removeEscapes(row: number, left: KingSquares, notWon: Int32Array): void {
    const { rows, kings } = this;
    const next = rows.withOtherTurn(row);
    const mover = rows.turnOf(row);
    if (mover === WHITE) this.removeWhiteKingEscapes(next, left, notWon);
    else left.remove(kings.set(notWon[next * 2]!, notWon[next * 2 + 1]!).step());

    let { low, high } = left;
    const pieces = this.pieces[mover]!;
    if (pieces.length === 0 || (low | high) === 0) return;
    const { low: occupiedLow, high: occupiedHigh } = this.occupy(row);
    for (let piece = 0; piece < pieces.length; piece++) {
      const moves = pieces[piece]!.moves[(row >> pieces[piece]!.shift) & 63]!;
      for (let at = 0; at < moves.length && (low | high) !== 0; at += 3) {
        const wayLow = moves[at + 1]!;
        const wayHigh = moves[at + 2]!;
        if ((wayLow & occupiedLow) | (wayHigh & occupiedHigh)) continue;
        const word = (next + moves[at]!) << 1;
        low &= ~notWon[word]! | wayLow;
        high &= ~notWon[word | 1]! | wayHigh;
      }
    }
    left.set(low, high);
  }

  private removeWhiteKingEscapes(next: number, left: KingSquares, notWon: Int32Array): void {
    const { kings } = this;
    const steps = this.whiteKingSteps[this.rows.kingOf(next)]!;
    for (let at = 0; at < steps.length && (left.low | left.high) !== 0; at++) {
      const step = steps[at]!;
      const word = this.afterStep(next, step) * 2;
      kings.set(notWon[word]!, notWon[word + 1]!);
      left.remove(step & 7 ? kings.transform(INVERSES[step & 7]!) : kings);
    }
  }

  private afterStep(row: number, step: number): number {
    const { count, pieceBits } = this.rows;
    const pieces = (step & 7 ? transformAll(row, step & 7) : row) & ((1 << pieceBits) - 1);
    return (row < count ? 0 : count) + ((step >> 3) << pieceBits) + pieces;
  }

  private occupy(row: number): KingSquares {
    const { rows, pawns, occupied } = this;
    occupied.set(pawns.low, pawns.high).add(rows.whiteKings[rows.kingOf(row)]!);
    for (let shift = 0; shift < rows.pieceBits; shift += 6) occupied.add((row >> shift) & 63);
    return occupied;
  }
}

function piecesOf({ material, pieceBits }: Rows, side: Side): Piece[] {
  return [0, 6, 12].flatMap((shift) => {
    const man = manIn(material, 1 + shift / 6);
    if (shift >= pieceBits || sideOf(man) !== side) return [];
    const movesFrom = (from: number) =>
      raysOf(man, from)
        .flat()
        .flatMap((to) => [(to - from) << shift, BETWEEN[pairAt(from, to)]!, BETWEEN[pairAt(from, to) + 1]!]);
    return { shift, moves: Array.from({ length: 64 }, (_, from) => Int32Array.from(movesFrom(from))) };
  });
}

/** Each symmetry undoes itself, but for the two that turn the board by a quarter. */
const INVERSES = Int32Array.from({ length: 8 }, (_, symmetry) => {
  const mirrors = symmetry & (MIRROR_FILES | MIRROR_RANKS);
  return symmetry & TRANSPOSE && (mirrors === MIRROR_FILES || mirrors === MIRROR_RANKS) ? symmetry ^ 3 : symmetry;
});
