/** Plays Lucena's moves in a game, until it has played as many as were asked for or has to stop. */
import { type Analysis, analyse } from "../../analysis/analyse.ts";
import { isDrawn } from "../../analysis/category.ts";
import { OutOfTime, type RequestContext, whyLate } from "../../analysis/context.ts";
import { type Lifetime, NO_STORE, ONE_DAY, shorter } from "../../analysis/lifetime.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import { LIMITS } from "../../limits.ts";
import { Problem } from "../../problem.ts";
import { lineMove } from "../course/main-line.ts";
import { type Choice, chooseMove } from "./choose-move.ts";
import { followMainline, needsMainline } from "./follow-mainline.ts";

export const STOP_REASONS = [
  "plies",
  "game-over",
  "drawn",
  "time",
  "no-exact-answer",
  "engine-unavailable",
  "over-budget",
] as const;
export type StopReason = (typeof STOP_REASONS)[number];

export interface PlayOptions {
  plies: number | "all";
  exact: boolean;
  level: number;
  press: boolean;
  /** A line to follow while the game stands in one of its positions. */
  line?: Game | undefined;
}

export interface Continuation {
  stopped: StopReason;
  /** The plies at which the engine moved. */
  guessed: Set<number>;
  lifetime: Lifetime;
}

/** Adds the service's moves to a game. The first is always tried, so that a caller who asks again always gets further. */
export async function continueGame(
  game: Game,
  { plies, exact, level, press, line }: PlayOptions,
  sources: Sources,
  context: RequestContext,
): Promise<Continuation> {
  const firstPly = game.moves.length;
  const guessed = new Set<number>();
  let lifetime = ONE_DAY;
  let mayAskForMainline = plies === "all" && !line;
  const finish = (stopped: StopReason): Continuation => ({ stopped, guessed, lifetime });
  const interrupt = (stopped: StopReason): Continuation => ({ stopped, guessed, lifetime: NO_STORE });

  for (;;) {
    const played = game.moves.length - firstPly;
    if (game.status() !== "ongoing") return finish("game-over");
    if (played === plies || game.moves.length >= LIMITS.plies) return finish("plies");
    if (played > 0 && context.timeLeft() <= 0) return interrupt(whyLate(context));

    if (mayAskForMainline && (await needsMainline(game, sources, context))) {
      mayAskForMainline = false;
      if ((await followMainline(game, sources, context)) === "drawn") return finish("drawn");
      continue;
    }

    let analysis: Analysis;
    try {
      const engine = exact ? undefined : { level, rankAll: false, canWait: played > 0 };
      analysis = await analyse(game, sources, context, { engine });
    } catch (error) {
      const code = error instanceof Problem ? error.code : undefined;
      if (played > 0 && (code === "engine-unavailable" || code === "over-budget")) return interrupt(code);
      throw error;
    }
    const { ranking, source, problem, whyUnproven } = analysis;
    lifetime = shorter(lifetime, analysis.lifetime);
    const decided = ranking.exact || source === "engine";
    // If only the lack of time keeps a move from being proven, the next request can prove it.
    const cutShort = decided
      ? whyUnproven && whyUnproven !== "not-covered" && ranking.category !== "win"
      : problem instanceof OutOfTime;
    if (played > 0 && cutShort) return interrupt(whyLate(context));
    if (!decided) return interrupt(problem?.code === "over-budget" ? problem.code : "no-exact-answer");
    const followed = line && lineMove(game, line, ranking);
    if (plies === "all" && !followed && isDrawn(ranking.category)) return finish("drawn");
    const choice: Choice = followed
      ? { move: followed, lifetime: ONE_DAY }
      : await chooseMove(game, analysis, sources, context, { level, press, exact });
    if (source === "engine" || choice.guessed) guessed.add(game.moves.length);
    context.observer.record(choice.guessed ? "engine" : source, 1);
    lifetime = shorter(lifetime, choice.lifetime);
    game.play(choice.move);
  }
}
