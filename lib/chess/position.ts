import { boardEquals } from "chessops/board";
import type { Chess } from "chessops/chess";
import type { Color, Square } from "chessops/types";

/** The halfmove clock at which a draw can be claimed. */
export const FIFTY_MOVES = 100;

export const SIDE_NAMES: Record<Color, string> = { white: "White", black: "Black" };

/** A position remembers every double step. Only one that can be captured sets it apart from other positions. */
export function legalEnPassant(position: Chess): Square | undefined {
  return position.epSquare === undefined ? undefined : position.toSetup().epSquare;
}

/** Whether one position repeats the other, as the rules count it. */
export function isSamePosition(a: Chess, b: Chess): boolean {
  return (
    a.turn === b.turn &&
    a.board.occupied.equals(b.board.occupied) &&
    boardEquals(a.board, b.board) &&
    a.castles.castlingRights.equals(b.castles.castlingRights) &&
    legalEnPassant(a) === legalEnPassant(b)
  );
}

/** The move's number as it is printed: "12." for White, "12..." for Black. */
export function moveNumber(position: Chess): string {
  return `${position.fullmoves}${position.turn === "white" ? "." : "..."}`;
}
