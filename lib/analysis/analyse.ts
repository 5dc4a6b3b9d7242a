import { legalMoves } from "../chess/moves.ts";
import type { Game } from "../game/game.ts";
import type { Problem } from "../problem.ts";
import { type Budget, OutOfTime } from "./budget.ts";
import { withBestDrawFirst } from "./drawn-play.ts";
import { type EngineOrders, guess } from "./guess.ts";
import { FLEETING, type Lifetime, ONE_DAY } from "./lifetime.ts";
import { lookUp } from "./look-up.ts";
import { type Ranking, rankMoves } from "./ranking.ts";
import { allowForRepetition, type Doubt } from "./repetition.ts";
import { withSanestFirst } from "./sane-play.ts";
import type { Evaluation, Sources } from "./sources.ts";
import type { Source } from "./tablebase.ts";

export interface Question {
  /** The position to analyse. By default the game's last, and only that one can go to the engine. */
  readonly ply?: number;
  /** Without these, nothing is guessed. */
  readonly engine?: EngineOrders | undefined;
}

export interface Analysis {
  /** Its first move is the one to play, if it is `exact` or there is an `evaluation`. */
  readonly ranking: Ranking;
  readonly source: Source;
  /** The engine's score, where it chose. */
  readonly evaluation?: Evaluation;
  /** Why some moves have no verdict. */
  readonly obstacle: Problem | undefined;
  /** Why a repetition may yet spoil some wins or losses. */
  readonly doubt: Doubt | undefined;
  readonly lifetime: Lifetime;
}

/** The one way to an answer: the tablebases in turn, then the game's clock and history, and last the engine. */
export async function analyse(
  game: Game,
  sources: Sources,
  budget: Budget,
  question: Question = {},
): Promise<Analysis> {
  const { ply = game.moves.length, engine: orders } = question;
  const { tablebases, engine } = sources;
  const position = game.positionAt(ply);
  const moves = legalMoves(position);
  const found = await lookUp(position, moves, tablebases, budget);

  const repeated = game.repeatedBy(ply);
  const { facts, doubt } =
    repeated.length > 0
      ? await allowForRepetition({ position, moves, facts: found.facts, repeated }, tablebases, budget)
      : { facts: found.facts, doubt: undefined };
  const ranked = rankMoves(moves, facts, position.halfmoves);
  const ranking =
    ranked.category === "draw"
      ? withBestDrawFirst(ranked, position, moves, found, budget)
      : withSanestFirst(ranked, position);

  const obstacle = ranking.complete ? undefined : found.obstacle;
  if (obstacle) budget.observer.missed?.(position);
  const proven = { ranking, source: found.source, obstacle, doubt, lifetime: obstacle || doubt ? FLEETING : ONE_DAY };
  if (ranking.exact || !orders || !engine) return proven;

  if (orders.canWait && obstacle instanceof OutOfTime) return proven;
  if (orders.canWait && budget.timeLeft() < (budget.thinkMs ?? engine.thinkMs)) {
    return { ...proven, obstacle: new OutOfTime("the engine") };
  }
  return { ...proven, source: "engine", ...(await guess(game, ranking, orders, engine, budget)) };
}
