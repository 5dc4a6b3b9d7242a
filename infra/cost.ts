import { LIMITS } from "../lib/limits.ts";
import type { Throttles } from "./throttles.ts";

/** US dollars, for arm64 in us-east-1. */
const PRICE = {
  request: (1 + 0.2) / 1e6,
  gbSecond: 0.0000133,
  gbOut: 0.09,
  gbOfLogs: 0.5,
  read: 0.125 / 1e6,
  write: 0.625 / 1e6,
};

/** Lambda gives a whole core at this size, and a smaller function is slower in proportion. */
export const ONE_CORE_MB = 1769;

export interface Usage {
  /** Of one core. */
  seconds: number;
  replyBytes: number;
  logBytes: number;
  reads: number;
  writes: number;
}

function costOf({ seconds, replyBytes, logBytes, reads, writes }: Usage): number {
  const compute = seconds * (ONE_CORE_MB / 1024) * PRICE.gbSecond;
  return (
    PRICE.request +
    compute +
    (replyBytes * PRICE.gbOut + logBytes * PRICE.gbOfLogs) / 1e9 +
    reads * PRICE.read +
    writes * PRICE.write
  );
}

const drawing = (seconds: number, replyBytes: number): Usage => ({
  seconds,
  replyBytes,
  logBytes: 1000,
  reads: 0,
  writes: 0,
});
const asking = (seconds: number, replyBytes: number): Usage => ({
  seconds,
  replyBytes,
  logBytes: 3000,
  reads: 40,
  writes: 4,
});

/** The dearest request that a caller can repeat all day, for each route. */
const WORST_REQUESTS: Record<keyof Throttles, Usage> = {
  "/play": asking(7.5, LIMITS.replyBytes),
  "/next-move": asking(5.5, LIMITS.replyBytes),
  "/exercise": drawing(5.5, LIMITS.replyBytes),
  "/standard": asking(3.5, 50_000),
  "/standard/mainline": asking(3.5, 50_000),
  "/render": drawing(2.2, LIMITS.replyBytes),
  "/board.png": drawing(0.7, 350_000),
  "/board.svg": drawing(0.2, 40_000),
  "/": drawing(0.01, 100_000),
  "/openapi.json": drawing(0.01, 50_000),
  default: drawing(0.01, 1000),
};

/** By route: the cost of a day in which the throttle is always reached, with the dearest request. */
export function worstDay(throttles: Throttles): Record<string, number> {
  const routes = Object.entries(throttles) as [keyof Throttles, Throttles["default"]][];
  return Object.fromEntries(
    routes.map(([route, { rate, burst }]) => [route, (rate * 86_400 + burst) * costOf(WORST_REQUESTS[route])]),
  );
}
