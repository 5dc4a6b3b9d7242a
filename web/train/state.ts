/** Train's slice of the state: the exercise on the board, and where the next one comes from. */
import { EMBEDDED_PIECES } from "../../lib/analysis/tablebase.ts";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { type Ending, readEnding } from "../../lib/chess/ending.ts";
import { today } from "../../lib/clock.ts";
import { type CourseLesson, LESSONS } from "../../lib/training/course/course.ts";
import { readLine } from "../../lib/training/course/main-line.ts";
import { capitalised } from "../../lib/wording.ts";
import { lineOf, replay } from "../chess/line.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { type Attempt, attemptFrom, type Exercise, newAttempt } from "../exercise/attempt.ts";
import { Failure } from "../failure.ts";
import { type Playing, withChanges } from "../progress/playing.ts";
import { dueEntries, recordResult } from "../progress/progress.ts";
import { exercise as fetchExercise } from "../service/api.ts";
import { createSlice } from "../state/store.ts";
import { chosenParameters } from "./choice.tsx";
import { dailyTitle } from "./daily.ts";

export interface Exercising extends Playing {
  /** Whether this exercise has come back. */
  repeated?: boolean;
  /** The list that is being practised, and this exercise's index in it. */
  set?: { name: string; exercises: readonly Exercise[]; index: number };
  /** Whether its link asked for the goal to be hidden. */
  hidesGoal?: boolean;
}

/** The service has yet to draw the exercise. Without parameters, the player's stored choice is used. */
export interface Loading {
  attempt?: undefined;
  parameters?: ExerciseParameters;
  /** The ending, if the service has no tables to draw it from. */
  missing?: Ending;
}

export type Training = Exercising | Loading;

export const training = createSlice<Training | undefined>(undefined);

/** The lesson whose model position this is. */
export const lessonAt = ({ fen }: Exercise): CourseLesson | undefined => LESSONS.find((lesson) => lesson.fen === fen);

/** In a lesson's model position, Lucena follows the lesson's main line. */
export function startAttempt(exercise: Exercise, proof: Attempt["proof"]): Attempt {
  const lesson = lessonAt(exercise);
  return { ...newAttempt(exercise, proof), mainLine: lesson && lineOf(readLine(lesson).game).moves };
}

/** Starts an exercise that has come back. Its goal is known, but a larger ending may have no tables here. */
export function startAgain(exercise: Exercise): Exercising {
  const isBuiltIn = replay({ fen: exercise.fen }).start.board.occupied.size() <= EMBEDDED_PIECES;
  return { attempt: startAttempt(exercise, isBuiltIn ? "proven" : "unchecked"), repeated: true };
}

export function firstTraining(): Training {
  const [due] = dueEntries();
  return due ? startAgain(due.exercise) : {};
}

export async function drawExercise(signal: AbortSignal, parameters = chosenParameters()): Promise<Training> {
  const { seed, ending, goal, difficulty } = parameters;
  const isDaily = typeof seed === "string" && !ending && !goal && !difficulty;
  try {
    const answer = await fetchExercise(parameters, signal);
    return { attempt: attemptFrom(answer, isDaily ? dailyTitle(seed === "today" ? today() : seed) : undefined) };
  } catch (error) {
    if (!(error instanceof Failure) || error.details.code !== "not-covered") throw error;
    const material = readEnding(ending ?? "");
    if (!material) throw new Failure("No ending has such an exercise.");
    if (error.details.parameter === "ending") return { parameters, missing: material };
    const name = capitalised(nameOfEnding(material));
    throw new Failure(`${name} has no ${goal ?? "exercise"} to practise. Choose another goal or ending.`);
  }
}

export function changeAttempt(changes: Partial<Attempt>): void {
  const state = training.get();
  if (!state?.attempt) return;
  const exercise = changes.exercise ?? state.attempt.exercise;
  training.set({ ...state, ...withChanges(state, changes, (result) => recordResult(exercise, result)) });
}
