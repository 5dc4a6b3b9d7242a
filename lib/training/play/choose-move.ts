/** Chooses Lucena's move in a game. It is the natural move, unless the engine may help where the tables cannot. */
import type { Analysis } from "../../analysis/analyse.ts";
import type { RequestContext } from "../../analysis/context.ts";
import { needsUnknownMove } from "../../analysis/decisive-play.ts";
import { bestDrawingMoves } from "../../analysis/drawn-play.ts";
import { type Lifetime, NO_STORE, ONE_DAY } from "../../analysis/lifetime.ts";
import { localOnly } from "../../analysis/lookup.ts";
import { naturalMove } from "../../analysis/natural-play.ts";
import { type Sources, STRONGEST_LEVEL } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import { impossibleCheck } from "../../chess/legality.ts";
import type { Move } from "../../chess/moves.ts";
import { Problem } from "../../problem.ts";

export interface EngineHelp {
  readonly level: number;
  /** Whether it chooses among drawing moves that the tables cannot tell apart. True by default. */
  readonly press?: boolean | undefined;
  /** Whether every move must be proven. If not, it finds a winning move whose table is missing. */
  readonly exact?: boolean | undefined;
}

export interface Choice {
  readonly move: Move;
  /** Set if no table proves that the move keeps the result. */
  readonly guessed?: true;
  readonly lifetime: Lifetime;
}

export async function chooseMove(
  game: Game,
  { ranking }: Analysis,
  sources: Sources,
  context: RequestContext,
  { level, press = true, exact = false }: EngineHelp,
): Promise<Choice> {
  if (!exact && needsUnknownMove(ranking)) {
    const unknown = ranking.moves.filter(({ category }) => category === "unknown").map(({ move }) => move);
    const move = await askEngine(game, unknown, STRONGEST_LEVEL, sources, context);
    if (move) return { move, guessed: true, lifetime: NO_STORE };
  }
  if (press && ranking.exact && ranking.category === "draw") {
    const drawing = await bestDrawingMoves(game, ranking, localOnly(sources.tablebases), context);
    const isOpen = drawing && drawing.moves.length > 1 && !drawing.decidedByTables;
    const move = (isOpen && (await askEngine(game, drawing.moves, level, sources, context))) || drawing?.moves[0];
    if (move) return { move, lifetime: NO_STORE };
  }
  const move = await naturalMove(game, ranking, sources, context);
  // With more time, the choice among drawing moves could have been another.
  return { move, lifetime: ranking.category === "draw" && context.timeLeft() <= 0 ? NO_STORE : ONE_DAY };
}

/** Returns undefined where the engine cannot help, as the tables' own choice will do then. */
async function askEngine(
  game: Game,
  moves: readonly Move[],
  level: number,
  { engine }: Sources,
  context: RequestContext,
): Promise<Move | undefined> {
  if (!engine || impossibleCheck(game.position).length > 0) return undefined;
  if (context.timeLeft() < (context.thinkMs ?? engine.thinkMs)) return undefined;
  try {
    const candidates = moves.map(({ uci }) => uci);
    const { order } = await engine.search({ game, candidates, level, rankAll: false }, context);
    return moves.find(({ uci }) => uci === order[0]);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return undefined;
  }
}
