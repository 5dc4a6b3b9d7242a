// Lets the engine choose a move where the tablebases prove too little, and merges its choice into the ranking.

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
  /** Whether the caller would rather ask again than get the engine's move because the time ran out. */
  readonly canWait?: boolean;
}

/** The engine may choose any move that the tables do not prove to lose. */
export async function searchWithEngine(
  game: Game,
  ranking: Ranking,
  options: EngineOptions,
  engine: Engine,
  context: RequestContext,
): Promise<{ ranking: Ranking; evaluation: Evaluation }> {
  const unreachable = impossibleCheck(game.position);
  if (unreachable.length > 0) throw illegalPosition(unreachable);
  const candidates = ranking.moves.filter(({ category }) => RESULT_RANGE[category][1] >= 0).map(({ move }) => move.uci);
  const { order, evaluation } = await engine.search({ ...options, game, candidates }, context);
  const place = ({ move }: RankedMove) => (order.includes(move.uci) ? order.indexOf(move.uci) : order.length);
  // The engine's move comes first even if it is a known draw, because a side that stands worse wants that draw.
  const tier = (entry: RankedMove) => (place(entry) === 0 ? -1 : CATEGORIES.indexOf(entry.category));
  const byEngine = (a: RankedMove, b: RankedMove) => (a.category === "unknown" ? place(a) - place(b) : 0);
  const moves = ranking.moves.toSorted((a, b) => tier(a) - tier(b) || byEngine(a, b));
  return { ranking: { ...ranking, category: "unknown", value: undefined, moves }, evaluation };
}
