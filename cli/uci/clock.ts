/** Time management for `lucena uci`: how much of the clock one move gets, and how the tables and the engine share it. */
import type { Color } from "chessops/types";
import { DEFAULT_TIME_LIMIT_MS } from "../../lib/analysis/context.ts";
import type { Go } from "./protocol.ts";

/** The deadlines of one move, in milliseconds after `go`. */
export interface Schedule {
  /** When to stop waiting for the tablebases. */
  readonly tablesMs: number;
  /** When the engine should be done. */
  readonly targetMs: number;
  /** When to play the best move found so far. */
  readonly latestMs: number;
}

/** A Node timer cannot run much longer than twenty days. */
const LONGEST_TIMER_MS = 20 * 24 * 60 * 60 * 1000;
const UNTIMED: Schedule = { tablesMs: DEFAULT_TIME_LIMIT_MS, targetMs: LONGEST_TIMER_MS, latestMs: LONGEST_TIMER_MS };
const USUAL_MOVES_TO_GO = 30;
/** The engine's answer takes a moment to arrive. */
const HANDOVER_MS = 10;
/** Even with a tiny `movetime`, the tables get time to answer. */
const SHORTEST_MOVE_MS = 100;

/** The strictest of the limits that `go` sets. */
export function scheduleOf(go: Go, turn: Color, overheadMs: number): Schedule {
  const [clock, increment = 0] = turn === "white" ? [go.wtime, go.winc] : [go.btime, go.binc];
  const limits = [UNTIMED];
  if (!go.infinite && go.movetime !== undefined) limits.push(forMovetime(go.movetime));
  if (!go.infinite && clock !== undefined) limits.push(forClock(clock, increment, go.movestogo, overheadMs));
  const least = (key: keyof Schedule) => Math.max(1, Math.floor(Math.min(...limits.map((limit) => limit[key]))));
  return { tablesMs: least("tablesMs"), targetMs: least("targetMs"), latestMs: least("latestMs") };
}

function forMovetime(movetime: number): Schedule {
  const latestMs = Math.max(movetime, SHORTEST_MOVE_MS);
  return { tablesMs: latestMs / 2, targetMs: movetime - HANDOVER_MS, latestMs };
}

/** Each deadline is a fraction of the time that is left, so a run of slow moves cannot use the clock up. */
function forClock(clock: number, increment: number, movesToGo: number | undefined, overheadMs: number): Schedule {
  const spare = Math.max(clock - overheadMs, clock / 10);
  const targetMs = Math.min(spare / (movesToGo || USUAL_MOVES_TO_GO) + increment * 0.6, spare / 4);
  // A perfect move is worth a longer wait than a good one.
  const tablesMs = Math.min(2 * targetMs, spare / 5);
  return { tablesMs, targetMs, latestMs: Math.max(spare / 2, clock / 4) };
}
