import type { Chess } from "chessops/chess";
import { after, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES } from "../chess/position.ts";
import { Problem } from "../problem.ts";
import { type Budget, OutOfTime } from "./budget.ts";
import { isTemporary, lookUp, notCovered } from "./look-up.ts";
import type { Answer, Mainline, Source, Tablebase } from "./tablebase.ts";
import { type Decisive, type Facts, isComplete, isDecisive, isMated, through } from "./value.ts";

/** The DTZ-optimal line from clock 0, by the first tablebase that has one. Throws the reason where none has. */
export async function findMainline(
  position: Chess,
  tablebases: readonly Tablebase[],
  budget: Budget,
): Promise<Mainline & { source: Source }> {
  let obstacle: Problem | undefined;
  for (const [index, tablebase] of tablebases.entries()) {
    try {
      const line: Answer<Mainline> = tablebase.mainline
        ? await tablebase.mainline(position, budget)
        : await walk(position, tablebase, tablebases.slice(0, index + 1), budget);
      if (line) return { source: tablebase.source, ...line };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isTemporary(obstacle)) obstacle = error;
    }
  }
  throw obstacle ?? notCovered(position);
}

/** Finds the line move by move. It starts in one tablebase, and may go on in those before it. */
async function walk(
  start: Chess,
  first: Tablebase,
  tablebases: readonly Tablebase[],
  budget: Budget,
): Promise<Mainline | undefined> {
  let position = start.clone();
  position.halfmoves = 0;
  const own = (await first.facts(position, legalMoves(position), budget))?.own;
  if (!own) return undefined;
  const steps: { move: Move; after: Decisive }[] = [];
  for (let value = own; isDecisive(value) && !isMated(value) && position.halfmoves < FIFTY_MOVES; ) {
    if (budget.meter?.refusal && budget.timeLeft() <= 0) throw budget.meter.refusal;
    if (!first.isLocal && budget.timeLeft() <= 0) throw new OutOfTime("the tables");
    const moves = legalMoves(position);
    const { facts, obstacle } = await lookUp(position, moves, tablebases, budget);
    if (isTemporary(obstacle)) throw obstacle;
    const step = isComplete(facts) ? optimalStep(value, moves, facts) : undefined;
    if (!step) return undefined;
    steps.push(step);
    position = after(position, step.move);
    value = step.after;
  }
  return { start: own, steps };
}

/** The winner zeroes soonest and the loser latest. Of equal distances, the mate decides. */
function optimalStep(own: Decisive, moves: readonly Move[], facts: Facts): { move: Move; after: Decisive } | undefined {
  const options = moves.flatMap((move, index) => {
    const next = facts.after[index];
    return isDecisive(next) && next.outcome !== own.outcome ? { move, after: next, via: through(move, next) } : [];
  });
  const sign = own.outcome === "win" ? 1 : -1;
  const dtm = ({ dtm }: Decisive) => dtm ?? Number.MAX_SAFE_INTEGER;
  const [best] = options.sort((a, b) => sign * (a.via.dtz.plies - b.via.dtz.plies || dtm(a.via) - dtm(b.via)));
  return best && { move: best.move, after: best.after };
}
