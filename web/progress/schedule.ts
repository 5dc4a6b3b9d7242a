/**
 * Decides when a lesson or an exercise comes back. What was missed returns within the sitting,
 * and what was learnt returns after a growing number of days.
 */

export const RESULTS = ["solved", "helped", "missed"] as const;
export type Result = (typeof RESULTS)[number];

/** The days until the next review, for each level from 1. The last interval repeats. */
const INTERVALS = [1, 3, 7, 21, 60, 180];

/** How a player stands with one lesson or exercise. */
export interface Standing {
  /** The result of the latest attempt. An exercise that was added but not yet tried has none. */
  result?: Result;
  /** When it was tried or added, in milliseconds since 1970. */
  at: number;
  /** How many reviews in a row were solved unaided. At level 0, a solved exercise does not come back. */
  level: number;
  /** When it was last solved at its due time. The interval counts from then, so extra practice does not put it off. */
  since?: number;
}

/** The start of the local day on which something solved is due again. */
export function reviewDate({ result, at, level, since = at }: Standing): number | undefined {
  const days = INTERVALS[Math.min(level, INTERVALS.length) - 1];
  if (result !== "solved" || !days) return undefined;
  const date = new Date(since);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

/** The standing after an attempt. Without a previous standing, a success starts no reviews. */
export function afterAttempt(previous: Standing | undefined, result: Result, at: number): Standing {
  if (result !== "solved" || !previous) return { result, at, level: 0 };
  if (previous.result !== "solved") return { result, at, level: 1 };
  const due = reviewDate(previous);
  if (due === undefined) return { result, at, level: 0 };
  return at >= due
    ? { result, at, level: previous.level + 1 }
    : { result, at, level: previous.level, since: previous.since ?? previous.at };
}
