import { DRAW, type Dtz, type Value } from "../../analysis/value.ts";

// A search works on plain numbers. NaN is one that is not known, for want of a file or of a page.

/** The result for the side to move at clock 0, from `LOSS` to `WIN`. The opponent's is its negative. */
export type Wdl = number;

export const LOSS = -2;
export const CURSED_WIN = 1;
export const WIN = 2;

/** A DTZ. One that may be a ply short has `ROUNDED` added, so the least or the greatest of several is as exact as can be. */
export type Plies = number;

export const ROUNDED = 0.5;

/** The DTZ where the best move is a capture or pawn move, and so the least for that result. */
export const zeroingPlies = (wdl: Wdl): Plies => (Math.abs(wdl) === WIN ? 1 : 101);

export function valueFrom(wdl: Wdl, plies: Plies): Value | undefined {
  if (wdl === 0) return DRAW;
  if (Number.isNaN(wdl + plies)) return undefined;
  return { outcome: wdl > 0 ? "win" : "loss", dtz: dtzFrom(plies), dtm: undefined };
}

export function dtzFrom(plies: Plies): Dtz {
  return { plies: Math.floor(plies), precision: Number.isInteger(plies) ? "exact" : "rounded" };
}

export function pliesOf(value: Value): Plies {
  return value.outcome === "draw" ? 0 : value.dtz.plies + (value.dtz.precision === "exact" ? 0 : ROUNDED);
}

export function wdlOf(value: Value): Wdl {
  if (value.outcome === "draw") return 0;
  return (value.outcome === "win" ? 1 : -1) * (value.dtz.plies > 100 ? CURSED_WIN : WIN);
}
