/**
 * Where the pieces belong, by the rules of thumb in endgame books. These scores only choose among moves that the
 * tables rate alike. The attacker is the side that plays for a win, and distances are in squares.
 */
import type { Board } from "chessops/board";
import type { Color, Square } from "chessops/types";
import { opposite, squareFile, squareRank } from "chessops/util";

/** Higher when the attacker's pawns are far advanced, its king leads them, and the defender's king is far away. */
export function attackScore(board: Board, attacker: Color): number {
  const advance = [...board.pieces(attacker, "pawn")].reduce((sum, pawn) => sum + relativeRank(attacker, pawn), 0);
  return 0.6 * advance - attackingKingDistance(board, attacker) + defendingKingDistance(board, attacker) / 2;
}

/** Higher when the defender's king is where it belongs. Its knights belong beside it, and other pieces far off. */
export function defenceScore(board: Board, attacker: Color): number {
  const defender = opposite(attacker);
  const [own, enemy] = [board.kingOf(defender) as Square, board.kingOf(attacker) as Square];
  const pieces = [...board[defender].diff(board.king).diff(board.pawn)];
  const room = pieces.reduce((sum, at) => sum + (board.knight.has(at) ? -distance(at, own) : distance(at, enemy)), 0);
  return room / 10 - 2 * defendingKingDistance(board, attacker);
}

/** The attacker's king belongs two ranks before its best pawn. Without one, it goes for a pawn or the other king. */
export function attackingKingDistance(board: Board, attacker: Color, king = board.kingOf(attacker) as Square): number {
  const pawn = leadingPawn(board, attacker);
  if (pawn !== undefined) return distance(king, ahead(attacker, pawn, 2));
  const defender = opposite(attacker);
  return distance(king, leadingPawn(board, defender) ?? (board.kingOf(defender) as Square));
}

/** The defender's king belongs in the path of the attacker's best pawn, or else by its own, or else in the centre. */
function defendingKingDistance(board: Board, attacker: Color): number {
  const defender = opposite(attacker);
  const king = board.kingOf(defender) as Square;
  const pawn = leadingPawn(board, attacker);
  if (pawn !== undefined) return Math.min(...[1, 2, 3].map((ranks) => distance(king, ahead(attacker, pawn, ranks))));
  const own = leadingPawn(board, defender);
  return own === undefined ? Math.hypot(squareFile(king) - 3.5, squareRank(king) - 3.5) : distance(king, own);
}

function leadingPawn(board: Board, color: Color): Square | undefined {
  const pawns = board.pieces(color, "pawn");
  return color === "white" ? pawns.last() : pawns.first();
}

/** The square so many ranks before a pawn, or its promotion square if that is nearer. */
function ahead(color: Color, pawn: Square, ranks: number): Square {
  return pawn + (color === "white" ? 8 : -8) * Math.min(ranks, 7 - relativeRank(color, pawn));
}

/** The rank as one side counts it, from 0 at its own end of the board. */
export function relativeRank(color: Color, square: Square): number {
  return color === "white" ? squareRank(square) : 7 - squareRank(square);
}

function distance(a: Square, b: Square): number {
  return Math.hypot(squareFile(a) - squareFile(b), squareRank(a) - squareRank(b));
}

export const filesApart = (a: Square, b: Square): number => Math.abs(squareFile(a) - squareFile(b));
export const ranksApart = (a: Square, b: Square): number => Math.abs(squareRank(a) - squareRank(b));
export const kingSteps = (a: Square, b: Square): number => Math.max(filesApart(a, b), ranksApart(a, b));
