/**
 * Plays as a strong player would, with moves that the tables prove to keep the result. Replies, hints, better moves
 * and model lines all come from here. It asks local tables only, so it never costs a request to a server.
 *
 *     const line = await naturalLine(game, 6, sources, context); // The next six plies.
 */
import type { Game } from "../chess/game.ts";
import type { Move } from "../chess/moves.ts";
import { analyse } from "./analyse.ts";
import { ignoringMissingTables, type RequestContext } from "./context.ts";
import { losingMove, winningMove } from "./decisive-play.ts";
import { bestDrawingMoves } from "./drawn-play.ts";
import { localOnly } from "./lookup.ts";
import type { RankedMove, Ranking } from "./ranking.ts";
import type { Sources } from "./sources.ts";

/** The natural move in a game's last position, given its ranking. There must be a legal move. */
export async function naturalMove(
  game: Game,
  ranking: Ranking,
  { tablebases }: Sources,
  context: RequestContext,
): Promise<Move> {
  const { move: first } = ranking.moves[0] as RankedMove;
  switch (ranking.exact ? ranking.category : "unknown") {
    case "win":
      return winningMove(game, ranking);
    case "loss":
      return losingMove(game, ranking);
    case "draw":
      return (await bestDrawingMoves(game, ranking, localOnly(tablebases), context))?.moves[0] ?? first;
    default:
      // Where the 50-move rule decides the result, every ply of DTZ counts.
      return first;
  }
}

/**
 * The next plies of natural play by both sides. The game itself is left as it is. The line ends early where the
 * game does, where local tables prove no move, or when the time is up.
 */
export async function naturalLine(
  game: Game,
  plies: number,
  sources: Sources,
  context: RequestContext,
): Promise<Move[]> {
  const local = { tablebases: localOnly(sources.tablebases) };
  const quiet = ignoringMissingTables(context);
  const fork = game.fork();
  const line: Move[] = [];
  while (line.length < plies && fork.status() === "ongoing" && context.timeLeft() > 0) {
    const { ranking, whyUnproven } = await analyse(fork, local, quiet);
    if (!ranking.exact || whyUnproven) break;
    const move = await naturalMove(fork, ranking, local, quiet);
    fork.play(move);
    line.push(move);
  }
  return line;
}
