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
  "/play": { rate: 20, burst: 30 },
  "/next-move": { rate: 17, burst: 30 },
  "/exercise": { rate: 3, burst: 10 },
  "/standard": { rate: 17, burst: 30 },
  "/standard/mainline": { rate: 3, burst: 10 },
  "/render": { rate: 18, burst: 50 },
  "/board.svg": { rate: 15, burst: 100 },
  "/board.png": { rate: 8, burst: 50 },
  "/mcp": { rate: 3, burst: 10 },
  "/": { rate: 2, burst: 20 },
  "/read-file.js": { rate: 1, burst: 5 },
  "/openapi.json": { rate: 1, burst: 20 },
  default: { rate: 1, burst: 20 },
};

export function withDefaults(throttles: Partial<Throttles> = {}): Throttles {
  return { ...DEFAULT_THROTTLES, ...Object.fromEntries(Object.entries(throttles).filter(([, given]) => given)) };
}
