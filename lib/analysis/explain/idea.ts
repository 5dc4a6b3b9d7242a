/**
 * The interface that every idea implements. An idea is one file in `ideas/` and one line in `all-ideas.ts`. Its finder
 * looks at a situation, tests its claim against the tables, and returns the idea or nothing.
 */
import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import type { Move } from "../../chess/moves.ts";
import type { Category } from "../category.ts";

/** A result under the 50-move rule: 1 is a win, 0 a draw and -1 a loss. */
export type Result = 1 | 0 | -1;

export interface MoveResult {
  readonly move: Move;
  readonly san: string;
  readonly category: Category;
  /** From the mover's view. It is undefined where it is not proven. */
  readonly result: Result | undefined;
}

/** One move of a line, with the positions before and after it. */
export interface Step {
  readonly before: Chess;
  readonly move: Move;
  readonly san: string;
  readonly after: Chess;
}

/** Asks local tables about any position, which takes microseconds. The game's history does not count. */
export interface Tables {
  /** The result for the side to move. It is undefined for an illegal position, or one that no local table holds. */
  result(position: Chess): Promise<Result | undefined>;
  /** The results of all the legal moves, best first. */
  moves(position: Chess): Promise<MoveResult[]>;
}

/** What is to be explained: a position with its best line, or a mistake with its refutation. */
export interface Situation {
  readonly position: Chess;
  /** For the side to move. */
  readonly result: Result;
  /** Every legal move, best first. */
  readonly moves: readonly MoveResult[];
  /** The move that was asked about. If its result is worse than the position's, the idea must say why it fails. */
  readonly tried: MoveResult | undefined;
  /** Natural play from the position, as the reader will see it. It starts with the tried move, if there is one. */
  readonly line: readonly Step[];
  readonly tables: Tables;
}

export interface Idea {
  /** The usual name, in lower case and with hyphens, such as `key-square`. */
  readonly name: string;
  /** One whole sentence, or two short ones. The verdict comes before it and the line after it, so it repeats neither. */
  readonly text: string;
  /** The squares to circle on a diagram of the situation's position. */
  readonly squares: readonly Square[];
  /** Written as the `arrows` parameter takes them: `Ge2e4` is green, and B, R and Y are blue, red and yellow. */
  readonly arrows: readonly string[];
}

/** A diagram of the position can show what happens within this many plies. An idea that lies deeper has no marks. */
export const MOST_DRAWN_PLIES = 3;

export type IdeaFinder = (situation: Situation) => Idea | undefined | Promise<Idea | undefined>;

/** Green shows a good move, red a mistake or a threat, and blue and yellow a plan or a line of force. */
export function arrow(color: "G" | "B" | "R" | "Y", { from, to }: { from: Square; to: Square }): string {
  return `${color}${makeSquare(from)}${makeSquare(to)}`;
}

/** Whether the situation is that of a tried move which gives a result away. */
export function isMistake({ tried, result }: Situation): boolean {
  return tried?.result !== undefined && tried.result < result;
}

/** An idea as answers give it, with its squares by name. */
export interface IdeaAnswer {
  name: string;
  text: string;
  squares: string[];
  arrows: string[];
}

export function ideaAnswer({ name, text, squares, arrows }: Idea): IdeaAnswer {
  return { name, text, squares: squares.map(makeSquare), arrows: [...arrows] };
}
