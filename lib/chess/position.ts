/** Facts about a single position that chessops lacks, and the mark that tells Chess960 from standard chess. */
import { type Board, boardEquals } from "chessops/board";
import { Chess, Position } from "chessops/chess";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Color, Role, Square } from "chessops/types";

/** The halfmove clock at which a draw can be claimed. */
export const FIFTY_MOVES = 100;

export const SIDE_NAMES: Record<Color, string> = { white: "White", black: "Black" };

/** chessops records an en passant square after every double step. This gives it only if the capture is legal. */
export function legalEnPassant(position: Chess): Square | undefined {
  return position.epSquare === undefined ? undefined : position.toSetup().epSquare;
}

/** Whether one position repeats the other, as the rules count it. */
export function isSamePosition(a: Chess, b: Chess): boolean {
  if (a === b) return true;
  return (
    a.turn === b.turn &&
    a.board.occupied.equals(b.board.occupied) &&
    boardEquals(a.board, b.board) &&
    a.castles.castlingRights.equals(b.castles.castlingRights) &&
    legalEnPassant(a) === legalEnPassant(b)
  );
}

/** The move's number as it is printed: "12." for White, "12..." for Black. */
export function moveNumber(position: Pick<Chess, "fullmoves" | "turn">): string {
  return `${position.fullmoves}${position.turn === "white" ? "." : "..."}`;
}

export const PIECE_LETTERS: Record<Role, string> = {
  pawn: "P",
  knight: "N",
  bishop: "B",
  rook: "R",
  queen: "Q",
  king: "K",
};

/** The role of the piece on an occupied square. This is much quicker than the `getRole` of chessops. */
export function roleOn(board: Board, square: Square): Role {
  if (board.pawn.has(square)) return "pawn";
  if (board.king.has(square)) return "king";
  if (board.rook.has(square)) return "rook";
  if (board.knight.has(square)) return "knight";
  return board.bishop.has(square) ? "bishop" : "queen";
}

const E_FILE = 4;

/** chessops has one set of rules for both games. This class only marks a position and those that are played from it. */
class Chess960 extends Position {
  constructor(setup?: Setup) {
    super("chess");
    if (setup) this.setupUnchecked(setup);
  }
}

/** The same position as one of Chess960, where castling is written as the king's move onto its rook. */
export function asChess960(setup: Setup): Chess {
  return new Chess960(setup);
}

export function isChess960(position: Chess): boolean {
  return position instanceof Chess960;
}

/** Whether some castling right is one that standard chess cannot have. */
export function hasChess960Rights({ board, castlingRights }: Pick<Setup, "board" | "castlingRights">): boolean {
  if (castlingRights.isEmpty()) return false;
  const corners = SquareSet.corners();
  return [...castlingRights].some((rook) => !corners.has(rook) || !board.king.has((rook & 56) + E_FILE));
}

/** The position of a setup that is known to be legal. */
export function positionOf(setup: Setup): Chess {
  return hasChess960Rights(setup) ? asChess960(setup) : Chess.fromSetup(setup).unwrap();
}
