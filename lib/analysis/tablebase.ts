import type { Chess } from "chessops/chess";
import type { Move } from "../chess/moves.ts";
import type { RequestContext } from "./context.ts";
import type { ProbeResult, Value } from "./value.ts";

export const SOURCES = ["rules", "embedded", "solved", "syzygy", "cache", "upstream", "engine"] as const;
export type Source = (typeof SOURCES)[number];

export const MOST_SYZYGY_PIECES = 7;

/** A DTZ-optimal line from clock 0: each move with the value of the position after it. A draw has no steps. */
export interface Mainline {
  readonly start: Value;
  readonly steps: readonly { readonly move: Move; readonly after: Value }[];
}

/** A tablebase names the source of an answer only where another gave it in its place. */
export type WithSource<Found> = (Found & { readonly source?: Source }) | undefined;
type Awaitable<Result> = Result | Promise<Result>;

/**
 * Anything that knows the values of some positions. Each decides for itself which those are, and answers nothing
 * for the others. One that is damaged warns the observer and answers nothing. One that cannot be asked just now
 * throws a `Problem` with `retryAfter`.
 */
export interface Tablebase {
  readonly source: Source;
  /** Whether it answers in microseconds and for free, so that a search may ask it thousands of times. */
  readonly isLocal: boolean;
  /** `moves` are all the legal ones. Only the rules are asked where there is none. Values that it lacks stay undefined. */
  probeMoves(position: Chess, moves: readonly Move[], context: RequestContext): Awaitable<WithSource<ProbeResult>>;

  // Short cuts, where a tablebase has one that is much cheaper than asking for facts.

  value?(position: Chess, context: RequestContext): Awaitable<Value | undefined>;
  mainline?(position: Chess, context: RequestContext): Awaitable<WithSource<Mainline>>;
  /** How many replies to a drawing move keep the draw. It may stop counting at `limit`. */
  drawingReplies?(position: Chess, move: Move, limit: number, context: RequestContext): number;
}

/** No table holds a position with castling rights. */
export function fitsTables(position: Chess, mostPieces: number): boolean {
  return position.board.occupied.size() <= mostPieces && position.castles.castlingRights.isEmpty();
}
