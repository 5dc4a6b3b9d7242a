import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { METERED } from "../../lib/quota/metered-sources.ts";
import { createSources } from "../../lib/sources.ts";

export const THINK_MS = 300;

export const from = (sourceIp, event, more = {}) => ({
  ...event,
  requestContext: { ...event.requestContext, http: { ...event.requestContext.http, sourceIp }, ...more },
});

/** The same methods, each run through `around`. */
export const wrapped = (methods, around) =>
  Object.fromEntries(
    Object.entries(methods).map(([name, method]) => [name, (...args) => around(() => method(...args), name, args)]),
  );

/**
 * A real handler on real sources, whose time passes on a test's clock: `stepMs` for each position that is looked up,
 * and `THINK_MS` for each move of an engine that plays the first candidate.
 */
export function meteredHandler({ clock, stepMs = 0, dailyBudget = "15", ledger, ...options }) {
  const { tablebases } = createSources({ clock, ...options }, METERED);
  const slow = { isLocal: true, probeMoves: async () => void (stepMs > 0 && (await clock.sleep(stepMs))) };
  const engine = {
    thinkMs: THINK_MS,
    async search({ candidates }) {
      await clock.sleep(THINK_MS);
      return { order: candidates, evaluation: { centipawns: 0, mate: null, depth: 1 } };
    },
  };
  const sources = { tablebases: [slow, ...tablebases], engine };
  return createHandler({ routes: ROUTES, sources, clock, ledger, dailyBudget, callerSecret: "secret" });
}
