import { setTimeout as sleep } from "node:timers/promises";
import { type Analysis, analyse } from "../../analysis/analyse.ts";
import type { RequestContext } from "../../analysis/context.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import type { Problem } from "../../problem.ts";

/** Refusals in a row after which a source counts as down. One pause that it asks for is one refusal. */
const MOST_REFUSALS = 6;
const REST_MS = 60_000;

export type Analyser = (game: Game, ply: number) => Promise<Analysis>;

/** Analyses at the sources' pace, and waits as long as they ask. While the server is down, it goes on without. */
export function patientAnalyser(
  sources: Sources,
  context: RequestContext,
  onWait?: (cause: Problem) => void,
): Analyser {
  const withoutServer = { tablebases: sources.tablebases.filter(({ source }) => source !== "upstream") };
  let outage: { cause: Problem; until: number } | undefined;

  return async (game, ply) => {
    if (outage && Date.now() < outage.until) {
      const analysis = await analyse(game, withoutServer, context, { ply });
      return analysis.problem ? { ...analysis, problem: outage.cause } : analysis;
    }
    for (let refusals = 1; ; refusals++) {
      const analysis = await analyse(game, sources, context, { ply });
      context.signal?.throwIfAborted();
      const { problem, source } = analysis;
      if (problem?.retryAfter === undefined) {
        if (source === "upstream") outage = undefined;
        return analysis;
      }
      if (outage || refusals === MOST_REFUSALS) {
        outage = { cause: problem, until: Date.now() + REST_MS };
        return analysis;
      }
      onWait?.(problem);
      await sleep(problem.retryAfter * 1000, undefined, { signal: context.signal });
    }
  };
}
