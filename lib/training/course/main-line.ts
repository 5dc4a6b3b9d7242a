/** Reads a lesson's main line, and lets the opponent follow it. */
import type { Ranking } from "../../analysis/ranking.ts";
import type { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import { isSamePosition } from "../../chess/position.ts";
import { readGame } from "../../pgn/read-game.ts";
import type { Lesson } from "./lesson.ts";

/** The line as a game, and the comment on each of its moves. */
export function readLine({ fen, line }: Pick<Lesson, "fen" | "line">): {
  game: Game;
  comments: (string | undefined)[];
} {
  const entries = [...line.matchAll(/([^\s{]+)(?:\s*\{([^}]*)\})?/g)];
  const { game } = readGame({ fen, moves: entries.map(([, san]) => san as string) });
  return { game, comments: entries.map(([, , comment]) => comment) };
}

/**
 * The line's next move, if the game stands in one of its positions by any order of moves. A move that would give a
 * result away is not followed. Nor is a position that has stood before, as the line has been tried there already.
 */
export function lineMove(game: Game, line: Game, ranking: Ranking): Move | undefined {
  if (!ranking.exact || game.visitsTo(game.position) > 1) return undefined;
  const next = line.moves.find((_, ply) => isSamePosition(line.positionAt(ply), game.position));
  return ranking.moves.find(({ move, category }) => move.uci === next?.uci && category === ranking.category)?.move;
}
