import type { Path } from "../lib/http/routes.ts";

export interface Throttle {
  /** Requests a second, from all callers together. */
  readonly rate: number;
  readonly burst: number;
}

/** `default` is for the paths that get the 404. */
export type Throttles = Readonly<Record<Path | "default", Throttle>>;

/** Low, because anyone can call a default deployment: with these, its worst day costs under $100. */
export const DEFAULT_THROTTLES: Throttles = {
  "/play": { rate: 0.5, burst: 10 },
  "/standard/mainline": { rate: 0.6, burst: 10 },
  "/standard": { rate: 1, burst: 30 },
  "/next-move": { rate: 1, burst: 30 },
  "/exercise": { rate: 0.2, burst: 20 },
  "/render": { rate: 1.5, burst: 50 },
  "/board.png": { rate: 1.5, burst: 50 },
  "/board.svg": { rate: 5, burst: 100 },
  "/": { rate: 1, burst: 20 },
  "/openapi.json": { rate: 1, burst: 20 },
  default: { rate: 1, burst: 20 },
};
