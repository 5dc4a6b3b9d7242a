/** What a lesson consists of. The lessons themselves are in chapters/. */
import type { Point } from "./point.ts";

export interface Lesson {
  readonly id: string;
  readonly title: string;
  /** It teaches the idea on the model position, and may name that position's squares. */
  readonly text: string;
  /** The idea in one sentence that is true of every practice position too. */
  readonly hint: string;
  /** The names that `/explain` has for the ideas that the lesson teaches. */
  readonly ideas: readonly string[];
  /** The model position. The player is to move. */
  readonly fen: string;
  readonly point: Point;
  /** The main line in SAN. A move may be followed by a comment in braces. */
  readonly line: string;
  /** Arrows on the model position, written as for the `arrows` parameter. */
  readonly arrows?: string;
  /** The square of the man whose map the lesson shows. */
  readonly map?: string;
  readonly practice: Practice;
}

/** How the practice positions may differ from the model position. `npm run course` finds them by these rules. */
export interface Practice {
  /** Whether the whole position may be shifted to other files, or to both other files and other ranks. */
  readonly shift?: "files" | "both";
  /** The squares of the men that may also stand elsewhere, each with how many steps away: "e3:1 a2:7". */
  readonly loose: string;
  /** So many plies of the main line hold the idea. They must stay correct, and as hard to find. */
  readonly plies: number;
  /** A position may also come from up to so many moves later in the main line. */
  readonly later?: number;
}

export interface Chapter {
  readonly title: string;
  readonly lessons: readonly Lesson[];
}
