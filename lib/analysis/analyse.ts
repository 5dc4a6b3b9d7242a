// Analyses one position of a game. It asks the tablebases, corrects their values for repetitions, and ranks the moves
// at the game's halfmove clock. Where that proves no best move, the engine may choose one.

import type { Game } from "../chess/game.ts";
import { legalMoves } from "../chess/moves.ts";
import type { Problem } from "../problem.ts";
import { OutOfTime, type RequestContext } from "./context.ts";
import { withMostMaterialFirst } from "./decisive-play.ts";
import { withBestDrawFirst } from "./drawn-play.ts";
import type { UnprovenReason } from "./drawn-positions.ts";
import { type EngineOptions, searchWithEngine } from "./engine-search.ts";
import { type Lifetime, NO_STORE, ONE_DAY } from "./lifetime.ts";
import { lookUp } from "./lookup.ts";
import { type Ranking, rankMoves } from "./ranking.ts";
import { allowForRepetition } from "./repetition.ts";
import type { Evaluation, Sources } from "./sources.ts";
import type { SourceName } from "./tablebase.ts";

export interface AnalysisOptions {
  /** The ply of the position to analyse. The default is the game's last, and only that one can go to the engine. */
  readonly ply?: number;
  /** Without these options the engine is never asked. */
  readonly engine?: EngineOptions | undefined;
}

export interface Analysis {
  /** Its first move is the one to play, if it is `exact` or there is an `evaluation`. */
  readonly ranking: Ranking;
  readonly source: SourceName;
  /** The engine's score, where it chose. */
  readonly evaluation?: Evaluation;
  /** Why some moves have no verdict. */
  readonly problem: Problem | undefined;
  /** Why it is not proven that no repetition spoils a win or loss. */
  readonly whyUnproven: UnprovenReason | undefined;
  readonly lifetime: Lifetime;
}

export async function analyse(
  game: Game,
  sources: Sources,
  context: RequestContext,
  options: AnalysisOptions = {},
): Promise<Analysis> {
  const { ply = game.moves.length, engine: engineOptions } = options;
  const { tablebases, engine } = sources;
  const position = game.positionAt(ply);
  const moves = legalMoves(position);
  const found = await lookUp(position, moves, tablebases, context);

  const repeated = game.repeatedBy(ply);
  const { probed, whyUnproven } =
    repeated.length > 0
      ? await allowForRepetition(
          { position, moves, probed: found.probed, repeated, played: game.moves[ply] },
          tablebases,
          context,
        )
      : { probed: found.probed, whyUnproven: undefined };
  const ranked = rankMoves(moves, probed, position.halfmoves);
  const ranking =
    ranked.category === "draw"
      ? withBestDrawFirst(ranked, position, moves, found, context)
      : withMostMaterialFirst(ranked, position);

  const problem = ranking.complete ? undefined : found.problem;
  if (problem) context.observer.missed?.(position);
  const proven = {
    ranking,
    source: found.source,
    problem,
    whyUnproven,
    lifetime: problem || whyUnproven ? NO_STORE : ONE_DAY,
  };
  if (ranking.exact || !engineOptions || !engine) return proven;

  if (engineOptions.canWait && problem instanceof OutOfTime) return proven;
  if (engineOptions.canWait && context.timeLeft() < (context.thinkMs ?? engine.thinkMs)) {
    return { ...proven, problem: new OutOfTime("the engine") };
  }
  return { ...proven, source: "engine", ...(await searchWithEngine(game, ranking, engineOptions, engine, context)) };
}
