import type { Board } from "chessops/board";
import type { Color, Square } from "chessops/types";
import { opposite, squareFile, squareRank } from "chessops/util";

// Where the pieces belong in a drawn ending, by the rules of thumb in the books. `attacker` is the side that presses.

/** How many ranks the attacker's pawns have come. */
export function pawnAdvance(board: Board, attacker: Color): number {
  return [...board.pieces(attacker, "pawn")].reduce((sum, pawn) => sum + rankFor(attacker, pawn), 0);
}

/** How far the attacker's king is from leading its best pawn or, with no pawn, from what it hunts. */
export function attackerLag(board: Board, attacker: Color, king = board.kingOf(attacker) as Square): number {
  const pawn = leadingPawn(board, attacker);
  if (pawn !== undefined) return distance(king, ahead(attacker, pawn, 2));
  const defender = opposite(attacker);
  return distance(king, leadingPawn(board, defender) ?? (board.kingOf(defender) as Square));
}

/** How far the defender's king is from the path of the best pawn, from its own pawn, or else from the centre. */
export function defenderLag(board: Board, attacker: Color): number {
  const defender = opposite(attacker);
  const king = board.kingOf(defender) as Square;
  const pawn = leadingPawn(board, attacker);
  if (pawn !== undefined) return Math.min(...[1, 2, 3].map((ranks) => distance(king, ahead(attacker, pawn, ranks))));
  const own = leadingPawn(board, defender);
  return own === undefined ? Math.hypot(squareFile(king) - 3.5, squareRank(king) - 3.5) : distance(king, own);
}

/** Rooks, queens and bishops defend best from afar, and a knight beside its king. */
export function defenderRoom(board: Board, attacker: Color): number {
  const defender = opposite(attacker);
  const [own, enemy] = [board.kingOf(defender) as Square, board.kingOf(attacker) as Square];
  const pieces = [...board[defender].diff(board.king).diff(board.pawn)];
  return pieces.reduce((sum, at) => sum + (board.knight.has(at) ? -distance(at, own) : distance(at, enemy)), 0);
}

function leadingPawn(board: Board, color: Color): Square | undefined {
  const pawns = board.pieces(color, "pawn");
  return color === "white" ? pawns.last() : pawns.first();
}

/** The square so many ranks before a pawn, or its last. */
function ahead(color: Color, pawn: Square, ranks: number): Square {
  return pawn + (color === "white" ? 8 : -8) * Math.min(ranks, 7 - rankFor(color, pawn));
}

function rankFor(color: Color, square: Square): number {
  return color === "white" ? squareRank(square) : 7 - squareRank(square);
}

function distance(a: Square, b: Square): number {
  return Math.hypot(squareFile(a) - squareFile(b), squareRank(a) - squareRank(b));
}
