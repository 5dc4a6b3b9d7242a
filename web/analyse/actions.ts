import type { Line } from "../api.ts";
import { cancelOpenings, errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { gradeLine, isPending } from "../grading.ts";
import { positionAfter, RESULT_RANGE, readMove } from "../rules.ts";
import { type Analysis, cut, extended, type Goal, type GradedLine, lineOnBoard, shownLine } from "../session.ts";
import { newTraining } from "../start.ts";
import { listeners, open, session, update } from "../store.ts";
import { fetchVerdicts, knownVerdicts, reviewFrom } from "./verdicts.ts";

/** Positions that the player only passes through are not looked up. */
const DWELL_MS = 120;

const now = (): Analysis => session() as Analysis;

/** How many moves two lines share before they part. */
export function sharedPlies(a: Line, b: Line): number {
  const parting = a.moves.findIndex((uci, ply) => uci !== b.moves[ply]);
  return parting < 0 ? a.moves.length : parting;
}

function lookUp(dwell = 0): void {
  const line = lineOnBoard(now());
  errands.board.cancel();
  if (knownVerdicts(line)?.exact || positionAfter(line).legalMoves.length === 0) return;
  errands.board.run("Looking the position up…", "This position has no verdicts yet.", async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, dwell));
    await fetchVerdicts(line, signal);
    listeners.change();
  });
}

function grade(): void {
  errands.grading.cancel();
  if (!shownLine(now()).grades.some(isPending)) return;
  errands.grading.run("Grading the moves…", "Some moves are not graded yet.", (signal) => {
    const { line, grades } = shownLine(now());
    return gradeLine(line, grades, signal, (graded) => {
      const analysis = now();
      const filled = (other: GradedLine): GradedLine => {
        const shared = sharedPlies(other.line, line);
        return { ...other, grades: other.grades.map((old, ply) => (ply < shared ? (graded[ply] ?? old) : old)) };
      };
      update({ ...analysis, lines: analysis.lines.map(filled) });
    });
  });
}

export function resumeAnalysis(): void {
  if (!knownVerdicts(lineOnBoard(now()))) lookUp();
  grade();
}

export function goTo(ply: number, shown = now().shown): void {
  const before = now();
  const next = { ...before, shown, ply };
  if (ply < 0 || ply > shownLine(next).line.moves.length || (ply === before.ply && shown === before.shown)) return;
  cancelOpenings();
  errands.move.cancel();
  update(next, "soon");
  lookUp(DWELL_MS);
  if (shown !== before.shown) grade();
}

/** No move is ever dropped: one that leaves the known lines starts another. */
export function playInAnalysis(written: string): void {
  const analysis = now();
  const { lines, shown, ply } = analysis;
  const here = cut(shownLine(analysis), ply);
  const uci = readMove(here.line, written);
  const review = reviewFrom(knownVerdicts(here.line), uci);
  const played = extended(here, uci, review);
  const follows = ({ line }: GradedLine): boolean => sharedPlies(played.line, line) > ply;
  const known = follows(shownLine(analysis)) ? shown : lines.findIndex(follows);
  if (known >= 0) {
    goTo(ply + 1, known);
    return;
  }
  const place = ply === shownLine(analysis).line.moves.length ? shown : lines.length;
  cancelOpenings();
  update({ ...analysis, lines: lines.toSpliced(place, 1, played), shown: place, ply: ply + 1 });
  lookUp();
  if (!review || place !== shown) grade();
}

export function playBestMove(): void {
  const best = knownVerdicts(lineOnBoard(now()))?.move;
  if (best) errands.move.attempt(() => playInAnalysis(best.uci));
}

/** Turns the position into an exercise for the side to move. */
export function trainFromHere(): void {
  const line = lineOnBoard(now());
  const { fen, status } = positionAfter(line);
  const [, best] = RESULT_RANGE[knownVerdicts(line)?.category ?? "unknown"];
  if (status !== "ongoing") throw new Failure("This game is over. Step back to train from an earlier move.");
  if (best < 0) throw new Failure("The side to move is lost. Step on by a move to train the win.");
  const goal: Goal = best > 0 ? "win" : "draw";
  open(newTraining({ fen, goal }, "wanted"));
}
