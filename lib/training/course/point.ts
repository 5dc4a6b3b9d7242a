/** Says when a lesson's point is made, so that the player need not play on to mate. The page uses this too. */
import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import { capturesIn } from "../../analysis/tactics.ts";
import type { Game } from "../../chess/game.ts";
import type { Goal } from "../exercise/task.ts";

export const WINNING_POINTS = ["mate", "promotion", "capture"] as const;

export type Point = { kind: (typeof WINNING_POINTS)[number] } | { kind: "hold"; moves: number };

export function goalOf({ kind }: Point): Goal {
  return kind === "hold" ? "draw" : "win";
}

/** The player is the side that starts the game. The caller must know that no move has spoilt the goal. */
export function isPointMade(point: Point, game: Game): boolean {
  if (game.status() !== "ongoing") return true;
  if (point.kind === "hold") return game.moves.length >= 2 * point.moves - 1;
  if (point.kind === "mate") return false;

  const { start, position, moves } = game;
  const isOpponentToMove = position.turn !== start.turn;
  if (isOpponentToMove && capturesIn(position).length > 0) return false;
  const isKingBare = position.board[opposite(start.turn)].size() === 1;
  if (point.kind === "capture") return isKingBare;
  const piecesIn = ({ board }: Chess) => board[start.turn].diff(board.pawn).diff(board.king).size();
  // An opponent that gives up its last piece for the pawn has lost as surely as one that lets it promote.
  const hasWonLastPiece =
    isKingBare && moves.some(({ captured }, ply) => ply % 2 === 0 && captured && captured !== "pawn");
  return piecesIn(position) > (hasWonLastPiece ? 0 : piecesIn(start));
}

/** The point as an instruction to the player. */
export function describePoint(point: Point): string {
  switch (point.kind) {
    case "mate":
      return "Give mate.";
    case "promotion":
      return "Promote a pawn safely.";
    case "capture":
      return "Capture your opponent's last piece or pawn.";
    case "hold":
      return `Hold the draw for ${point.moves} moves.`;
  }
}
