// Estimates the most that a deployment can cost in a day, from its throttles and the limits in lib/quota.

import { MAX_WARNING_BYTES } from "../lib/http/request-log.ts";
import { type FunctionName, functionAt } from "../lib/http/routes/all.ts";
import { ALLOWANCE, BUDGET, FREE, freeReplyBytes } from "../lib/quota/limits.ts";
import { costOf, DAY_MS, ONE_CORE_MB } from "../lib/quota/prices.ts";
import type { Throttle, Throttles } from "./throttles.ts";

/** US dollars a day for metered work. */
export const DEFAULT_DAILY_BUDGET = 15;

export const MEMORY_MB: Record<FunctionName, number> = { render: 1024, "next-move": ONE_CORE_MB, play: ONE_CORE_MB };

/** What AWS adds to a request: the reply's headers, the access log's line and Lambda's own three. */
export const HEADER_BYTES = 1000;
export const PLATFORM_LOG_BYTES = 500;
const METRICS_LINE_BYTES = 700;

/** A refusal reads the budget's account and the caller's. */
const READS_OF_A_REFUSAL = 2;

/** These are assumptions about Lambda. Each request of a burst starts an instance, whenever idle ones were removed. */
const COLD_START_MS = 500;
const SHORTEST_LIFE_MS = 5 * 60_000;

/** A request that reaches every free limit, and is then refused. */
function costliestFreeRequest(path: string, name: FunctionName): number {
  const usage = {
    requests: 1,
    ms: FREE.workMs + FREE.closingMs,
    replyBytes: freeReplyBytes(path) + HEADER_BYTES,
    logBytes: MAX_WARNING_BYTES + METRICS_LINE_BYTES + PLATFORM_LOG_BYTES,
    reads: READS_OF_A_REFUSAL + (name === "render" ? 0 : FREE.cacheReads),
  };
  return costOf(usage, MEMORY_MB[name]);
}

/** A day's cost of one instance and its replacements, including the deposit by which it may overdraw the budget. */
function dayOfAnInstance(name: FunctionName): number {
  const start = costOf({ ms: COLD_START_MS + ALLOWANCE.warmUpMs }, MEMORY_MB[name]);
  const unpaidDebt = ALLOWANCE.debtDollars;
  return (DAY_MS / SHORTEST_LIFE_MS) * (start + unpaidDebt) + ALLOWANCE.dollarsADay + BUDGET.depositDollars;
}

export interface WorstDay {
  /** By route: the cost of free and refused requests at the throttle's rate, all day. */
  readonly routes: Record<string, number>;
  readonly instances: number;
  /** The budget, and what was saved of it the day before. */
  readonly meteredWork: number;
  readonly total: number;
}

/** All amounts are US dollars. */
export function worstDay(throttles: Throttles, dailyBudget: number): WorstDay {
  const routes: Record<string, number> = {};
  let instances = 0;
  for (const [path, { rate, burst }] of Object.entries<Throttle>(throttles)) {
    const name = functionAt(path);
    routes[path] = ((rate * DAY_MS) / 1000 + burst) * costliestFreeRequest(path, name);
    instances += burst * dayOfAnInstance(name);
  }
  const meteredWork = dailyBudget * (1 + BUDGET.savingsMs / DAY_MS);
  const total = Object.values(routes).reduce((sum, cost) => sum + cost, instances + meteredWork);
  return { routes, instances, meteredWork, total };
}
