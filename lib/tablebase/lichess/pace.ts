import type { Query } from "./client.ts";

/** What a fleet must agree on to be one polite client. All are milliseconds since the epoch. This shape is stored. */
export interface Pace {
  /** Until then one instance holds the lease, and only it may ask. */
  leasedUntil: number;
  /** Until then nobody asks. */
  pausedUntil: number;
  /** When all requests so far would have been sent, at the steady rate. */
  standardDue: number;
  /** The same for the mainlines alone. */
  mainlineDue: number;
}

export const FRESH_PACE: Pace = { leasedUntil: 0, pausedUntil: 0, standardDue: 0, mainlineDue: 0 };

/** Both bursts stay below the server's, which leaves room for clocks that differ and requests that are delayed. */
const STANDARD = { intervalMs: 1000, burst: 25 };
const MAINLINE = { intervalMs: 60_000, burst: 4 };

/** On top of the wait for a reply, so that a lease outlasts a turn in which every call to the cache is slow. */
const LEASE_MARGIN_MS = 4500;

/** When the pause and the budgets allow the next request. */
export function readyAt(pace: Pace, query: Query): number {
  const refilled = (due: number, { intervalMs, burst }: typeof STANDARD) => due - (burst - 1) * intervalMs;
  const forMainline = query === "mainline" ? refilled(pace.mainlineDue, MAINLINE) : 0;
  return Math.max(pace.pausedUntil, refilled(pace.standardDue, STANDARD), forMainline);
}

/** Pays for the request along with the lease, so that it counts even if its sender dies. */
export function withLease(pace: Pace, query: Query, now: number, replyMs: number): Pace {
  return {
    leasedUntil: now + replyMs + LEASE_MARGIN_MS,
    pausedUntil: pace.pausedUntil,
    standardDue: Math.max(pace.standardDue, now) + STANDARD.intervalMs,
    mainlineDue: query === "mainline" ? Math.max(pace.mainlineDue, now) + MAINLINE.intervalMs : pace.mainlineDue,
  };
}
