import type { Game } from "../../lib/chess/game.ts";
import { readMove } from "../../lib/chess/read-move.ts";
import { startAt } from "../../lib/pgn/read.ts";

/** The game that the arguments of `position` describe. Unlike a request's, it may be of any length. */
export function readPosition(argument: string, chess960: boolean): Game {
  const [start = "", moves = ""] = argument.split(/\smoves\b/);
  const game = startAt(start, chess960);
  for (const move of moves.match(/\S+/g) ?? []) game.play(readMove(game.position, move, "moves"));
  return game;
}
