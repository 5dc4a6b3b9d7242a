// The request context tells long-running work when it must stop, and why.

import { Problem } from "../problem.ts";
import { CONSOLE_OBSERVER, type Observer } from "./observer.ts";

export interface RequestContext {
  readonly observer: Observer;
  /** The milliseconds in which new work may still start. A loop stops when none are left. */
  timeLeft(): number;
  /** Ends waits and searches early. */
  readonly signal: AbortSignal | undefined;
  /** The problem with which the caller has ended the request before its deadline, if it has. */
  endedBy(): Problem | undefined;
  /** The engine's time for a move, where it is not the engine's usual one. */
  readonly thinkMs: number | undefined;
  /** After a repetition, prove only the results of the position and of the game's move, and no distances. */
  readonly resultsOnly?: boolean;
}

export const DEFAULT_TIME_LIMIT_MS = 5000;

export interface CallOptions {
  /** How long to go on playing, proving or waiting. By default 5,000, and it may be `Infinity`. */
  timeLimitMs?: number | undefined;
  /** Ends the time early: the call then answers with what it has. */
  signal?: AbortSignal | undefined;
  /** The engine's time for a move in this call. */
  thinkMs?: number | undefined;
  /** By default warnings go to `console.warn`, and metrics nowhere. */
  observer?: Observer | undefined;
}

export function createContext(options: CallOptions = {}): RequestContext {
  const { timeLimitMs = DEFAULT_TIME_LIMIT_MS, signal, thinkMs, observer = CONSOLE_OBSERVER } = options;
  const deadline = Date.now() + timeLimitMs;
  const timeLeft = () => (signal?.aborted ? 0 : deadline - Date.now());
  return { observer, signal, thinkMs, timeLeft, endedBy: () => undefined };
}

/** For positions that the user did not ask about, whose endings should not be reported as missing. */
export function ignoringMissingTables(context: RequestContext): RequestContext {
  const { observer } = context;
  return { ...context, observer: { warn: observer.warn.bind(observer), record: observer.record.bind(observer) } };
}

/** Says why no time is left, for work that answers with what it has. */
export function whyLate(context: RequestContext): "time" | "over-budget" {
  return context.endedBy()?.code === "over-budget" ? "over-budget" : "time";
}

/** Throws the reason when no time is left, for work that has no partial answer. */
export function throwIfLate(context: RequestContext, waitingFor: string): void {
  if (context.timeLeft() <= 0) throw context.endedBy() ?? new OutOfTime(waitingFor);
}

/** Nothing is wrong with any source: the request's own time is up, and asking again will get further. */
export class OutOfTime extends Problem {
  constructor(waitingFor: string, retryAfter = 1) {
    super("tablebase-unavailable", `The request's time ran out while waiting for ${waitingFor}.`, { retryAfter });
  }
}
