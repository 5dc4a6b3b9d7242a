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
import type { Source } from "./tablebase.ts";

export interface Question {
  /** The position to analyse. By default the game's last, and only that one can go to the engine. */
  readonly ply?: number;
  /** Without these, nothing is guessed. */
  readonly engine?: EngineOptions | undefined;
}

export interface Analysis {
  /** Its first move is the one to play, if it is `exact` or there is an `evaluation`. */
  readonly ranking: Ranking;
  readonly source: Source;
  /** The engine's score, where it chose. */
  readonly evaluation?: Evaluation;
  /** Why some moves have no verdict. */
  readonly problem: Problem | undefined;
  /** Why a repetition may yet spoil some wins or losses. */
  readonly unproven: UnprovenReason | undefined;
  readonly lifetime: Lifetime;
}

/** The one way to an answer: the tablebases in turn, then the game's clock and history, and last the engine. */
export async function analyse(
  game: Game,
  sources: Sources,
  context: RequestContext,
  question: Question = {},
): Promise<Analysis> {
  const { ply = game.moves.length, engine: orders } = question;
  const { tablebases, engine } = sources;
  const position = game.positionAt(ply);
  const moves = legalMoves(position);
  const found = await lookUp(position, moves, tablebases, context);

  const repeated = game.repeatedBy(ply);
  const { probed, unproven } =
    repeated.length > 0
      ? await allowForRepetition({ position, moves, probed: found.probed, repeated }, tablebases, context)
      : { probed: found.probed, unproven: undefined };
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
    unproven,
    lifetime: problem || unproven ? NO_STORE : ONE_DAY,
  };
  if (ranking.exact || !orders || !engine) return proven;

  if (orders.canWait && problem instanceof OutOfTime) return proven;
  if (orders.canWait && context.timeLeft() < (context.thinkMs ?? engine.thinkMs)) {
    return { ...proven, problem: new OutOfTime("the engine") };
  }
  return { ...proven, source: "engine", ...(await searchWithEngine(game, ranking, orders, engine, context)) };
}
