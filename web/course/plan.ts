/** Says how the player stands with each lesson, and which lesson comes next. */
import { type CourseLesson, LESSONS } from "../../lib/training/course/course.ts";
import { goalOf } from "../../lib/training/course/point.ts";
import { allEntries, isDue, lessonStanding } from "../progress/progress.ts";
import type { Standing } from "../progress/schedule.ts";

export type LessonStatus = "new" | "passed" | "review" | "missed";

/** Solving the model position as an exercise passes the lesson too. That is how the classics of 2.0.0 were stored. */
export function standingOf({ id, fen, point }: CourseLesson): Standing | undefined {
  const solved = allEntries().find(
    ({ exercise, result }) => exercise.fen === fen && exercise.goal === goalOf(point) && result === "solved",
  );
  return lessonStanding(id) ?? (solved && { result: "solved", at: solved.at, level: 1 });
}

export function statusOf(lesson: CourseLesson): LessonStatus {
  const standing = standingOf(lesson);
  if (!standing?.result) return "new";
  if (standing.result !== "solved") return "missed";
  return isDue(standing) ? "review" : "passed";
}

export const isPassed = (lesson: CourseLesson): boolean => standingOf(lesson)?.result === "solved";

/**
 * Lessons that are due come first, and missed ones before the others. Then comes the first new lesson after the
 * one that was tried last, so that a player may start at any chapter. A miss that is not yet due comes last.
 */
export function nextLesson(): CourseLesson | undefined {
  const tried = LESSONS.flatMap((lesson) => {
    const standing = standingOf(lesson);
    return standing?.result ? [{ ...standing, lesson }] : [];
  }).sort((a, b) => a.at - b.at);
  const missed = tried.filter(({ result }) => result !== "solved");
  const due = missed.find(isDue) ?? tried.find(isDue);
  // A review returns to an old lesson, which is not where the player has got to.
  const latest = tried.findLast(({ level }) => level <= 1);
  const onwards = [...LESSONS.slice(latest ? LESSONS.indexOf(latest.lesson) : 0), ...LESSONS];
  return due?.lesson ?? onwards.find((lesson) => statusOf(lesson) === "new") ?? missed[0]?.lesson;
}

/** Such as "King and pawn · 2 of 7". */
export function placeOf(lesson: CourseLesson): string {
  const chapter = LESSONS.filter((other) => other.chapter === lesson.chapter);
  return `${lesson.chapter} · ${chapter.indexOf(lesson) + 1} of ${chapter.length}`;
}
