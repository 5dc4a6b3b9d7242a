// The value of a position as the tables give it: a win, a draw or a loss, with its distances. A value knows nothing of
// the halfmove clock; category.ts applies that. DTZ is the distance to zeroing, which is a capture, pawn move or mate.
// DTM is the distance to mate, and DTC the distance to conversion. See https://syzygy-tables.info/metrics.

import type { Chess } from "chessops/chess";
import { isZeroing, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES } from "../chess/position.ts";

/** Plies to a capture, pawn move or mate. As in Syzygy, 100 are added where the 50-move rule spoils a later phase. */
export interface Dtz {
  readonly plies: number;
  /** A `rounded` distance may be one ply short, and an `at-least` distance is only a lower bound. */
  readonly precision: "exact" | "rounded" | "at-least";
  /** For an `at-least` distance: the upper bound, where one is proven. */
  readonly atMost?: number | undefined;
}

/** A win or a loss. Its distances have no sign. As in Syzygy, a mated side has a `dtz` of 1. */
export interface Decisive {
  readonly outcome: "win" | "loss";
  readonly dtz: Dtz;
  /** Plies to mate. */
  readonly dtm?: number | undefined;
  /** Where a repetition leaves `dtm` unknown: a lower bound, which is enough to rank the move. */
  readonly dtmAtLeast?: number | undefined;
  /** Moves to a capture, promotion or mate. */
  readonly dtc?: number | undefined;
}

/** A draw has no distances, but Lichess's protocol writes a 0 for each kind of table that holds the position. */
export interface Draw {
  readonly outcome: "draw";
  readonly dtm?: 0 | undefined;
  readonly dtmAtLeast?: undefined;
  readonly dtc?: 0 | undefined;
}

/** What a position is worth to its side to move, if the 50-move rule is ignored. */
export type Value = Decisive | Draw;

/** The value of a position, and the value after each of its legal moves in turn. An unknown value is undefined. */
export interface ProbeResult {
  readonly own: Value | undefined;
  readonly after: readonly (Value | undefined)[];
}

const ONE_PLY: Dtz = { plies: 1, precision: "exact" };

export const DRAW: Draw = { outcome: "draw" };
export const MATED: Decisive = { outcome: "loss", dtz: ONE_PLY, dtm: 0 };

export function isDecisive(value: Value | undefined): value is Decisive {
  return value !== undefined && value.outcome !== "draw";
}

export function isMated(value: Value | undefined): boolean {
  return value?.outcome === "loss" && value.dtm === 0;
}

export function isComplete(probed: ProbeResult): boolean {
  return !probed.after.includes(undefined);
}

/** The value of a position that needs no table. */
export function byTheRules(position: Chess): Value | undefined {
  const context = position.ctx();
  if (!position.hasDests(context)) return context.checkers.nonEmpty() ? MATED : DRAW;
  return position.isInsufficientMaterial() ? DRAW : undefined;
}

/** What a move is worth to the side that makes it, given the opponent's value after it. */
export function valueOfMove(move: Move, next: Decisive): Decisive {
  const { outcome, dtz, dtm, dtmAtLeast } = next;
  return {
    outcome: outcome === "win" ? "loss" : "win",
    dtz: isMated(next)
      ? ONE_PLY
      : isZeroing(move)
        ? dtzOfZeroingMove(dtz)
        : { plies: dtz.plies + 1, precision: dtz.precision, atMost: dtz.atMost && dtz.atMost + 1 },
    dtm: dtm === undefined ? undefined : dtm + 1,
    dtmAtLeast: dtmAtLeast && dtmAtLeast + 1,
  };
}

/** A zeroing move takes one ply, plus the 100 that mark a win which the 50-move rule spoils later. */
function dtzOfZeroingMove({ plies, precision }: Dtz): Dtz {
  if (plies > FIFTY_MOVES) return { plies: FIFTY_MOVES + 1, precision };
  return precision === "at-least" ? { plies: 1, precision } : ONE_PLY;
}

/** Derives a position's value from the values after its moves, as far as they prove it. */
export function bestOf(moves: readonly Move[], after: ProbeResult["after"]): Value | undefined {
  const wins = after.some((next) => next?.outcome === "loss");
  const complete = !after.includes(undefined);
  if (!wins && !complete) return undefined;
  if (!wins && !after.every(isDecisive)) return DRAW;
  let best: Decisive | undefined;
  after.forEach((next, index) => {
    if (!isDecisive(next) || (wins && next.outcome === "win")) return;
    const option = valueOfMove(moves[index] as Move, next);
    best = best ? better(best, option) : option;
  });
  if (complete || !best || best.dtm === 1) return best;
  // A move of unknown value may win sooner, unless the known win takes a single ply.
  return { outcome: "win", dtz: best.dtz.plies === 1 ? best.dtz : { plies: 1, precision: "at-least" } };
}

/** Picks the quicker of two wins, or the slower of two losses. DTZ and DTM may come from different moves. */
function better(a: Decisive, b: Decisive): Decisive {
  const pick = a.outcome === "win" ? Math.min : Math.max;
  const plies = pick(a.dtz.plies, b.dtz.plies);
  const most = pick(mostPlies(a.dtz), mostPlies(b.dtz));
  const mates = a.outcome === "win" && (a.dtm === 1 || b.dtm === 1);
  return {
    outcome: a.outcome,
    dtz:
      most > plies + 1
        ? { plies, precision: "at-least", atMost: most }
        : { plies, precision: most === plies ? "exact" : "rounded" },
    dtm: mates ? 1 : a.dtm === undefined || b.dtm === undefined ? undefined : pick(a.dtm, b.dtm),
  };
}

/** The most plies that a distance may stand for. */
export function mostPlies({ plies, precision, atMost = Number.POSITIVE_INFINITY }: Dtz): number {
  return precision === "at-least" ? atMost : precision === "rounded" ? plies + 1 : plies;
}

/** A value's distances as answers give them: negative for the loser, and null where they are not known. */
export function signedDistances(value: Value | undefined): { dtz: number | null; dtm: number | null } {
  if (!isDecisive(value)) return { dtz: value ? 0 : null, dtm: null };
  const { outcome, dtz, dtm } = value;
  const signed = (plies: number) => (outcome === "win" ? plies : 0 - plies);
  return { dtz: dtz.precision === "at-least" ? null : signed(dtz.plies), dtm: dtm === undefined ? null : signed(dtm) };
}
