// Makes and takes back the quiet moves of all 64 positions of a row at once.
//
// A quiet move is taken back by the same step, so one list of steps serves both directions. A step onto another man
// leads to an illegal row, which no set contains, so such steps need no test.

import { BLACK, ROLE, raysOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { MIRROR_FILES, MIRROR_RANKS, TRANSPOSE, transform } from "../../../chess/symmetry.ts";
import { manIn, type Placement, squareIn, transformAll } from "../placement.ts";
import { BETWEEN, highOf, KingSquares, lowestBit, lowOf, pairAt, stepHigh, stepLow } from "./bitboards.ts";
import { append, type Frontier } from "./frontier.ts";
import type { Rows } from "./slices.ts";
import { Sweep } from "./sweep.ts";

/** Where more than this share of a part's rows have piece moves to make, sweeping the whole part is quicker. */
const SWEEP_SHARE = 0.25;

/** Each thread has one of these. It marks positions of one part at a time, so the marks stay in the processor's cache. */
export class QuietMoves {
  /** The marked positions, as two words for each row of the part. */
  readonly marked: Int32Array;
  /** This has a bit for each row of the part that may have a mark. */
  readonly touched: Int32Array;
  /** This has a bit for each row of a part that is not solved, because the swapped row stands for it. */
  private readonly unsolved: Int32Array;
  private readonly kings = new KingSquares();
  private readonly pawns = new KingSquares();
  private readonly occupied = new KingSquares();
  /** For each side, this says where in a row the squares of its pieces lie. */
  private readonly shifts: readonly Int32Array[];
  private readonly sweeps: readonly Sweep[][];
  /** Each move of a piece is three numbers: how far it shifts the row, and the set of squares on its way. */
  private readonly moves: Int32Array;
  /** The moves of a piece from a square start at `firstMoves[shift * 64 + square]`, and end where the next ones start. */
  private readonly firstMoves = new Int32Array(18 * 64);
  /** The steps of White's king. Each is its next place times 8, plus the symmetry that brings it back into the triangle. */
  private readonly whiteKingSteps: Int32Array[];

  constructor(private readonly rows: Rows) {
    const { material, partSize, pieceBits, whiteKings } = rows;
    this.marked = new Int32Array(partSize * 2);
    this.touched = new Int32Array(partSize / 32);
    this.unsolved = new Int32Array(partSize / 32);
    for (let place = 0; place < partSize; place++)
      if (rows.swappedRow(place) < place) this.unsolved[place >> 5]! |= 1 << place;
    const shifts = [0, 6, 12].filter((shift) => shift < pieceBits);
    const manAt = (shift: number) => manIn(material, 1 + shift / 6);
    this.shifts = [WHITE, BLACK].map((side) =>
      Int32Array.from(shifts.filter((shift) => sideOf(manAt(shift)) === side)),
    );
    this.sweeps = this.shifts.map((own) => [...own].map((shift) => new Sweep(manAt(shift), shift)));
    const moves: number[] = [];
    for (const shift of shifts) {
      this.firstMoves[shift * 64] = moves.length;
      for (let from = 0; from < 64; from++) {
        for (const to of raysOf(manAt(shift), from).flat()) {
          moves.push((to - from) << shift, BETWEEN[pairAt(from, to)]!, BETWEEN[pairAt(from, to) + 1]!);
        }
        this.firstMoves[shift * 64 + from + 1] = moves.length;
      }
    }
    this.moves = Int32Array.from(moves);
    const stepTo = (square: number) =>
      SYMMETRIES.map((symmetry) => whiteKings.indexOf(transform(square, symmetry)) * 8 + symmetry).find(
        (step) => step >= 0,
      )!;
    this.whiteKingSteps = [...whiteKings].map((king) => Int32Array.from(raysOf(ROLE.king, king).flat(), stepTo));
  }

  placePawns(pawns: Placement): void {
    this.pawns.set(0, 0);
    for (const slot of this.rows.pawnSlots) this.pawns.add(squareIn(pawns, slot));
  }

  /** `place` is a row's place in its part. */
  mark(place: number, low: number, high: number): void {
    this.marked[place << 1]! |= low;
    this.marked[(place << 1) | 1]! |= high;
    this.touched[place >> 5]! |= 1 << place;
  }

  /** Moves the marks of each row that is not solved to the one in which the like pieces have changed places. */
  mergeSwappedRows(): void {
    const { marked, touched, rows } = this;
    for (let group = 0; group < touched.length; group++) {
      for (let bits = touched[group]! & this.unsolved[group]!; bits !== 0; bits &= bits - 1) {
        const place = (group << 5) | lowestBit(bits);
        this.mark(rows.swappedRow(place), marked[place << 1]!, marked[(place << 1) | 1]!);
        marked[place << 1] = marked[(place << 1) | 1] = 0;
      }
      touched[group]! &= ~this.unsolved[group]!;
    }
  }

  /**
   * Marks the positions of a part from which a quiet move leads into the frontier. If `whole` is given, it is a set that
   * contains the frontier, and moves into the rest of it may be marked too.
   */
  retract(part: number, frontier: Frontier, whole?: Int32Array): void {
    const { rows } = this;
    const mover = rows.turnOf(part * rows.partSize);
    const source = (part + rows.parts / 2) % rows.parts;
    const items = frontier.itemsOf(source);
    if (whole && items.length > 3 * SWEEP_SHARE * rows.partSize) {
      this.sweep(whole, part);
      this.touched.fill(-1);
    } else this.retractPieces(items, source * rows.partSize, mover);
    if (mover === BLACK) this.retractBlackKing(items, source * rows.partSize);
    else if (!rows.isLarge) this.retractWhiteKingWithin(items);
    else {
      for (const step of this.whiteKingSteps[part]!) {
        this.retractWhiteKingFrom(frontier.itemsOf(rows.parts / 2 + (step >> 3)), INVERSES[step & 7]!);
      }
    }
  }

  /** Marks the positions of a part in which a piece can move into `targets`, but does not note the rows as touched. */
  private sweep(targets: Int32Array, part: number): void {
    const { rows } = this;
    const firstRow = part * rows.partSize;
    for (const sweep of this.sweeps[rows.turnOf(firstRow)]!) {
      const squareBits = 63 << sweep.shift;
      for (let place = 0; place < rows.partSize; place = ((place | squareBits) + 1) & ~squareBits) {
        const row = firstRow + place;
        // The piece is put on the white king's square, so that it does not block itself.
        const occupied = this.occupy(row | (rows.whiteKings[rows.kingOf(row)]! << sweep.shift));
        sweep.run(targets, rows.withOtherTurn(row), occupied, this.marked, place);
      }
    }
  }

  private retractPieces(items: Int32Array, firstRow: number, mover: Side): void {
    const { marked, touched, moves, firstMoves } = this;
    const shifts = this.shifts[mover]!;
    if (shifts.length === 0) return;
    for (let item = 0; item < items.length; item += 3) {
      const row = items[item]!;
      const low = items[item + 1]!;
      const high = items[item + 2]!;
      const place = (row - firstRow) | 0;
      const { low: occupiedLow, high: occupiedHigh } = this.occupy(row);
      for (let piece = 0; piece < shifts.length; piece++) {
        const from = (shifts[piece]! << 6) | ((row >> shifts[piece]!) & 63);
        for (let at = firstMoves[from]!, end = firstMoves[from + 1]!; at < end; at = (at + 3) | 0) {
          const wayLow = moves[(at + 1) | 0]!;
          const wayHigh = moves[(at + 2) | 0]!;
          if ((wayLow & occupiedLow) | (wayHigh & occupiedHigh)) continue;
          const origin = (place + moves[at]!) | 0;
          marked[origin << 1]! |= low & ~wayLow;
          marked[(origin << 1) | 1]! |= high & ~wayHigh;
          touched[origin >> 5]! |= 1 << origin;
        }
      }
    }
  }

  private retractBlackKing(items: Int32Array, firstRow: number): void {
    for (let item = 0; item < items.length; item += 3) {
      const low = items[item + 1]!;
      const high = items[item + 2]!;
      this.mark(items[item]! - firstRow, stepLow(low, high), stepHigh(low, high));
    }
  }

  /** In a large slice, White's king comes from a neighbouring part. */
  private retractWhiteKingFrom(items: Int32Array, symmetry: number): void {
    const mask = this.rows.partSize - 1;
    for (let item = 0; item < items.length; item += 3) {
      if (symmetry === 0) this.mark(items[item]! & mask, items[item + 1]!, items[item + 2]!);
      else {
        const { low, high } = this.kings.set(items[item + 1]!, items[item + 2]!).transform(symmetry);
        this.mark(transformAll(items[item]!, symmetry) & mask, low, high);
      }
    }
  }

  /** In a small slice, White's king stays within the part, and pawns rule out any symmetry. */
  private retractWhiteKingWithin(items: Int32Array): void {
    for (let item = 0; item < items.length; item += 3) {
      const row = items[item]!;
      const steps = this.whiteKingSteps[this.rows.kingOf(row)]!;
      for (let at = 0; at < steps.length; at++)
        this.mark(this.afterStep(row, steps[at]!), items[item + 1]!, items[item + 2]!);
    }
  }

  /**
   * Removes the positions that have a quiet move into `targets` from a list of a part's positions. The list ends at
   * `end`, and its new end is returned. Nothing may be marked. The king's moves come first, because they are the cheapest to try.
   */
  removeMovesInto(targets: Int32Array, part: number, items: Int32Array, end: number): number {
    const { rows } = this;
    const mover = rows.turnOf(part * rows.partSize);
    let left = end;
    if (mover === BLACK) left = this.removeBlackKingSteps(targets, items, left);
    else if (!rows.isLarge) left = this.removeWhiteKingStepsWithin(targets, items, left);
    else for (const step of this.whiteKingSteps[part]!) left = this.removeWhiteKingStep(targets, step, items, left);
    if (this.shifts[mover]!.length === 0) return left;
    if (left <= 3 * SWEEP_SHARE * rows.partSize) return this.removePieceMoves(targets, mover, items, left);
    this.sweep(targets, part);
    return this.removeMarked(part * rows.partSize, items, left);
  }

  private removeMarked(firstRow: number, items: Int32Array, end: number): number {
    const { marked } = this;
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const word = (items[item]! - firstRow) << 1;
      kept = append(
        items,
        kept,
        items[item]!,
        items[item + 1]! & ~marked[word]!,
        items[item + 2]! & ~marked[word | 1]!,
      );
    }
    marked.fill(0);
    return kept;
  }

  private removeBlackKingSteps(targets: Int32Array, items: Int32Array, end: number): number {
    const { count } = this.rows;
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const word = (items[item]! - count) << 1;
      const low = targets[word]!;
      const high = targets[word | 1]!;
      kept = append(
        items,
        kept,
        items[item]!,
        items[item + 1]! & ~stepLow(low, high),
        items[item + 2]! & ~stepHigh(low, high),
      );
    }
    return kept;
  }

  private removeWhiteKingStep(targets: Int32Array, step: number, items: Int32Array, end: number): number {
    const { kings, rows } = this;
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const word = (rows.count + this.afterStep(items[item]!, step)) << 1;
      kings.set(targets[word]!, targets[word | 1]!);
      if (step & 7) kings.transform(INVERSES[step & 7]!);
      kept = append(items, kept, items[item]!, items[item + 1]! & ~kings.low, items[item + 2]! & ~kings.high);
    }
    return kept;
  }

  private removeWhiteKingStepsWithin(targets: Int32Array, items: Int32Array, end: number): number {
    const { rows } = this;
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const row = items[item]!;
      const steps = this.whiteKingSteps[rows.kingOf(row)]!;
      let low = items[item + 1]!;
      let high = items[item + 2]!;
      for (let at = 0; at < steps.length; at++) {
        const word = (rows.count + this.afterStep(row, steps[at]!)) << 1;
        low &= ~targets[word]!;
        high &= ~targets[word | 1]!;
      }
      kept = append(items, kept, row, low, high);
    }
    return kept;
  }

  private removePieceMoves(targets: Int32Array, mover: Side, items: Int32Array, end: number): number {
    const { rows, moves, firstMoves } = this;
    const shifts = this.shifts[mover]!;
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const row = items[item]!;
      const next = rows.withOtherTurn(row);
      let low = items[item + 1]!;
      let high = items[item + 2]!;
      const { low: occupiedLow, high: occupiedHigh } = this.occupy(row);
      for (let piece = 0; piece < shifts.length; piece++) {
        const from = (shifts[piece]! << 6) | ((row >> shifts[piece]!) & 63);
        for (
          let at = firstMoves[from]!, last = firstMoves[from + 1]!;
          at < last && (low | high) !== 0;
          at = (at + 3) | 0
        ) {
          const wayLow = moves[(at + 1) | 0]!;
          const wayHigh = moves[(at + 2) | 0]!;
          if ((wayLow & occupiedLow) | (wayHigh & occupiedHigh)) continue;
          const word = (next + moves[at]!) << 1;
          low &= ~targets[word]! | wayLow;
          high &= ~targets[word | 1]! | wayHigh;
        }
      }
      kept = append(items, kept, row, low, high);
    }
    return kept;
  }

  /** The row after a step of White's king, counted from the first row of its side. */
  private afterStep(row: number, step: number): number {
    const { pieceBits } = this.rows;
    return ((step >> 3) << pieceBits) | ((step & 7 ? transformAll(row, step & 7) : row) & ((1 << pieceBits) - 1));
  }

  private occupy(row: number): KingSquares {
    const { rows, pawns } = this;
    // Where a row has fewer than three pieces, White's king stands in for the missing ones.
    const king = rows.whiteKings[rows.kingOf(row)]!;
    const first = rows.pieceBits > 0 ? row & 63 : king;
    const second = rows.pieceBits > 6 ? (row >> 6) & 63 : king;
    const third = rows.pieceBits > 12 ? (row >> 12) & 63 : king;
    return this.occupied.set(
      pawns.low | lowOf(king) | lowOf(first) | lowOf(second) | lowOf(third),
      pawns.high | highOf(king) | highOf(first) | highOf(second) | highOf(third),
    );
  }
}

const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];

/** Each symmetry undoes itself, but for the two that turn the board by a quarter. */
const INVERSES = Int32Array.from(SYMMETRIES, (symmetry) => {
  const mirrors = symmetry & (MIRROR_FILES | MIRROR_RANKS);
  return symmetry & TRANSPOSE && (mirrors === MIRROR_FILES || mirrors === MIRROR_RANKS) ? symmetry ^ 3 : symmetry;
});
