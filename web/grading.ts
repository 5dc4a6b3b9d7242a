import { type Line, play } from "./api.ts";
import { Failure } from "./failure.ts";
import { type Grade, upTo } from "./session.ts";

const SETBACKS: Record<string, string> = {
  time: "Lucena ran out of time.",
  "over-budget": "Lucena is busy. Give it a moment.",
  "tablebase-unavailable": "The online tables are not answering.",
};

/** Whether asking again may bring a grade. */
export const isPending = (grade: Grade): boolean => !grade || (typeof grade === "string" && grade in SETBACKS);

/**
 * Grades a line to its end. The service starts at the last move and stops when its time is up,
 * so each round sends the moves up to the last one that still lacks a grade.
 */
export async function gradeLine(
  line: Line,
  known: readonly Grade[],
  signal: AbortSignal,
  onProgress: (grades: Grade[]) => void,
): Promise<void> {
  let grades = [...known];
  const pending = (): number => grades.filter(isPending).length;
  for (let end = grades.findLastIndex(isPending); end >= 0; end = grades.slice(0, end).findLastIndex(isPending)) {
    const { moves, unreviewed = [] } = await play({ ...upTo(line, end + 1), plies: 0, review: "all" }, signal);
    const reasons = new Map(unreviewed.map(({ ply, reason }) => [ply - 1, reason]));
    const before = pending();
    grades = grades.map((grade, ply) =>
      ply <= end && isPending(grade) ? (moves[ply]?.review ?? reasons.get(ply) ?? "not-covered") : grade,
    );
    onProgress(grades);
    if (pending() === before && grades[end] !== "time") break;
  }
  const reason = grades.findLast(isPending);
  if (reason) throw new Failure(SETBACKS[String(reason)] as string, { passing: true });
}
