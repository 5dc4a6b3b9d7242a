/** Finds the part of a game that tablebases can grade. The page sends only this part to the service. */
import type { Board } from "chessops/board";
import { MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { Game } from "../../chess/game.ts";

/** The ply of the first move that was made with so few pieces or, without such a move, the number of plies. */
export function firstEndingPly(game: Game, mostPieces = MOST_SYZYGY_PIECES): number {
  let ply = game.moves.length;
  while (ply > 0 && game.positionAt(ply - 1).board.occupied.size() <= mostPieces) ply--;
  return ply;
}

/**
 * The ending as a game of its own, or nothing if no move was made in it. It starts at the game's start or after a
 * capture, so no earlier position matters for a repetition.
 */
export function gameEnding(game: Game, mostPieces = MOST_SYZYGY_PIECES): Game | undefined {
  const first = firstEndingPly(game, mostPieces);
  if (first === game.moves.length) return undefined;
  const ending = new Game(game.positionAt(first));
  for (const move of game.moves.slice(first)) ending.play(move);
  return ending;
}

/** Whether a capture or a promotion lies between two boards of one game. */
export function materialChanged(earlier: Board, later: Board): boolean {
  return earlier.occupied.size() !== later.occupied.size() || earlier.pawn.size() !== later.pawn.size();
}
