import type { Chess } from "chessops/chess";
import type { Move } from "../chess/moves.ts";
import type { Budget } from "./budget.ts";
import type { Facts, Value } from "./value.ts";

export const SOURCES = ["rules", "embedded", "syzygy", "cache", "upstream", "engine"] as const;
export type Source = (typeof SOURCES)[number];

export interface Sourced {
  readonly source: Source;
}

/** A DTZ-optimal line from clock 0: each move with the value of the position after it. A draw has no steps. */
export interface Mainline {
  readonly start: Value;
  readonly steps: readonly { readonly move: Move; readonly after: Value }[];
}

type Answer<Found> = Found | undefined | Promise<Found | undefined>;

/**
 * Anything that knows the values of some positions. Each decides for itself which those are, and answers nothing
 * for the others. One that is damaged warns the observer and answers nothing. One that cannot be asked just now
 * throws a `Problem` with `retryAfter`.
 */
export interface Tablebase {
  /** Whether it answers in microseconds and for free, so that a search may ask it thousands of times. */
  readonly isLocal: boolean;
  /** `moves` are all the legal ones, and there is at least one. Values that it lacks stay undefined. */
  facts(position: Chess, moves: readonly Move[], budget: Budget): Answer<Facts & Sourced>;
  /** A position's own value, where that is much cheaper than its facts. */
  value?(position: Chess, budget: Budget): Answer<Value>;
  /** A whole line, where that is much cheaper than asking move by move. */
  mainline?(position: Chess, budget: Budget): Answer<Mainline & Sourced>;
}

/** No table holds a position with castling rights. */
export function fitsTables(position: Chess, mostPieces: number): boolean {
  return position.board.occupied.size() <= mostPieces && position.castles.castlingRights.isEmpty();
}
