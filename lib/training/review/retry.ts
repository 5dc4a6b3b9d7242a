/** Analyses positions at the pace that the tablebase server allows, and goes on without the server while it is down. */
import { setTimeout as sleep } from "node:timers/promises";
import { handleWhenResult, retry } from "cockatiel";
import { type Analysis, analyse } from "../../analysis/analyse.ts";
import type { RequestContext } from "../../analysis/context.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import type { Problem } from "../../problem.ts";

/** After this many retries in a row, the server counts as down. */
const RETRIES = 5;
/** How long a server that is down is left alone. */
const OUTAGE_MS = 60_000;

export type Analyser = (game: Game, ply: number) => Promise<Analysis>;

const wasRefused = (analysis: unknown): boolean => (analysis as Analysis).problem?.retryAfter !== undefined;

export function retryingAnalyser(
  sources: Sources,
  context: RequestContext,
  onWait?: (cause: Problem) => void,
): Analyser {
  const { signal } = context;
  const policy = retry(handleWhenResult(wasRefused), { maxAttempts: RETRIES });
  const withoutServer = { tablebases: sources.tablebases.filter(({ source }) => source !== "upstream") };
  // A server that is switched off is not worth preparing a question for.
  if (sources.hasServer === false) return (game, ply) => analyse(game, withoutServer, context, { ply });
  let outage: { cause: Problem; until: number } | undefined;

  return async (game, ply) => {
    if (outage && Date.now() < outage.until) {
      const analysis = await analyse(game, withoutServer, context, { ply });
      return analysis.problem ? { ...analysis, problem: outage.cause } : analysis;
    }
    let refusal: Problem | undefined;
    const attempt = async (): Promise<Analysis> => {
      // The attempt does its own waiting, because a signal cannot interrupt cockatiel's backoff.
      if (refusal) {
        onWait?.(refusal);
        await sleep((refusal.retryAfter ?? 0) * 1000, undefined, { signal });
      }
      const analysis = await analyse(game, sources, context, { ply });
      signal?.throwIfAborted();
      refusal = wasRefused(analysis) ? analysis.problem : undefined;
      return analysis;
    };
    // After an outage, one attempt shows whether the server is back.
    const analysis = await (outage ? attempt() : policy.execute(attempt));
    if (refusal) outage = { cause: refusal, until: Date.now() + OUTAGE_MS };
    else if (analysis.source === "upstream") outage = undefined;
    return analysis;
  };
}
