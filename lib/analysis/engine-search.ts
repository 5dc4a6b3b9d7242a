import type { Game } from "../chess/game.ts";
import { illegalPosition, impossibleCheck } from "../chess/legality.ts";
import { CATEGORIES, RESULT_RANGE } from "./category.ts";
import type { RequestContext } from "./context.ts";
import type { RankedMove, Ranking } from "./ranking.ts";
import type { Engine, Evaluation, SearchControls } from "./sources.ts";

export interface EngineOptions extends SearchControls {
  readonly level: number;
  /** Whether to order the moves that are not played as well. */
  readonly rankAll: boolean;
  /** Whether the caller would rather ask again than have a guess for want of time. */
  readonly canWait?: boolean;
}

/** Has the engine choose where the tables prove too little. It may not pick a move that they refute. */
export async function searchWithEngine(
  game: Game,
  ranking: Ranking,
  orders: EngineOptions,
  engine: Engine,
  context: RequestContext,
): Promise<{ ranking: Ranking; evaluation: Evaluation }> {
  const unreachable = impossibleCheck(game.position);
  if (unreachable.length > 0) throw illegalPosition(unreachable);
  const candidates = ranking.moves.filter(({ category }) => RESULT_RANGE[category][1] >= 0).map(({ move }) => move.uci);
  const { order, evaluation } = await engine.search({ ...orders, game, candidates }, context);
  const place = ({ move }: RankedMove) => (order.includes(move.uci) ? order.indexOf(move.uci) : order.length);
  // The choice leads even where it is a known draw: a side that stands worse wants the repetition.
  const tier = (entry: RankedMove) => (place(entry) === 0 ? -1 : CATEGORIES.indexOf(entry.category));
  const byEngine = (a: RankedMove, b: RankedMove) => (a.category === "unknown" ? place(a) - place(b) : 0);
  const moves = ranking.moves.toSorted((a, b) => tier(a) - tier(b) || byEngine(a, b));
  return { ranking: { ...ranking, category: "unknown", value: undefined, moves }, evaluation };
}
