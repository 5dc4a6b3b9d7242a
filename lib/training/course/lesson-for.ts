/** Finds the lesson that teaches what a blunder missed. It holds no texts, so the page can import it. */
import type { Ending } from "../../chess/ending.ts";
import type { Goal } from "../exercise/task.ts";

/** The ids of lessons by ending and goal, and then by idea. The first idea that applies wins, and `any` always applies. */
export const LESSONS_BY_ENDING: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "KPvK win": { any: "opposition" },
  "KPvKR win": { any: "saavedra" },
  "KRPvKR win": { any: "lucena" },
};

/**
 * The lesson's id, if the course has one. The blunderer's army comes first in `ending`, `goal` is the result that the
 * blunder gave away, and `ideas` are names from `/explain`.
 */
export function lessonFor(ending: Ending, goal: Goal, ideas: readonly string[]): string | undefined {
  const lessons = Object.entries(LESSONS_BY_ENDING[`${ending} ${goal}`] ?? {});
  return lessons.find(([idea]) => idea === "any" || ideas.includes(idea))?.[1];
}
