/**
 * The player's stored results, and which missed exercises are due to come back. docs/trainer.md gives the format.
 * Each exercise has its own key, so two tabs never overwrite each other, and damage costs one exercise at most.
 */
import { type Ending, endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { replay } from "../chess/line.ts";
import { DIFFICULTIES, type Exercise, GOALS } from "../exercise/attempt.ts";
import { oneOf } from "../state/link.ts";
import { type Items, readItem, storedItems, writeItem } from "../state/storage.ts";

const RESULTS = ["solved", "helped", "missed"] as const;
export type Result = (typeof RESULTS)[number];

/** An answer counts as forgotten after this many other exercises, or after this long. */
const FORGOTTEN_AFTER = { exercises: 3, ms: 3_600_000 };

export interface Entry {
  exercise: Exercise;
  /** The player's army comes first. */
  ending: Ending;
  result: Result;
  /** In milliseconds since 1970. */
  at: number;
}

const keyOf = ({ goal, fen }: Exercise): string => `exercise/${goal}/${fen}`;

function readEntry(key: string): Entry | undefined {
  const [, goalName, fen] = /^exercise\/(\w+)\/(.+)$/.exec(key) ?? [];
  const fields = readItem(key);
  const [goal, result, at] = [oneOf(GOALS, goalName), oneOf(RESULTS, fields.result), fields.at];
  if (!goal || !result || typeof at !== "number") return undefined;
  try {
    const { start } = replay({ fen });
    const exercise = { fen: fenOf(start), goal, difficulty: oneOf(DIFFICULTIES, fields.difficulty) };
    return { exercise, ending: endingOf(start.board, start.turn), result, at };
  } catch {
    return undefined;
  }
}

/** Every render asks for the entries, so they are read once for each state of the storage. */
const entriesByItems = new WeakMap<Items, readonly Entry[]>();

/** The oldest first. */
export function allEntries(): readonly Entry[] {
  const items = storedItems();
  const entries =
    entriesByItems.get(items) ?? [...items.keys()].flatMap((key) => readEntry(key) ?? []).sort((a, b) => a.at - b.at);
  entriesByItems.set(items, entries);
  return entries;
}

export const resultOf = (exercise: Exercise): Result | undefined => readEntry(keyOf(exercise))?.result;

export const unsolvedEntries = (): Entry[] => allEntries().filter(({ result }) => result !== "solved");

/** Whether the player has had time to forget what they saw at that moment. */
export function isForgotten(at: number): boolean {
  const laterExercises = allEntries().at(-FORGOTTEN_AFTER.exercises);
  return Date.now() - at >= FORGOTTEN_AFTER.ms || (laterExercises !== undefined && laterExercises.at > at);
}

export const dueEntries = (): Entry[] => unsolvedEntries().filter(({ at }) => isForgotten(at));

/** Solving a missed exercise replaces its entry, so the time of the latest miss is also stored by itself. */
function streakStart(): number {
  return Math.max(Number(readItem("streak").since) || 0, unsolvedEntries().at(-1)?.at ?? 0);
}

/** How many exercises were solved unaided since the latest one that was not. */
export function streak(): number {
  const since = streakStart();
  return allEntries().filter(({ at }) => at > since).length;
}

export function recordResult(exercise: Exercise, result: Result): void {
  const previous = readEntry(keyOf(exercise));
  if (previous && previous.result !== "solved") writeItem("streak", { since: streakStart() });
  const difficulty = exercise.difficulty ?? previous?.exercise.difficulty;
  writeItem(keyOf(exercise), { result, at: Date.now(), difficulty });
}
