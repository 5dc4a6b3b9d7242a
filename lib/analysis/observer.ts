// How the library reports warnings and metrics to whoever runs it.

import type { Chess } from "chessops/chess";

/** The metric that has a source's name counts the answers from that source. */
export type Metric =
  | ("rules" | "embedded" | "solved" | "syzygy" | "cache" | "upstream" | "engine")
  | "upstreamLatency"
  | "upstreamFailures"
  | "upstreamRateLimits"
  | "refusals"
  | "cacheFailures"
  | "overBudget"
  | "overShare"
  | "spending";

/** Receives the warnings and metrics of one request. */
export interface Observer {
  /** Something failed, and the request went on without it. */
  warn(message: string, cause: unknown): void;
  record(metric: Metric, value: number): void;
  /** No source gave every move of this position a verdict. */
  missed?(position: Chess): void;
}

export const CONSOLE_OBSERVER: Observer = {
  warn: (message, cause) => console.warn(`lucena: ${message} (${String(cause)})`),
  record: () => {},
};
