// The interface that every tablebase implements, whether it reads local files, a cache or a server.

import type { Chess } from "chessops/chess";
import type { Move } from "../chess/moves.ts";
import type { RequestContext } from "./context.ts";
import type { ProbeResult, Value } from "./value.ts";

export const SOURCES = ["rules", "embedded", "solved", "syzygy", "cache", "upstream", "engine"] as const;
export type SourceName = (typeof SOURCES)[number];

/** The most pieces in the built-in tables, in those that Lucena can solve, and in Syzygy files. */
export const EMBEDDED_PIECES = 4;
export const SOLVED_PIECES = 5;
export const MOST_SYZYGY_PIECES = 7;

/** A DTZ-optimal line. Each step has a move and the value of the position after it. A draw has no steps. */
export interface Mainline {
  readonly start: Value;
  readonly steps: readonly { readonly move: Move; readonly after: Value }[];
}

/** A result, or undefined where the position is not covered. It has a `source` if that differs from the tablebase's. */
export type WithSource<Found> = (Found & { readonly source?: SourceName }) | undefined;
type Awaitable<Result> = Result | Promise<Result>;

/**
 * A tablebase returns undefined for a position that it does not cover. If it finds itself damaged, it warns the
 * observer and returns undefined too. If it cannot be asked just now, it throws a `Problem` with `retryAfter`.
 */
export interface Tablebase {
  readonly source: SourceName;
  /** Whether it answers in microseconds and for free, so that a search may ask it thousands of times. */
  readonly isLocal: boolean;
  /** Gives the values of the position and of `moves`, which are all the legal ones. Only `RULES` gets an empty list. */
  probeMoves(position: Chess, moves: readonly Move[], context: RequestContext): Awaitable<WithSource<ProbeResult>>;

  // A tablebase has these methods only where they are much cheaper than `probeMoves`.

  value?(position: Chess, context: RequestContext): Awaitable<Value | undefined>;
  mainline?(position: Chess, context: RequestContext): Awaitable<WithSource<Mainline>>;
  /** How many replies to a drawing move keep the draw. It may stop counting at `limit`. */
  drawingReplies?(position: Chess, move: Move, limit: number, context: RequestContext): number;
}

/** No table holds a position with castling rights. */
export function fitsTables(position: Chess, mostPieces: number): boolean {
  return position.board.occupied.size() <= mostPieces && position.castles.castlingRights.isEmpty();
}
