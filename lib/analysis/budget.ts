import { Problem } from "../problem.ts";
import { CONSOLE_OBSERVER, type Observer } from "./observer.ts";

/** What one request may spend, and who hears of it. */
export interface Budget {
  readonly observer: Observer;
  /** The milliseconds in which new work may still start. None are left once the request is cancelled. */
  timeLeft(): number;
  /** Ends waits and searches early. */
  readonly signal: AbortSignal | undefined;
  /** The engine's time for a move, where it is not the engine's usual one. */
  readonly thinkMs: number | undefined;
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

export function startBudget(options: CallOptions = {}): Budget {
  const { timeLimitMs = DEFAULT_TIME_LIMIT_MS, signal, thinkMs, observer = CONSOLE_OBSERVER } = options;
  const deadline = Date.now() + timeLimitMs;
  return { observer, signal, thinkMs, timeLeft: () => (signal?.aborted ? 0 : deadline - Date.now()) };
}

/** Nothing is wrong with any source: the request's own time is up, and asking again will get further. */
export class OutOfTime extends Problem {
  constructor(waitingFor: string, retryAfter = 1) {
    super("tablebase-unavailable", `The request's time ran out while waiting for ${waitingFor}.`, { retryAfter });
  }
}

/** Stops waiting when the request is cancelled. The work goes on, as other requests may share it. */
export function untilCancelled<Result>(work: Promise<Result>, { signal }: Budget, what: string): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const cancel = () => reject(new OutOfTime(what));
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", cancel));
  });
}
