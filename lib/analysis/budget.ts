import type { Observer } from "./observer.ts";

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
