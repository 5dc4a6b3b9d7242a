/** The course: its chapters in teaching order. */
import { Problem, quote } from "../../problem.ts";
import { KING_AND_PAWN } from "./chapters/pawn.ts";
import type { Chapter, Lesson } from "./lesson.ts";

const CHAPTERS: readonly Chapter[] = [KING_AND_PAWN];

export interface CourseLesson extends Lesson {
  readonly chapter: string;
}

export const LESSONS: readonly CourseLesson[] = CHAPTERS.flatMap(({ title, lessons }) =>
  lessons.map((lesson) => ({ ...lesson, chapter: title })),
);

export function findLesson(id: string): CourseLesson {
  const lesson = LESSONS.find((candidate) => candidate.id === id);
  if (lesson) return lesson;
  const detail = `There is no lesson ${quote(id)}. The lessons are ${LESSONS.map((known) => known.id).join(", ")}.`;
  throw new Problem("invalid-parameter", detail, { parameter: "lesson" });
}
