// API Gateway's rate limit for each route. The throttles bound the cost of free requests: see cost.ts.

import type { Path } from "../lib/http/routes/all.ts";

export interface Throttle {
  /** Requests a second, from all callers together. */
  readonly rate: number;
  readonly burst: number;
}

/** `default` is for the paths that get the 404. */
export type Throttles = Readonly<Record<Path | "default", Throttle>>;

/** With these and the default budget, the worst day costs under $100. */
export const DEFAULT_THROTTLES: Throttles = {
  "/play": { rate: 15, burst: 25 },
  "/next-move": { rate: 15, burst: 25 },
  "/explain": { rate: 15, burst: 25 },
  "/map": { rate: 2, burst: 10 },
  "/exercise": { rate: 3, burst: 10 },
  "/review": { rate: 2, burst: 10 },
  "/standard": { rate: 15, burst: 25 },
  "/standard/mainline": { rate: 2, burst: 5 },
  "/render": { rate: 15, burst: 25 },
  "/board.svg": { rate: 15, burst: 64 },
  "/board.png": { rate: 5, burst: 25 },
  "/course": { rate: 1, burst: 10 },
  "/mcp": { rate: 3, burst: 10 },
  "/": { rate: 1, burst: 20 },
  "/embed": { rate: 1, burst: 15 },
  "/read-file.js": { rate: 1, burst: 5 },
  "/detector.js": { rate: 1, burst: 5 },
  "/openapi.json": { rate: 1, burst: 5 },
  "/health": { rate: 1, burst: 2 },
  default: { rate: 1, burst: 5 },
};

export function withDefaults(throttles: Partial<Throttles> = {}): Throttles {
  return { ...DEFAULT_THROTTLES, ...Object.fromEntries(Object.entries(throttles).filter(([, given]) => given)) };
}
