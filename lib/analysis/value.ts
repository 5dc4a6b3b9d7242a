import type { Chess } from "chessops/chess";
import { isZeroing, type Move } from "../chess/moves.ts";

/** Plies to a capture, pawn move or mate. As in Syzygy, 100 are added where the 50-move rule spoils a later phase. */
export interface Dtz {
  readonly plies: number;
  /** A `rounded` distance may be one short. Of one that is `at-least`, no more is known. */
  readonly precision: "exact" | "rounded" | "at-least";
}

/** Distances have no sign. As in Syzygy, a mated side has a `dtz` of 1. */
export interface Decisive {
  readonly outcome: "win" | "loss";
  readonly dtz: Dtz;
  /** Plies to mate. */
  readonly dtm?: number | undefined;
  /** Moves to a capture, promotion or mate. */
  readonly dtc?: number | undefined;
}

export interface Draw {
  readonly outcome: "draw";
}

/** What a position is worth to its side to move, if the 50-move rule is ignored. */
export type Value = Decisive | Draw;

/** The value of a position, and of the position after each of its legal moves, in their order. No clock changes them. */
export interface Facts {
  readonly own: Value | undefined;
  readonly after: readonly (Value | undefined)[];
}

const AT_ONCE: Dtz = { plies: 1, precision: "exact" };

export const DRAW: Draw = { outcome: "draw" };
export const MATED: Decisive = { outcome: "loss", dtz: AT_ONCE, dtm: 0 };

export function isMated(value: Value | undefined): boolean {
  return value?.outcome === "loss" && value.dtm === 0;
}

/** The value of a position that needs no table. */
export function byTheRules(position: Chess): Value | undefined {
  const context = position.ctx();
  if (!position.hasDests(context)) return context.checkers.nonEmpty() ? MATED : DRAW;
  return position.isInsufficientMaterial() ? DRAW : undefined;
}
