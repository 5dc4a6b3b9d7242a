import { FIFTY_MOVES } from "../chess/position.ts";
import { isDecisive, isMated, mostPlies, type Value } from "./value.ts";

/** Best first. */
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

/** The worst and the best result that a category allows under the 50-move rule. */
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

/** The verdict on a move that has this value for the side that makes it, at the clock before it. */
export function moveCategory(value: Value | undefined, clock: number): Category {
  if (!isDecisive(value)) return value ? "draw" : "unknown";
  const { outcome, dtz } = value;
  let forTheWinner: Category = "win";
  if (clock + dtz.plies > FIFTY_MOVES) forTheWinner = "cursed-win";
  else if (clock + mostPlies(dtz) > FIFTY_MOVES)
    forTheWinner = dtz.precision === "rounded" ? "syzygy-win" : "maybe-win";
  return outcome === "win" ? forTheWinner : OPPOSITE[forTheWinner];
}

/** The verdict on a position at the given clock, for its side to move. */
export function positionCategory(value: Value | undefined, clock: number): Category {
  if (isMated(value)) return "loss";
  const category = moveCategory(value, clock);
  // Syzygy never rounds where that would matter straight after a capture or pawn move.
  if (clock === 0 && category === "syzygy-win") return "win";
  return clock === 0 && category === "syzygy-loss" ? "loss" : category;
}

/** Whether going from one verdict to the other certainly worsens the result. */
export function isBlunder(before: Category, after: Category): boolean {
  return RESULT_RANGE[after][1] < RESULT_RANGE[before][0];
}
