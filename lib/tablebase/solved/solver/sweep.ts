// Finds all the moves of one piece that lead into a set of positions, for a whole part at once.
//
// A sweep goes along each line of the board and carries with it the positions that the piece can slide back into. That
// takes a few steps for each row, however long the piece's moves are, so it pays when most rows take part.

import { type Man, raysOf } from "../../../chess/men.ts";
import { highOf, type KingSquares, lowOf } from "./bitboards.ts";

const LINE_START = 64;

export class Sweep {
  /** The squares of the piece's lines, one line after the other. The first square of a line has LINE_START added. */
  private readonly squares: Uint8Array;
  /** Each square has six words here: the targets on it, the positions in which it is empty, and the positions found. */
  private readonly board = new Int32Array(64 * 6);

  /** `shift` says where in a row the piece's square lies. */
  constructor(
    man: Man,
    readonly shift: number,
  ) {
    const lines = Array.from({ length: 64 }, (_, from) => raysOf(man, from).map((ray) => [from, ...ray])).flat();
    const tails = new Set(lines.map((line) => line.slice(1).join()));
    const whole = lines.filter((line) => line.length > 1 && !tails.has(line.join()));
    this.squares = Uint8Array.from(whole.flatMap(([first, ...rest]) => [first! + LINE_START, ...rest]));
  }

  /**
   * Works on 64 rows that differ only in the piece's square. The first of them is row `targetRow` of `targets`, and row
   * `foundRow` of `found`. `occupied` has the squares of the other men.
   */
  run(targets: Int32Array, targetRow: number, occupied: KingSquares, found: Int32Array, foundRow: number): void {
    const { squares, board, shift } = this;
    let any = 0;
    for (let square = 0, at = 0; square < 64; square++, at += 6) {
      const word = (targetRow + (square << shift)) << 1;
      const isEmpty = (((square < 32 ? occupied.low : occupied.high) >> square) & 1) - 1;
      board[at] = targets[word]!;
      board[at + 1] = targets[word | 1]!;
      any |= targets[word]! | targets[word | 1]!;
      board[at + 2] = isEmpty & ~lowOf(square);
      board[at + 3] = isEmpty & ~highOf(square);
      board[at + 4] = board[at + 5] = 0;
    }
    if (any === 0) return;
    for (let step = 0, low = 0, high = 0; step < squares.length; step++) {
      const at = (squares[step]! & 63) * 6;
      const goesOn = (squares[step]! >> 6) - 1;
      board[at + 4]! |= low & goesOn;
      board[at + 5]! |= high & goesOn;
      low = (low & goesOn & board[at + 2]!) | board[at]!;
      high = (high & goesOn & board[at + 3]!) | board[at + 1]!;
    }
    for (let square = 0, at = 0; square < 64; square++, at += 6) {
      const word = (foundRow + (square << shift)) << 1;
      found[word]! |= board[at + 4]!;
      found[word | 1]! |= board[at + 5]!;
    }
  }
}
