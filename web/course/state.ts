/** The course's slice of the state: its contents, a lesson that is being read, or practice of one. */
import type { CourseLesson } from "../../lib/training/course/course.ts";
import type { Marks } from "../components/board.tsx";
import type { Playing } from "../progress/playing.ts";
import { follow } from "../state/navigation.ts";
import { createSlice } from "../state/store.ts";
import { nextLesson, statusOf } from "./plan.ts";

export interface Reading {
  page: "lesson";
  id: string;
  /** How many moves of the main line are on the board. */
  ply: number;
  flipped?: boolean;
  /** A move of the player's own from there, and its explanation once that is known. */
  tried?: { uci: string; text?: string; marks?: Marks; lacksTables?: boolean };
}

export interface Practising {
  page: "practice";
  id: string;
  seed: number;
  /** Undefined until the service has given the position. */
  playing?: Playing;
  /** Whether the service has no tables for the lesson's ending. */
  lacksTables?: boolean;
}

export type CourseState = { page: "contents" } | Reading | Practising;

export const course = createSlice<CourseState | undefined>(undefined);

const SEEDS = 10_000;

export const openContents = (): unknown => follow([{ course: "contents" }]);

export const openLesson = ({ id }: CourseLesson): unknown => follow([{ lesson: id }]);

/** Seeds that follow each other give different positions, so only the first is random. */
export function openPractice({ id }: CourseLesson, seed = Math.floor(Math.random() * SEEDS)): void {
  follow([{ lesson: id, seed: String(seed) }]);
}

/** A review goes straight to practice, because reading the lesson first would give the idea away. */
export function openNext(): void {
  const lesson = nextLesson();
  if (!lesson) openContents();
  else if (statusOf(lesson) === "new") openLesson(lesson);
  else openPractice(lesson);
}
