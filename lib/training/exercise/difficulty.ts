/** Rates how well a position suits an exercise's goal and difficulty. Each shortcoming adds to a penalty. */
import type { Chess } from "chessops/chess";
import { isDrawn } from "../../analysis/category.ts";
import { relativeRank } from "../../analysis/placement.ts";
import type { RankedMove, Ranking } from "../../analysis/ranking.ts";
import { capturesIn, exchangeAfter, isDirectCheck } from "../../analysis/tactics.ts";
import { isDecisive } from "../../analysis/value.ts";
import { after, type Move, nullMove } from "../../chess/moves.ts";
import type { Difficulty, Goal, Task } from "./task.ts";

type Range = readonly [least: number, most: number];

/** A solution is a first move that keeps the goal. A tempting move spoils it, although it gives no material away. */
const TARGETS: Record<Difficulty, { solutions: Range; temptingMoves: number; pliesToMate: Range }> = {
  easy: { solutions: [3, Number.POSITIVE_INFINITY], temptingMoves: 1, pliesToMate: [3, 23] },
  medium: { solutions: [2, 3], temptingMoves: 2, pliesToMate: [25, 35] },
  hard: { solutions: [1, 1], temptingMoves: 2, pliesToMate: [37, 79] },
};

/** This outweighs all other penalties together, so a hard exercise has one solution wherever that can be found. */
const SECOND_SOLUTION_PENALTY = 100;
/** Many endings have no win of the wanted length, and the search should not look for one for long. */
const MOST_LENGTH_PENALTY = 5;

export interface Rating {
  /** It is 0 for a perfect exercise. A mate in one is no exercise, and has an infinite penalty. */
  readonly penalty: number;
  readonly solutions: number;
  /** What the search minimises. Unlike the penalty, it falls with every step towards the wanted solutions and length. */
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
  const lengthMiss = missedLength(position, ranking, difficulty);
  const pawnJustRuns = difficulty !== "easy" && isDecisive(ranking.value) && ranking.value.dtz.plies === 1;
  const penalty =
    (hasSecondSolution ? SECOND_SOLUTION_PENALTY : Math.min(2, distanceFrom(target.solutions, solutions.length))) +
    2 * missingTemptingMoves(position, mistakes, target.temptingMoves) +
    (solutions.some(({ move }) => move.promotion === "queen") ? 4 : 0) +
    (position.isCheck() ? 3 : 0) +
    (isThreatened ? 6 : 0) +
    (pawnJustRuns ? 3 : 0) +
    Math.min(MOST_LENGTH_PENALTY, lengthMiss / 2);
  return {
    penalty: ranking.value?.dtm === 1 ? Number.POSITIVE_INFINITY : penalty,
    solutions: solutions.length,
    searchCost:
      difficulty === "hard" ? (penalty + lengthMiss / 2) / 8 + surplus : penalty + lengthMiss / 2 + surplus / 4,
  };
}

function missingTemptingMoves(position: Chess, mistakes: readonly RankedMove[], wanted: number): number {
  let missing = wanted;
  for (const { move } of mistakes) if (exchangeAfter(after(position, move), move).lost <= 0 && --missing === 0) break;
  return missing;
}

/** By how many plies a win is too short or too long. */
function missedLength(position: Chess, { value, moves }: Ranking, difficulty: Difficulty): number {
  if (!isDecisive(value)) return 0;
  const plies = value.dtm ?? estimatePliesToMate(position, (moves[0] as RankedMove).move, value.dtz.plies);
  return distanceFrom(TARGETS[difficulty].pliesToMate, plies);
}

/**
 * DTZ is taken for two thirds of the way to mate. A pawn also has to walk, and each step needs some preparing, unless a
 * check wins or trades the defender at once.
 */
function estimatePliesToMate(position: Chess, best: Move, dtz: number): number {
  const { board, turn } = position;
  const stepsToPromote = [...board.pieces(turn, "pawn")].map((pawn) => 7 - relativeRank(turn, pawn));
  const pliesPerStep = dtz <= 5 && isDirectCheck(position, best) ? 2 : 8;
  return 1.5 * dtz + 10 + (stepsToPromote.length > 0 ? pliesPerStep * Math.min(...stepsToPromote) : 0);
}

function distanceFrom([least, most]: Range, number: number): number {
  return Math.max(0, least - number, number - most);
}
