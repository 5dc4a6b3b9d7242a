// Categories are results under the 50-move rule, with the names that the Lichess tablebase gives them. A cursed win or
// a blessed loss is a draw by that rule. The `syzygy-` and `maybe-` categories are those where the distance is too
// uncertain to tell whether the rule applies.

import { FIFTY_MOVES } from "../chess/position.ts";
import { isDecisive, isMated, mostPlies, type Value } from "./value.ts";

/** The best category comes first. */
export const CATEGORIES = [
  "win",
  "syzygy-win",
  "maybe-win",
  "cursed-win",
  "unknown",
  "draw",
  "blessed-loss",
  "maybe-loss",
  "syzygy-loss",
  "loss",
] as const;

export type Category = (typeof CATEGORIES)[number];

/** The same result from the other side's view. */
export const OPPOSITE: Record<Category, Category> = {
  win: "loss",
  "syzygy-win": "syzygy-loss",
  "maybe-win": "maybe-loss",
  "cursed-win": "blessed-loss",
  unknown: "unknown",
  draw: "draw",
  "blessed-loss": "cursed-win",
  "maybe-loss": "maybe-win",
  "syzygy-loss": "syzygy-win",
  loss: "win",
};

/** The worst and the best result that a category allows: 1 is a win, 0 a draw and -1 a loss. */
export const RESULT_RANGE: Record<Category, readonly [worst: number, best: number]> = {
  win: [1, 1],
  "syzygy-win": [0, 1],
  "maybe-win": [0, 1],
  "cursed-win": [0, 0],
  unknown: [-1, 1],
  draw: [0, 0],
  "blessed-loss": [0, 0],
  "maybe-loss": [-1, 0],
  "syzygy-loss": [-1, 0],
  loss: [-1, -1],
};

/** Whether perfect play certainly ends in a draw. */
export function isDrawn(category: Category): boolean {
  return RESULT_RANGE[category].every((result) => result === 0);
}

/** The category of a move, from its value for the side that makes it and the halfmove clock before it. */
export function moveCategory(value: Value | undefined, clock: number): Category {
  if (!isDecisive(value)) return value ? "draw" : "unknown";
  const { outcome, dtz } = value;
  let forTheWinner: Category = "win";
  if (clock + dtz.plies > FIFTY_MOVES) forTheWinner = "cursed-win";
  else if (clock + mostPlies(dtz) > FIFTY_MOVES)
    forTheWinner = dtz.precision === "rounded" ? "syzygy-win" : "maybe-win";
  return outcome === "win" ? forTheWinner : OPPOSITE[forTheWinner];
}

/** The category of a position for its side to move, at the given halfmove clock. */
export function positionCategory(value: Value | undefined, clock: number): Category {
  if (isMated(value)) return "loss";
  const category = moveCategory(value, clock);
  // Syzygy never rounds where that would matter straight after a capture or pawn move.
  if (clock === 0 && category === "syzygy-win") return "win";
  return clock === 0 && category === "syzygy-loss" ? "loss" : category;
}

/** Whether going from one category to the other certainly worsens the result. */
export function isBlunder(before: Category, after: Category): boolean {
  return RESULT_RANGE[after][1] < RESULT_RANGE[before][0];
}
