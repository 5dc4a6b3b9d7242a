import { FIRST_DIRECTION, LAST_DIRECTION, reach, STEPS } from "../geometry.ts";
import {
  BLACK_TO_MOVE,
  type Material,
  type Placement,
  pieceIn,
  roleOf,
  Slot,
  sideOf,
  squareIn,
  squareOrOffBoard,
  turnOf,
  WHITE,
} from "../placement.ts";
import { ROWS, rowOf } from "./rows.ts";

/** Where a row's two sets lie among its four words. */
export const NOT_WON = 0;
export const LOST = 2;

/** Where a word of positions lies in `known`, before its set is added. */
export const knownAt = (word: number): number => (word >> 1) * 4 + (word & 1);

/** Looks one quiet move ahead, 64 positions at a time. */
export class Sweep {
  /** By row: the legal positions that are not known to be won, and those known to be lost. */
  readonly known = new Int32Array(ROWS * 4);
  /** By white king, after `look`: the positions with a quiet move into each of those two sets. */
  readonly reaches = new Int32Array(64 * 4);

  constructor(
    private readonly material: Material,
    private readonly solvedImage: (placement: Placement) => Placement,
  ) {}

  /** Fills `reaches` for the rows with these pieces, this side to move, and the first `count` white kings. */
  look(pieces: Placement, whiteKings: Uint8Array, count: number): void {
    const passed = pieces ^ BLACK_TO_MOVE;
    for (let index = 0; index < count; index++) {
      if (turnOf(pieces) === WHITE) this.whiteKingMoves(passed, whiteKings[index]!);
      else this.blackKingMoves(passed, whiteKings[index]!);
    }
    for (let slot: number = Slot.a; slot >= Slot.b; slot -= 6) {
      if (sideOf(pieceIn(this.material, slot)) === turnOf(pieces)) this.pieceMoves(passed, slot, whiteKings, count);
    }
  }

  private whiteKingMoves(passed: Placement, king: number): void {
    const { known, reaches } = this;
    let notWonLow = 0;
    let notWonHigh = 0;
    let lostLow = 0;
    let lostHigh = 0;
    for (let direction = 0; direction < 8; direction++) {
      if (reach(king, direction) === 0) continue;
      const moved = passed | ((king + STEPS[direction]!) << Slot.whiteKing);
      const image = this.solvedImage(moved);
      const flip = image & 63;
      const at = rowOf(image) * 4;
      const low = at + (flip >> 5);
      notWonLow |= mirror(known[low + NOT_WON]!, flip);
      notWonHigh |= mirror(known[(low ^ 1) + NOT_WON]!, flip);
      lostLow |= mirror(known[low + LOST]!, flip);
      lostHigh |= mirror(known[(low ^ 1) + LOST]!, flip);
    }
    reaches[king * 4 + NOT_WON] = notWonLow;
    reaches[king * 4 + NOT_WON + 1] = notWonHigh;
    reaches[king * 4 + LOST] = lostLow;
    reaches[king * 4 + LOST + 1] = lostHigh;
  }

  private blackKingMoves(passed: Placement, whiteKing: number): void {
    const { known, reaches } = this;
    const at = (rowOf(passed) + whiteKing) * 4;
    for (let set = NOT_WON; set <= LOST; set += 2) {
      const [low, high] = [known[at + set]!, known[at + set + 1]!];
      const [besideLow, besideHigh] = [beside(low), beside(high)];
      const [wideLow, wideHigh] = [besideLow | low, besideHigh | high];
      reaches[whiteKing * 4 + set] = besideLow | (wideLow << 8) | (wideLow >>> 8) | (wideHigh << 24);
      reaches[whiteKing * 4 + set + 1] = besideHigh | (wideHigh << 8) | (wideHigh >>> 8) | (wideLow >>> 24);
    }
  }

  private pieceMoves(passed: Placement, slot: number, whiteKings: Uint8Array, count: number): void {
    const { known, reaches } = this;
    const role = roleOf(pieceIn(this.material, slot));
    const from = squareIn(passed, slot);
    const other = squareOrOffBoard(this.material, passed, Slot.a + Slot.b - slot);
    for (let direction = FIRST_DIRECTION[role]!; direction < LAST_DIRECTION[role]!; direction++) {
      const step = STEPS[direction]!;
      // The squares on which a king does not block the way.
      let clearLow = -1;
      let clearHigh = -1;
      for (let left = reach(from, direction), to = from + step; left > 0 && to !== other; left--, to += step) {
        const first = rowOf(passed + ((to - from) << slot)) * 4;
        for (let index = 0; index < count; index++) {
          const king = whiteKings[index]!;
          if ((((king < 32 ? clearLow : clearHigh) >> king) & 1) === 0) continue;
          const at = king * 4;
          reaches[at]! |= known[first + at]! & clearLow;
          reaches[at + 1]! |= known[first + at + 1]! & clearHigh;
          reaches[at + 2]! |= known[first + at + 2]! & clearLow;
          reaches[at + 3]! |= known[first + at + 3]! & clearHigh;
        }
        if (to < 32) clearLow &= ~(1 << to);
        else clearHigh &= ~(1 << to);
      }
    }
  }
}

/** The squares to the left and right of those in a word. */
function beside(word: number): number {
  return ((word << 1) & 0xfefefefe) | ((word >>> 1) & 0x7f7f7f7f);
}

/** Moves each square of a word to `square ^ flip`. The caller swaps the two words where ranks are flipped. */
function mirror(word: number, flip: number): number {
  let bits = word;
  if (flip & 7) {
    bits = ((bits >>> 1) & 0x55555555) | ((bits & 0x55555555) << 1);
    bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
    bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  }
  return flip & 56 ? (bits >>> 24) | ((bits >>> 8) & 0xff00) | ((bits & 0xff00) << 8) | (bits << 24) : bits;
}
