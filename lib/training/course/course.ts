/** The course: its chapters in teaching order. */
import { Problem, quote } from "../../problem.ts";
import { BASIC_MATES } from "./chapters/basic-mates.ts";
import { KING_AND_PAWN } from "./chapters/king-and-pawn.ts";
import { MINOR_PIECES } from "./chapters/minor-pieces.ts";
import { PAWN_ENDINGS } from "./chapters/pawn-endings.ts";
import { QUEEN_ENDINGS } from "./chapters/queen-endings.ts";
import { ROOK_AGAINST_PAWN } from "./chapters/rook-against-pawn.ts";
import { ROOK_ENDINGS } from "./chapters/rook-endings.ts";
import type { Chapter, Lesson } from "./lesson.ts";

const CHAPTERS: readonly Chapter[] = [
  BASIC_MATES,
  KING_AND_PAWN,
  PAWN_ENDINGS,
  QUEEN_ENDINGS,
  ROOK_AGAINST_PAWN,
  ROOK_ENDINGS,
  MINOR_PIECES,
];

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
