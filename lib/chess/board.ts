import { Board } from "chessops/board";
import { SquareSet } from "chessops/squareSet";
import type { Role, Square } from "chessops/types";

export const CAPITALS: Record<Role, string> = { pawn: "P", knight: "N", bishop: "B", rook: "R", queen: "Q", king: "K" };

// chessops has these two as well, but its own take as long as all the rest of drawing a board.

/** For a square that has a piece. */
export function roleOn(board: Board, square: Square): Role {
  if (board.pawn.has(square)) return "pawn";
  if (board.king.has(square)) return "king";
  if (board.rook.has(square)) return "rook";
  if (board.knight.has(square)) return "knight";
  return board.bishop.has(square) ? "bishop" : "queen";
}

const LETTERS = "PNBRQKpnbrqk";
const KIND_BY_CODE = Int8Array.from({ length: 128 }, (_, code) => LETTERS.indexOf(String.fromCharCode(code)));
const [SLASH, ZERO] = [47, 48];

/** Two words for each role, and then for each colour. */
const words = new Int32Array(16);
const setAt = (index: number): SquareSet => new SquareSet(words[index * 2] as number, words[index * 2 + 1] as number);

/** The first field of a FEN, if it is well-formed. */
export function parseBoard(placement: string): Board | undefined {
  words.fill(0);
  let rank = 7;
  let file = 0;
  for (let at = 0; at < placement.length; at++) {
    const code = placement.charCodeAt(at);
    const kind = KIND_BY_CODE[code] ?? -1;
    if (kind >= 0) {
      const square = rank * 8 + file++;
      (words[(kind % 6) * 2 + (square >> 5)] as number) |= 1 << square;
      (words[(kind < 6 ? 12 : 14) + (square >> 5)] as number) |= 1 << square;
    } else if (code > ZERO && code <= ZERO + 8) file += code - ZERO;
    else if (code === SLASH && file === 8 && rank-- > 0) file = 0;
    else return undefined;
  }
  if (rank !== 0 || file !== 8) return undefined;
  const board = Board.empty();
  board.pawn = setAt(0);
  board.knight = setAt(1);
  board.bishop = setAt(2);
  board.rook = setAt(3);
  board.queen = setAt(4);
  board.king = setAt(5);
  board.white = setAt(6);
  board.black = setAt(7);
  board.occupied = board.white.union(board.black);
  return board;
}
