/** An attempt at an exercise as plain data, and the rules that say when it is solved or missed. */
import type { Color } from "chessops/types";
import { type Category, RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { ExerciseAnswer } from "../../lib/api/exercise/answer.ts";
import { isPointMade, type Point } from "../../lib/training/course/point.ts";
import type { Difficulty, Goal } from "../../lib/training/exercise/task.ts";
import { type Line, lineOf, replay, upTo } from "../chess/line.ts";
import { graded, type MoveReview } from "../service/reviews.ts";

export type Outcome = "solved" | "missed";

/** A draw counts as held after this many of the player's moves. Fifty would be tedious. */
const MOVES_TO_HOLD = 20;

/** The player has the side to move. */
export interface Exercise {
  fen: string;
  goal: Goal;
  difficulty?: Difficulty;
  /** Where it comes from, such as "Carlsen – Aronian, 2014". */
  title?: string;
  /** The id of the lesson that teaches its idea. */
  lesson?: string;
}

export interface Attempt {
  exercise: Exercise;
  /** The player's moves are those at even indexes. */
  line: Line;
  /** One for each move of the line. */
  reviews: MoveReview[];
  orientation: Color;
  /** Whether the tables have confirmed the goal. A link may claim any goal. */
  proof: "unchecked" | "proven" | "no-tables";
  /** The best move in the present position, once it is known. It is not exact if it is the engine's. */
  bestMove?: { uci: string; san: string; exact: boolean };
  /** The first hint for the present position, once it is known. */
  idea?: string;
  /** How much the player has asked to see. */
  hint?: "idea" | "piece" | "move";
  /** The plies that best play needs from here for a capture, a pawn move or mate. It is null if that is not known. */
  pliesToProgress?: number | null;
  /** The moves that best play needs to mate from the start. It is null if that is not proven. */
  quickestMate?: number | null;
  /** Lucena follows these moves for as long as the player does. They are in UCI. */
  mainLine?: string[];
  /** A lesson is passed at its point. Without one, a win ends with mate and a draw is held for twenty moves. */
  point?: Point;
  /** Whether the player has had a hint, seen the answer or tried again after a miss. */
  helped: boolean;
}

export function newAttempt(exercise: Exercise, proof: Attempt["proof"]): Attempt {
  const game = replay({ fen: exercise.fen });
  const { turn } = game.start;
  // This holds without tables, so a lone king is never asked to win.
  const goal = game.start.hasInsufficientMaterial(turn) ? "draw" : exercise.goal;
  return { exercise: { ...exercise, goal }, line: lineOf(game), reviews: [], orientation: turn, proof, helped: false };
}

/** Starts an exercise that the service has drawn. */
export function attemptFrom({ fen, goal, difficulty, solution, lesson }: ExerciseAnswer, title?: string): Attempt {
  const [first] = solution.moves;
  return {
    ...newAttempt({ fen, goal, difficulty, title }, "proven"),
    bestMove: first && { ...first, exact: true },
    mainLine: lesson?.line.map(({ uci }) => uci),
    point: lesson?.point,
  };
}

export function pointOf({ point, exercise }: Attempt): Point {
  return point ?? (exercise.goal === "win" ? { kind: "mate" } : { kind: "hold", moves: MOVES_TO_HOLD });
}

const RESULT_NEEDED: Record<Goal, number> = { win: 1, draw: 0 };

/** Whether a verdict certainly reaches the goal. */
export const keeps = (goal: Goal, category: Category): boolean => RESULT_RANGE[category][0] >= RESULT_NEEDED[goal];

/** Whether a verdict certainly falls short of the goal. */
export const spoils = (goal: Goal, category: Category): boolean => RESULT_RANGE[category][1] < RESULT_NEEDED[goal];

export const isPlayersTurn = ({ line }: Attempt): boolean => line.moves.length % 2 === 0;

/** The index of the player's latest move. It is negative before the first. */
export const lastPlayerPly = ({ line }: Attempt): number => line.moves.length - (line.moves.length % 2 || 2);

export function outcomeOf(attempt: Attempt): Outcome | undefined {
  const { exercise, reviews, line } = attempt;
  const { goal } = exercise;
  const game = replay(line);
  const status = game.status();
  if (status === "checkmate") return isPlayersTurn(attempt) ? "missed" : "solved";
  if (status !== "ongoing") return goal === "draw" ? "solved" : "missed";
  const after = graded(reviews[lastPlayerPly(attempt)])?.after;
  if (!after) return undefined;
  if (spoils(goal, after)) return "missed";
  return keeps(goal, after) && isPointMade(pointOf(attempt), game) ? "solved" : undefined;
}

/** Where another try starts: the player's latest turn at which the goal is not known to be gone. */
export function plyToRetry(attempt: Attempt): number {
  let ply = lastPlayerPly(attempt);
  while (ply > 0 && spoils(attempt.exercise.goal, graded(attempt.reviews[ply])?.before ?? "unknown")) ply -= 2;
  return Math.max(ply, 0);
}

/** After a mistake with a refutation, the line goes on with that. Otherwise this is the attempt's own line. */
export function lineWithRefutation(attempt: Attempt): Line {
  const ply = lastPlayerPly(attempt);
  const refutation = outcomeOf(attempt) === "missed" && graded(attempt.reviews[ply])?.refutation;
  const { line } = attempt;
  return refutation && refutation.length > 0
    ? lineOf(replay({ ...line, moves: [...line.moves.slice(0, ply), ...refutation] }))
    : line;
}

/** What is known about one position does not hold for the next. */
const NEW_POSITION = { bestMove: undefined, idea: undefined, hint: undefined, pliesToProgress: undefined };

export function playMove({ line, reviews }: Attempt, uci: string): Partial<Attempt> {
  return { line: { ...line, moves: [...line.moves, uci] }, reviews: [...reviews, undefined], ...NEW_POSITION };
}

export function takeBack(attempt: Attempt): Partial<Attempt> {
  const ply = plyToRetry(attempt);
  const helped = attempt.helped || outcomeOf(attempt) === "missed";
  return { line: upTo(attempt.line, ply), reviews: attempt.reviews.slice(0, ply), helped, ...NEW_POSITION };
}

/** Forgets that tables were missing, so that the goal and the moves are looked up again. */
export function withTables({ reviews }: Attempt): Partial<Attempt> {
  const asked = reviews.map((review) => (review === "not-covered" ? undefined : review));
  return { proof: "unchecked", reviews: asked, ...NEW_POSITION };
}
