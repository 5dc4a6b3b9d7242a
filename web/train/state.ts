/** Train's slice of the state: which exercise comes next, and how an attempt's result reaches the stored progress. */
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { readEnding } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { replay } from "../chess/line.ts";
import { capitalised, howToGetTables, nameOfEnding } from "../chess/wording.ts";
import { type Attempt, type Exercise, newAttempt, outcomeOf } from "../exercise/attempt.ts";
import { Failure } from "../failure.ts";
import { exercise as fetchExercise } from "../service/api.ts";
import { dueEntries, isForgotten, recordResult, resultOf } from "../state/progress.ts";
import { lastSeen, markSeen } from "../state/seen.ts";
import { createSlice } from "../state/store.ts";
import { chosenParameters } from "./choice.tsx";
import { CLASSICS } from "./classics.ts";

const BUILT_IN_PIECES = 4;

export interface Playing {
  attempt: Attempt;
  /** Whether this is a missed exercise that has come back. */
  repeated?: boolean;
  /** The list that is being practised, and this exercise's index in it. */
  set?: { name: string; exercises: readonly Exercise[]; index: number };
  /** Only an attempt's first result goes into the progress. */
  recorded?: boolean;
}

/** The service has yet to draw the exercise. Without parameters, the player's stored choice is used. */
export interface Loading {
  attempt?: undefined;
  parameters?: ExerciseParameters;
}

export type Training = Playing | Loading;

export const training = createSlice<Training | undefined>(undefined);

const isBuiltIn = ({ fen }: Exercise): boolean => replay({ fen }).start.board.occupied.size() <= BUILT_IN_PIECES;

/** Starts a classic or a missed exercise. Its goal is known, but a larger ending may have no tables here. */
export function startKnown({ fen, goal, difficulty, title, lesson }: Exercise, repeated = false): Playing {
  const exercise = { fen, goal, difficulty, title, lesson };
  return { attempt: newAttempt(exercise, isBuiltIn(exercise) ? "proven" : "unchecked"), repeated };
}

/** The first screen needs no request as long as a missed exercise is due or a classic is untried. */
export function firstTraining(): Training {
  const due = dueEntries().find(({ exercise }) => isBuiltIn(exercise));
  if (due) return startKnown(due.exercise, true);
  const classic = CLASSICS.find((candidate) => !resultOf(candidate) && isBuiltIn(candidate));
  return classic ? startKnown(classic) : {};
}

export async function drawExercise(signal: AbortSignal, parameters = chosenParameters()): Promise<Playing> {
  const { fen, goal, difficulty, solution } = await fetchExercise(parameters, signal).catch((error) => {
    const uncovered = error instanceof Failure && error.details.code === "not-covered";
    throw uncovered ? new Failure(whyNoExercise(error, parameters)) : error;
  });
  const [first] = solution.moves;
  return {
    attempt: { ...newAttempt({ fen, goal, difficulty }, "proven"), bestMove: first && { ...first, exact: true } },
  };
}

function whyNoExercise({ details }: Failure, parameters: ExerciseParameters): string {
  const ending = readEnding(parameters.ending ?? "");
  if (!ending) return "No ending has such an exercise.";
  const name = nameOfEnding(ending);
  if (details.parameter === "ending") return `Lucena has no tables for ${name}. ${howToGetTables(ending)}`;
  return `${capitalised(name)} has no ${parameters.goal ?? "exercise"} to practise. Choose another goal or ending.`;
}

/** Whether the player still knows the answer to a position of this attempt, from an earlier try or the analysis. */
function remembersAnswer({ line }: Attempt): boolean {
  const game = replay(line);
  return !isForgotten(lastSeen(line.moves.map((_, ply) => fenOf(game.positionAt(ply)))));
}

/** Every change to the attempt goes through here, so that its first result is always recorded. */
export function changeAttempt(changes: Partial<Attempt>): void {
  const state = training.get();
  if (!state?.attempt) return;
  const attempt = { ...state.attempt, ...changes };
  const { exercise } = attempt;
  const outcome = outcomeOf(attempt);
  if (outcome === "missed" || (attempt.hint && attempt.bestMove)) markSeen(exercise.fen);
  if (outcome && !state.recorded) {
    attempt.helped ||= outcome === "solved" && remembersAnswer(attempt);
    recordResult(exercise, outcome === "solved" && attempt.helped ? "helped" : outcome);
  }
  training.set({ ...state, attempt, recorded: state.recorded || Boolean(outcome) });
}
