import type { Color } from "chessops/types";
import type { Line, Omission, Review } from "./api.ts";

export type Goal = "win" | "draw";
export type Difficulty = "easy" | "medium" | "hard";

/** A move's review, why it has none, or null where nobody has asked yet. */
export type Grade = Review | Omission | null;

export interface GradedLine {
  line: Line;
  /** One for each move. */
  grades: Grade[];
}

/** The player has the side to move. */
export interface Task {
  fen: string;
  goal: Goal;
  difficulty?: Difficulty;
}

export interface Training extends GradedLine {
  mode: "train";
  orientation: Color;
  task: Task;
  /** Whether the tables have been asked about the goal, and knew it. */
  proof: "wanted" | "proven" | "no-tables";
  /** The best move now, where it is known, and how much of it the player has asked to see. */
  hint?: { uci: string; san: string; exact: boolean; shown: "nothing" | "piece" | "move" };
  helped: boolean;
  /** Only the first result of an attempt goes into the progress. */
  recorded: boolean;
  /** A missed exercise that came back. */
  repeated: boolean;
}

export interface Analysis {
  mode: "analyse";
  orientation: Color;
  title: string;
  /** The game, and then each line that left it. All are whole, from the start. */
  lines: GradedLine[];
  shown: number;
  ply: number;
}

export interface Editing {
  mode: "edit";
  orientation: Color;
  placement: string;
  turn: Color;
  castling: boolean;
}

/** All that a reload or the Back button must bring back. It is plain data. */
export type Session = Training | Analysis | Editing;

export const upTo = (line: Line, ply: number): Line => ({ ...line, moves: line.moves.slice(0, ply) });

export function cut({ line, grades }: GradedLine, ply: number): GradedLine {
  return { line: upTo(line, ply), grades: grades.slice(0, ply) };
}

export function extended({ line, grades }: GradedLine, uci: string, grade: Grade = null): GradedLine {
  return { line: { ...line, moves: [...line.moves, uci] }, grades: [...grades, grade] };
}

export function reviewOf(grade: Grade | undefined): Review | undefined {
  return grade && typeof grade === "object" ? grade : undefined;
}

export const shownLine = ({ lines, shown }: Analysis): GradedLine => lines[shown] as GradedLine;

/** The moves that lead to the position on the board. */
export function lineOnBoard(session: Training | Analysis): Line {
  return session.mode === "train" ? session.line : upTo(shownLine(session).line, session.ply);
}
