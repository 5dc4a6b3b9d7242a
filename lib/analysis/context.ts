import { Problem } from "../problem.ts";
import { CONSOLE_OBSERVER, type Observer } from "./observer.ts";

/** Holds a request to cheap work, unless the deployment's budget pays for more. */
export interface Meter {
  /** Comes before dear work, and rejects with the refusal where the budget has nothing for it. */
  admit(): Promise<void>;
  /** Comes before each step of work that is cheap only while it is short. A refusal ends the request's time. */
  step(): Promise<void> | undefined;
  /** Reads the cache. The first reads are cheap, and the others dear. */
  read<Result>(read: () => Promise<Result>): Promise<Result>;
  hasRunOut(): boolean;
  readonly refusal: Problem | undefined;
}

/** What one request may spend, and who hears of it. */
export interface RequestContext {
  readonly observer: Observer;
  /** The milliseconds in which new work may still start. None are left once the request is cancelled. */
  timeLeft(): number;
  /** Ends waits and searches early. */
  readonly signal: AbortSignal | undefined;
  /** The engine's time for a move, where it is not the engine's usual one. */
  readonly thinkMs: number | undefined;
  /** Without one, no work is refused for its cost. */
  readonly meter?: Meter | undefined;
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

export function createContext(options: CallOptions = {}, meter?: Meter): RequestContext {
  const { timeLimitMs = DEFAULT_TIME_LIMIT_MS, signal, thinkMs, observer = CONSOLE_OBSERVER } = options;
  const deadline = Date.now() + timeLimitMs;
  const timeLeft = () => (signal?.aborted || meter?.hasRunOut() ? 0 : deadline - Date.now());
  return { observer, signal, thinkMs, meter, timeLeft };
}

/** Why no time is left. */
export function whyLate({ meter }: RequestContext): "time" | "over-budget" {
  return meter?.refusal ? "over-budget" : "time";
}

/** Nothing is wrong with any source: the request's own time is up, and asking again will get further. */
export class OutOfTime extends Problem {
  constructor(waitingFor: string, retryAfter = 1) {
    super("tablebase-unavailable", `The request's time ran out while waiting for ${waitingFor}.`, { retryAfter });
  }
}

/** Stops waiting when the request is cancelled. The work goes on, as other requests may share it. */
export function untilCancelled<Result>(
  work: Promise<Result>,
  { signal }: RequestContext,
  what: string,
): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const cancel = () => reject(new OutOfTime(what));
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", cancel));
  });
}
