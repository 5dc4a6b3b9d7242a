import type { Source } from "./tablebase.ts";

/** A source's name counts an answer from it. */
export type Metric =
  Source | "upstreamLatency" | "upstreamFailures" | "upstreamRateLimits" | "refusals" | "cacheFailures";

/** Hears what an operator would want to know about one request. */
export interface Observer {
  /** Something failed, and the request went on without it. */
  warn(message: string, cause: unknown): void;
  record(metric: Metric, value: number): void;
}

export const CONSOLE_OBSERVER: Observer = {
  warn: (message, cause) => console.warn(`lucena: ${message} (${String(cause)})`),
  record: () => {},
};
