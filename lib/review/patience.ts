import { setTimeout as sleep } from "node:timers/promises";
import { type Analysis, analyse } from "../analysis/analyse.ts";
import type { Budget } from "../analysis/budget.ts";
import type { Sources } from "../analysis/sources.ts";
import type { Game } from "../game/game.ts";
import type { Problem } from "../problem.ts";

/** Refusals in a row after which a source counts as down. One pause that it asks for is one refusal. */
const MOST_REFUSALS = 6;
const REST_MS = 60_000;

export type Analyser = (game: Game, ply: number) => Promise<Analysis>;

/** Analyses at the sources' pace, and waits as long as they ask. While the server is down, it goes on without. */
export function patientAnalyser(sources: Sources, budget: Budget, onWait?: (cause: Problem) => void): Analyser {
  const withoutServer = { tablebases: sources.tablebases.filter(({ source }) => source !== "upstream") };
  let outage: { cause: Problem; until: number } | undefined;

  return async (game, ply) => {
    if (outage && Date.now() < outage.until) {
      const analysis = await analyse(game, withoutServer, budget, { ply });
      return analysis.obstacle ? { ...analysis, obstacle: outage.cause } : analysis;
    }
    for (let refusals = 1; ; refusals++) {
      const analysis = await analyse(game, sources, budget, { ply });
      budget.signal?.throwIfAborted();
      const { obstacle, source } = analysis;
      if (obstacle?.retryAfter === undefined) {
        if (source === "upstream") outage = undefined;
        return analysis;
      }
      if (outage || refusals === MOST_REFUSALS) {
        outage = { cause: obstacle, until: Date.now() + REST_MS };
        return analysis;
      }
      onWait?.(obstacle);
      await sleep(obstacle.retryAfter * 1000, undefined, { signal: budget.signal });
    }
  };
}
