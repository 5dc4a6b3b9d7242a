/**
 * The player's stored results in exercises and lessons, and which of them are due. docs/trainer.md gives the format.
 * Each has its own key, so two tabs never overwrite each other, and damage costs one result at most.
 */
import { type Ending, endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { DIFFICULTIES, GOALS } from "../../lib/training/exercise/task.ts";
import { replay } from "../chess/line.ts";
import type { Exercise } from "../exercise/attempt.ts";
import { oneOf } from "../link.ts";
import { type Items, readItem, storedItems, writeItem, writeItems } from "../state/storage.ts";
import { afterAttempt, RESULTS, type Result, reviewDate, type Standing } from "./schedule.ts";

/** An answer counts as forgotten after this many other exercises, or after this long. */
const FORGOTTEN_AFTER = { exercises: 3, ms: 3_600_000 };

export interface Entry extends Standing {
  exercise: Exercise;
  /** The player's army comes first. */
  ending: Ending;
}

const keyOf = ({ goal, fen }: Exercise): string => `exercise/${goal}/${fen}`;
const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** Returns undefined for fields that are damaged. */
export function standingIn(fields: Record<string, unknown>): Standing | undefined {
  const [result, at] = [oneOf(RESULTS, fields.result), fields.at];
  if (typeof at !== "number" || result !== fields.result) return undefined;
  return { result, at, level: Math.trunc(Number(fields.level)) || 0, since: Number(fields.since) || undefined };
}

const readStanding = (key: string): Standing | undefined => standingIn(readItem(key));

function readEntry(key: string): Entry | undefined {
  const [, goalName, fen] = /^exercise\/(\w+)\/(.+)$/.exec(key) ?? [];
  const goal = oneOf(GOALS, goalName);
  const standing = goal && readStanding(key);
  if (!goal || !standing) return undefined;
  try {
    const { start } = replay({ fen });
    const { difficulty, title, lesson } = readItem(key);
    const details = { difficulty: oneOf(DIFFICULTIES, difficulty), title: textOf(title), lesson: textOf(lesson) };
    return {
      ...standing,
      exercise: { fen: fenOf(start), goal, ...details },
      ending: endingOf(start.board, start.turn),
    };
  } catch {
    return undefined;
  }
}

interface Progress {
  entries: readonly Entry[];
  /** The latest attempt at each exercise and lesson. */
  attempts: readonly Standing[];
}

/** Every render asks for the progress, so it is read once for each state of the storage. */
const progressByItems = new WeakMap<Items, Progress>();

function progress(): Progress {
  const items = storedItems();
  const known = progressByItems.get(items);
  if (known) return known;
  const keys = [...items.keys()];
  const oldestFirst = (a: Standing, b: Standing): number => a.at - b.at;
  const entries = keys.flatMap((key) => readEntry(key) ?? []).sort(oldestFirst);
  const lessons = keys.flatMap((key) => (key.startsWith("lesson/") && readStanding(key)) || []);
  const read = { entries, attempts: [...entries, ...lessons].filter(({ result }) => result).sort(oldestFirst) };
  progressByItems.set(items, read);
  return read;
}

/** Every exercise that was tried or added, the oldest first. */
export const allEntries = (): readonly Entry[] => progress().entries;

const entryOf = (exercise: Exercise): Entry | undefined => readEntry(keyOf(exercise));

export const resultOf = (exercise: Exercise): Result | undefined => entryOf(exercise)?.result;

export const lessonStanding = (id: string): Standing | undefined => readStanding(`lesson/${id}`);

export const unsolvedEntries = (): Entry[] => allEntries().filter(({ result }) => result !== "solved");

/** Whether the player has had time to forget what they saw at that moment. */
export function isForgotten(at: number): boolean {
  const later = progress().attempts.at(-FORGOTTEN_AFTER.exercises);
  return Date.now() - at >= FORGOTTEN_AFTER.ms || (later !== undefined && later.at > at);
}

export function isDue(standing: Standing): boolean {
  if (standing.result === "solved") return Date.now() >= (reviewDate(standing) ?? Infinity);
  return !standing.result || isForgotten(standing.at);
}

export const dueEntries = (): Entry[] => allEntries().filter(isDue);

/** Solving something that was missed replaces its result, so the time of the latest miss is also stored by itself. */
function streakStart(): number {
  const latestMiss = progress().attempts.findLast(({ result }) => result !== "solved");
  return Math.max(Number(readItem("streak").since) || 0, latestMiss?.at ?? 0);
}

/** How many exercises and lessons were solved unaided since the latest one that was not. */
export function streak(): number {
  const since = streakStart();
  return progress().attempts.filter(({ at }) => at > since).length;
}

/** The stored fields of an exercise. Details that it lacks stay as they were stored. */
function fieldsOf({ difficulty, title, lesson }: Exercise, stored: Exercise | undefined): object {
  return {
    difficulty: difficulty ?? stored?.difficulty,
    title: title ?? stored?.title,
    lesson: lesson ?? stored?.lesson,
  };
}

function record(key: string, previous: Standing | undefined, result: Result, details?: object): void {
  if (previous?.result && previous.result !== "solved") writeItem("streak", { since: streakStart() });
  const { level, ...standing } = afterAttempt(previous, result, Date.now());
  writeItem(key, { ...standing, level: level || undefined, ...details });
}

export function recordResult(exercise: Exercise, result: Result): void {
  const previous = entryOf(exercise);
  record(keyOf(exercise), previous, result, fieldsOf(exercise, previous?.exercise));
}

/** A lesson always comes back, so even its first success starts the reviews. */
export function recordLesson(id: string, result: Result, previous = lessonStanding(id)): void {
  record(`lesson/${id}`, previous ?? { at: 0, level: 0 }, result);
}

/**
 * Adds exercises to those that come back. They are due at once, and again at growing intervals after they are solved.
 * One that is stored already keeps its result. Each FEN must be as `fenOf` writes it.
 */
export function addExercises(exercises: readonly Exercise[]): void {
  writeItems(
    exercises.map((exercise) => {
      const [key, stored] = [keyOf(exercise), entryOf(exercise)];
      return [key, { ...(stored ? readItem(key) : { at: Date.now() }), ...fieldsOf(exercise, stored?.exercise) }];
    }),
  );
}
