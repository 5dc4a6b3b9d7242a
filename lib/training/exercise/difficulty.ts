/** Rates how well a position suits an exercise's goal and difficulty. Each shortcoming adds to a penalty. */
import type { Chess } from "chessops/chess";
import { isDrawn } from "../../analysis/category.ts";
import { relativeRank } from "../../analysis/placement.ts";
import type { RankedMove, Ranking } from "../../analysis/ranking.ts";
import { capturesIn, exchangeAfter } from "../../analysis/tactics.ts";
import { isDecisive } from "../../analysis/value.ts";
import { after, nullMove } from "../../chess/moves.ts";
import type { Difficulty, Goal, Task } from "./task.ts";

type Range = readonly [least: number, most: number];

/** A solution is a first move that keeps the goal. A tempting move spoils it, although it gives no material away. */
const TARGETS: Record<Difficulty, { solutions: Range; temptingMoves: number; pliesToMate: Range }> = {
  easy: { solutions: [3, Number.POSITIVE_INFINITY], temptingMoves: 1, pliesToMate: [3, 25] },
  medium: { solutions: [2, 3], temptingMoves: 2, pliesToMate: [13, 45] },
  hard: { solutions: [1, 1], temptingMoves: 2, pliesToMate: [19, Number.POSITIVE_INFINITY] },
};

/** This outweighs all other penalties together, so a hard exercise has one solution wherever that can be found. */
const SECOND_SOLUTION_PENALTY = 100;

export interface Rating {
  /** It is 0 for a perfect exercise. A mate in one is no exercise, and has an infinite penalty. */
  readonly penalty: number;
  readonly solutions: number;
  /** What the search minimises. Unlike the penalty, it falls with each surplus solution that is got rid of. */
  readonly searchCost: number;
}

/** A loss that the 50-move rule saves holds a draw too. */
export function keepsGoal({ category }: RankedMove, goal: Goal): boolean {
  return goal === "win" ? category === "win" : isDrawn(category);
}

/** The difficulty of a position that was not searched for, by its number of solutions. */
export function difficultyOf(solutions: number): Difficulty {
  return solutions === 1 ? "hard" : solutions <= TARGETS.medium.solutions[1] ? "medium" : "easy";
}

/** Returns undefined if the position's result is not the goal, or if no move can spoil it. */
export function ratePosition(position: Chess, ranking: Ranking, { goal, difficulty }: Task): Rating | undefined {
  const solutions = ranking.moves.filter((entry) => keepsGoal(entry, goal));
  const mistakes = ranking.moves.slice(solutions.length);
  if (ranking.category !== goal || mistakes.length === 0) return undefined;

  const target = TARGETS[difficulty];
  const surplus = Math.max(0, solutions.length - target.solutions[1]);
  const hasSecondSolution = difficulty === "hard" && surplus > 0;
  const isThreatened = capturesIn(after(position, nullMove(position))).length > 0;
  const penalty =
    (hasSecondSolution ? SECOND_SOLUTION_PENALTY : Math.min(2, distanceFrom(target.solutions, solutions.length))) +
    2 * missingTemptingMoves(position, mistakes, target.temptingMoves) +
    (solutions.some(({ move }) => move.promotion === "queen") ? 4 : 0) +
    (position.isCheck() ? 3 : 0) +
    (isThreatened ? 6 : 0) +
    lengthPenalty(position, ranking, difficulty);
  return {
    penalty: ranking.value?.dtm === 1 ? Number.POSITIVE_INFINITY : penalty,
    solutions: solutions.length,
    searchCost: difficulty === "hard" ? penalty / 8 + surplus : penalty + surplus / 4,
  };
}

function missingTemptingMoves(position: Chess, mistakes: readonly RankedMove[], wanted: number): number {
  let missing = wanted;
  for (const { move } of mistakes) if (exchangeAfter(after(position, move), move).lost <= 0 && --missing === 0) break;
  return missing;
}

function lengthPenalty(position: Chess, { value }: Ranking, difficulty: Difficulty): number {
  if (!isDecisive(value)) return 0;
  const plies = value.dtm ?? estimatePliesToMate(position, value.dtz.plies);
  const pawnJustRuns = difficulty !== "easy" && value.dtz.plies === 1;
  return Math.min(5, distanceFrom(TARGETS[difficulty].pliesToMate, plies) / 2) + (pawnJustRuns ? 3 : 0);
}

/** DTZ is taken for half of the way to mate. A pawn also has to walk, and each step needs some preparing. */
function estimatePliesToMate({ board, turn }: Chess, dtz: number): number {
  const stepsToSeventh = [...board.pieces(turn, "pawn")].map((pawn) => 6 - relativeRank(turn, pawn));
  return 2 * dtz + 10 + (stepsToSeventh.length > 0 ? 8 * Math.min(...stepsToSeventh) : 0);
}

function distanceFrom([least, most]: Range, number: number): number {
  return Math.max(0, least - number, number - most);
}
