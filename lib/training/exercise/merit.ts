import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import { isDrawn } from "../../analysis/category.ts";
import { relativeRank } from "../../analysis/placement.ts";
import type { RankedMove, Ranking } from "../../analysis/ranking.ts";
import { capturesIn, exchangeAfter } from "../../analysis/tactics.ts";
import { isDecisive } from "../../analysis/value.ts";
import { after, type Move } from "../../chess/moves.ts";
import type { Difficulty, Goal, Task } from "./task.ts";

type Range = readonly [least: number, most: number];

/** What a difficulty aims at: the first moves that keep the goal, the lures, and a win's plies to mate. */
const AIMS: Record<Difficulty, { keeps: Range; lures: number; plies: Range }> = {
  easy: { keeps: [3, Number.POSITIVE_INFINITY], lures: 1, plies: [3, 25] },
  medium: { keeps: [2, 3], lures: 2, plies: [13, 45] },
  hard: { keeps: [1, 1], lures: 2, plies: [19, Number.POSITIVE_INFINITY] },
};

/** More than all other flaws together: a hard exercise has a second right move only where the search finds no other. */
const SECOND_SOLUTION = 100;

/** How far a position falls short of a perfect exercise. */
export interface Merit {
  /** Infinite for a mate in one, which is no exercise but may lie next to one. */
  readonly flaws: number;
  /** How many first moves keep the goal. */
  readonly solutions: number;
  /** The flaws, with a slope that leads towards fewer right moves where that is the aim. */
  readonly distance: number;
}

/** A loss that the 50-move rule saves holds a draw too. */
export function keepsGoal({ category }: RankedMove, goal: Goal): boolean {
  return goal === "win" ? category === "win" : isDrawn(category);
}

/** Nothing, where the position is no exercise: its goal is another, or no move spoils it. */
export function meritOf(position: Chess, ranking: Ranking, { goal, difficulty }: Task): Merit | undefined {
  const keeps = ranking.moves.filter((entry) => keepsGoal(entry, goal));
  const spoilers = ranking.moves.slice(keeps.length);
  if (ranking.category !== goal || spoilers.length === 0) return undefined;

  const aim = AIMS[difficulty];
  const surplus = Math.max(0, keeps.length - aim.keeps[1]);
  const isObvious = ({ move }: RankedMove) => move.promotion === "queen";
  const flaws =
    (difficulty === "hard" && surplus > 0 ? SECOND_SOLUTION : Math.min(2, outside(keeps.length, aim.keeps))) +
    2 * (aim.lures - countLures(position, spoilers, aim.lures)) +
    (keeps.some(isObvious) ? 4 : 0) +
    (position.isCheck() ? 3 : 0) +
    (isThreatened(position) ? 6 : 0) +
    lengthFlaws(position, ranking, difficulty);
  return {
    flaws: ranking.value?.dtm === 1 ? Number.POSITIVE_INFINITY : flaws,
    solutions: keeps.length,
    distance: difficulty === "hard" ? flaws / 8 + surplus : flaws + surplus / 4,
  };
}

function lengthFlaws(position: Chess, { value }: Ranking, difficulty: Difficulty): number {
  if (!isDecisive(value)) return 0;
  const plies = value.dtm ?? estimatePliesToMate(position, value.dtz.plies);
  const justRuns = difficulty !== "easy" && value.dtz.plies === 1;
  return Math.min(5, outside(plies, AIMS[difficulty].plies) / 2) + (justRuns ? 3 : 0);
}

/** DTZ is taken for half of the way to mate. A pawn also has to walk, and each step needs some preparing. */
function estimatePliesToMate({ board, turn }: Chess, dtz: number): number {
  const stepsToSeventh = [...board.pieces(turn, "pawn")].map((pawn) => 6 - relativeRank(turn, pawn));
  return 2 * dtz + 10 + (stepsToSeventh.length > 0 ? 8 * Math.min(...stepsToSeventh) : 0);
}

/** A lure spoils the goal although it gives nothing away. */
function countLures(position: Chess, spoilers: readonly RankedMove[], enough: number): number {
  const looksSafe = (move: Move) => exchangeAfter(after(position, move), move).lost <= 0;
  let lures = 0;
  for (const { move } of spoilers) if (looksSafe(move) && ++lures === enough) break;
  return lures;
}

/** Whether the opponent could take something, if it were to move. */
function isThreatened(position: Chess): boolean {
  const passed = position.clone();
  passed.turn = opposite(position.turn);
  return capturesIn(passed).length > 0;
}

function outside(number: number, [least, most]: Range): number {
  return Math.max(0, least - number, number - most);
}
