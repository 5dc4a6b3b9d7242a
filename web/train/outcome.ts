import type { Category } from "../api.ts";
import { type Position, RESULT_RANGE } from "../rules.ts";
import { type Goal, reviewOf, type Training } from "../session.ts";

/** A draw counts as held after this many of the player's moves. Fifty would try anyone's patience. */
export const MOVES_TO_HOLD = 20;

export type Outcome = "solved" | "missed";

const NEEDED: Record<Goal, number> = { win: 1, draw: 0 };

export const keeps = (goal: Goal, category: Category): boolean => RESULT_RANGE[category][0] >= NEEDED[goal];
export const spoils = (goal: Goal, category: Category): boolean => RESULT_RANGE[category][1] < NEEDED[goal];

/** The player's moves are those at even plies. Before the first, this is negative. */
export const lastOwnPly = ({ line }: Training): number => line.moves.length - (line.moves.length % 2 || 2);

export const isPlayersTurn = ({ line }: Training): boolean => line.moves.length % 2 === 0;

export function outcomeOf(training: Training, { status }: Position): Outcome | undefined {
  const { task, grades, line } = training;
  if (status === "checkmate") return isPlayersTurn(training) ? "missed" : "solved";
  if (status !== "ongoing") return task.goal === "draw" ? "solved" : "missed";
  const after = reviewOf(grades[lastOwnPly(training)])?.after;
  if (!after) return undefined;
  if (spoils(task.goal, after)) return "missed";
  return task.goal === "draw" && keeps("draw", after) && line.moves.length >= 2 * MOVES_TO_HOLD ? "solved" : undefined;
}

/** Where another try starts: the latest of the player's turns at which the goal is not known to be gone. */
export function plyToRetry(training: Training): number {
  let ply = lastOwnPly(training);
  while (ply > 0 && spoils(training.task.goal, reviewOf(training.grades[ply])?.before ?? "unknown")) ply -= 2;
  return Math.max(ply, 0);
}
