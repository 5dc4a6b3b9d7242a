/** The set that the teacher is putting together, as it is kept in `localStorage`. */

import { GOALS } from "../../lib/training/exercise/task.ts";
import type { ExerciseSet, SetExercise } from "../../lib/training/sets/set.ts";
import { MOST_CHAPTERS } from "../../lib/training/sets/study.ts";
import { replay } from "../chess/line.ts";
import { oneOf } from "../link.ts";
import { readItem, storedItems, writeItem } from "../state/storage.ts";
import { createSlice } from "../state/store.ts";

const KEY = "set";

/** A set is no larger than a Lichess study. */
export const MOST_EXERCISES = MOST_CHAPTERS;

/** How many exercises the latest addition had no room for. */
export const leftOut = createSlice(0);

function isUsable(exercise: SetExercise): boolean {
  try {
    const { fen, goal, caption, line, reason, mistake } = exercise;
    for (const moves of [line, mistake?.line ?? []]) replay({ fen, moves: [...moves] });
    return oneOf(GOALS, goal) !== undefined && [fen, caption, reason].every((text) => typeof text === "string");
  } catch {
    return false;
  }
}

/** Every render asks for the set, so each stored text is read once. */
let latest: { text: string | undefined; set: ExerciseSet } | undefined;

export function storedSet(): ExerciseSet {
  const text = storedItems().get(KEY);
  if (latest && latest.text === text) return latest.set;
  const { title, exercises } = readItem(KEY);
  const usable = Array.isArray(exercises) ? exercises.filter(isUsable) : [];
  latest = { text, set: { title: typeof title === "string" ? title : "", exercises: usable } };
  return latest.set;
}

export function changeSet(changes: Partial<ExerciseSet>): void {
  leftOut.set(0);
  writeItem(KEY, { ...storedSet(), ...changes, at: Date.now() });
}

/** A position that is in the set already is not added again. */
export function addToSet(added: readonly SetExercise[]): void {
  const all = new Map([...storedSet().exercises, ...added].map((exercise) => [exercise.fen, exercise]));
  changeSet({ exercises: [...all.values()].slice(0, MOST_EXERCISES) });
  leftOut.set(Math.max(all.size - MOST_EXERCISES, 0));
}
