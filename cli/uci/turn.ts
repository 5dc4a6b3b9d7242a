import { createContext, type RequestContext, untilCancelled } from "../../lib/analysis/context.ts";
import type { Observer } from "../../lib/analysis/observer.ts";
import type { Engine, Sources } from "../../lib/analysis/sources.ts";
import type { Game } from "../../lib/chess/game.ts";
import { Problem } from "../../lib/problem.ts";
import type { Schedule } from "./clock.ts";
import type { Go } from "./go.ts";
import type { Options } from "./options.ts";

/** One `go`, and all that answering it takes. */
export interface Turn {
  readonly game: Game;
  readonly go: Go;
  readonly schedule: Schedule;
  readonly options: Options;
  readonly sources: Sources & { readonly engine: Engine };
  readonly observer: Observer;
  readonly stop: AbortSignal;
  elapsedMs(): number;
  info(text: string): void;
}

/** How long an engine that was told to stop may take to name its move. */
const STOPPING_MS = 250;

/** What is left of the target, but never so little that a wait for the tables makes for a poor move. */
export function thinkMsOf({ schedule: { targetMs }, elapsedMs }: Turn): number {
  return Math.ceil(Math.max(targetMs - elapsedMs(), targetMs / 3));
}

export function budgetUntil(endMs: number, { stop, observer, elapsedMs }: Turn, thinkMs?: number): RequestContext {
  const timeLimitMs = Math.max(endMs - elapsedMs(), 0);
  return createContext({ timeLimitMs, signal: endOf(stop, 0, timeLimitMs), thinkMs, observer });
}

/** Gives up on work that fails or is late, because any move is better than a loss on time. */
export async function inTime<Result>(work: Promise<Result>, turn: Turn): Promise<Result | undefined> {
  const signal = endOf(turn.stop, STOPPING_MS, Math.max(turn.schedule.latestMs - turn.elapsedMs(), 0));
  try {
    return await untilCancelled(work, createContext({ signal }), "the engine");
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    turn.info(`string ${error.detail}`);
    return undefined;
  }
}

/** Aborts `graceMs` after `stop`, or when the time is up. */
function endOf(stop: AbortSignal, graceMs: number, timeMs: number): AbortSignal {
  const end = new AbortController();
  const timer = setTimeout(() => end.abort(), timeMs);
  const onStop = () => {
    clearTimeout(timer);
    setTimeout(() => end.abort(), graceMs);
  };
  if (stop.aborted) onStop();
  else stop.addEventListener("abort", onStop);
  return end.signal;
}
