/** Says when a lesson's point is made, so that the player need not play on to mate. The page uses this too. */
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
  const own = moves.filter((_, ply) => ply % 2 === 0);
  const isKingBare = position.board[opposite(start.turn)].size() === 1;
  if (point.kind === "capture") return isKingBare;
  const hasPiece = position.board[start.turn].diff(position.board.pawn).moreThanOne();
  const hasWonLastPiece = isKingBare && own.some(({ captured }) => captured && captured !== "pawn");
  return hasPiece && (hasWonLastPiece || own.some(({ promotion }) => promotion));
}

/** The point as an instruction to the player. */
export function describePoint(point: Point): string {
  switch (point.kind) {
    case "mate":
      return "Give mate.";
    case "promotion":
      return "Promote a pawn safely.";
    case "capture":
      return "Leave the other king on its own.";
    case "hold":
      return `Hold the draw for ${point.moves} moves.`;
  }
}
