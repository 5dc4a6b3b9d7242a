/** A set of exercises for a class, as plain data. study.ts writes it as PGN, and sheet.ts as a page to print. */
import type { Color } from "chessops/types";
import { isDrawn } from "../../analysis/category.ts";
import type { Game } from "../../chess/game.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { readGame } from "../../pgn/read-game.ts";
import type { Goal } from "../exercise/task.ts";
import { type Blunder, describeChange } from "../review/findings.ts";

export interface ExerciseSet {
  readonly title: string;
  readonly exercises: readonly SetExercise[];
}

export interface SetExercise {
  /** The pupil has the side to move. */
  readonly fen: string;
  readonly goal: Goal;
  /** Where the position comes from, such as a game or a lesson. Pupils see it beside the task. */
  readonly caption: string;
  /** The solution's moves, in SAN. */
  readonly line: readonly string[];
  /** Why the solution works, in whole sentences. */
  readonly reason: string;
  /** A move that fails, followed by its refutation, in SAN. */
  readonly mistake?: { readonly line: readonly string[]; readonly reason: string } | undefined;
}

/** Gives nothing unless the position has a proven result that does not depend on the game's earlier moves. */
export function exerciseOfBlunder(blunder: Blunder, caption: string): SetExercise | undefined {
  const { fen, san, afterRepetition, withoutRepetition } = blunder;
  const verdict = withoutRepetition ?? blunder;
  const { before, better, line, reason = "", refutation = [san] } = verdict;
  const failsAlone = !afterRepetition || withoutRepetition !== undefined;
  // A repetition only makes draws. So a win is a win without it too, but a draw may have needed it.
  if (before !== "win" && !(failsAlone && isDrawn(before))) return undefined;
  const goal = before === "win" ? "win" : "draw";
  const mistake = { line: refutation, reason: `${san} ${describeChange(verdict)}. ${reason}`.trim() };
  const effect = better.endsWith("#") ? "is checkmate" : `keeps the ${goal}`;
  return { fen, goal, caption, line, reason: `${better} ${effect}.`, mistake: failsAlone ? mistake : undefined };
}

/** Of the exercises that differ only in their move counters, this keeps the first. */
export function withoutDuplicates<Exercise extends { fen: string }>(exercises: readonly Exercise[]): Exercise[] {
  const byPosition = new Map<string, Exercise>();
  for (const exercise of exercises) {
    const position = exercise.fen.split(" ", 4).join(" ");
    if (!byPosition.has(position)) byPosition.set(position, exercise);
  }
  return [...byPosition.values()];
}

interface SolvedExercise {
  readonly fen: string;
  readonly goal: Goal;
  readonly solution: { readonly summary: string; readonly moves: readonly { readonly san: string }[] };
}

/** Takes an answer of `/exercise`. `idea` is what a lesson or an explanation says about the position. */
export function exerciseOfAnswer({ fen, goal, solution }: SolvedExercise, caption: string, idea = ""): SetExercise {
  return {
    fen,
    goal,
    caption,
    line: solution.moves.map(({ san }) => san),
    reason: `${solution.summary} ${idea}`.trim(),
  };
}

export function pupilSide({ fen }: Pick<SetExercise, "fen">): Color {
  return fen.split(" ")[1] === "b" ? "black" : "white";
}

export function describeTask(exercise: Pick<SetExercise, "fen" | "goal">): string {
  return `${SIDE_NAMES[pupilSide(exercise)]} to move and ${exercise.goal}`;
}

/** Plays a line from the exercise's position. It throws a `Problem` if a move is illegal. */
export function playLine({ fen }: SetExercise, moves: readonly string[]): Game {
  return readGame({ fen, moves }).game;
}
