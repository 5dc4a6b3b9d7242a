/** The Course view, which is the page's home. It shows the contents, a lesson, or practice of a lesson. */
import type { VNode } from "preact";
import { findLesson, LESSONS } from "../../lib/training/course/course.ts";
import { readLine } from "../../lib/training/course/main-line.ts";
import { lineOf, linkOf } from "../chess/line.ts";
import { Failure } from "../failure.ts";
import type { Link } from "../link.ts";
import { analysisLink } from "../progress/playing.ts";
import type { View } from "../state/navigation.ts";
import { Contents } from "./contents.tsx";
import { LessonPage } from "./lesson.tsx";
import { PracticePage } from "./practice.tsx";
import { type CourseState, course } from "./state.ts";

export const courseView: View<CourseState> = {
  name: "Course",
  slice: course,
  render,
  enter: (state) => state ?? { page: "contents" },
  top: { page: "contents" },
  game,
  fromLink,
  toLink,
  restore(saved) {
    // A history entry may outlive its lesson, and then the address decides what opens.
    const state = saved as CourseState;
    if (state.page !== "contents") findLesson(state.id);
    return state;
  },
};

function render(state: CourseState): VNode {
  if (state.page === "contents") return <Contents />;
  const lesson = findLesson(state.id);
  if (state.page === "lesson") return <LessonPage key={lesson.id} lesson={lesson} state={state} />;
  return <PracticePage key={lesson.id} lesson={lesson} state={state} />;
}

function game(state: CourseState): Link | undefined {
  if (state.page === "contents") return undefined;
  if (state.page === "practice") return state.playing && analysisLink(state.playing.attempt);
  return { ...linkOf(lineOf(readLine(findLesson(state.id)).game)), ply: String(state.ply), from: "exercise" };
}

function fromLink({ course, lesson: id, seed }: Link): CourseState | undefined {
  if (!id) return course ? { page: "contents" } : undefined;
  if (!LESSONS.some((lesson) => lesson.id === id)) throw new Failure(`There is no lesson "${id}".`);
  if (!seed) return { page: "lesson", id, ply: 0 };
  if (!/^\d{1,15}$/.test(seed)) throw new Failure("A lesson's seed must be a whole number.");
  return { page: "practice", id, seed: Number(seed) };
}

function toLink(state: CourseState): Link {
  if (state.page === "contents") return {};
  return { lesson: state.id, seed: state.page === "practice" ? String(state.seed) : undefined };
}
