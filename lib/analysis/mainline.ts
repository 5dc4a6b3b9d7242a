// Finds a position's mainline, in which the winner hurries to each capture, pawn move or mate and the loser delays it.
// As on Lichess, the line starts with the halfmove clock at 0.

import type { Chess } from "chessops/chess";
import { after, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES } from "../chess/position.ts";
import { Problem } from "../problem.ts";
import { type RequestContext, throwIfLate } from "./context.ts";
import { isTemporary, lookUp, notCovered } from "./lookup.ts";
import type { Mainline, SourceName, Tablebase, WithSource } from "./tablebase.ts";
import { type Decisive, isComplete, isDecisive, isMated, type ProbeResult, valueOfMove } from "./value.ts";

/** Takes the line from the first tablebase that has one. If none has, it throws the reason. */
export async function findMainline(
  position: Chess,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Mainline & { source: SourceName }> {
  let problem: Problem | undefined;
  for (const [index, tablebase] of tablebases.entries()) {
    try {
      const line: WithSource<Mainline> = tablebase.mainline
        ? await tablebase.mainline(position, context)
        : await walk(position, tablebase, tablebases.slice(0, index + 1), context);
      if (line) return { source: tablebase.source, ...line };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isTemporary(problem)) problem = error;
    }
  }
  throw problem ?? notCovered(position);
}

/** Finds the line move by move. It starts in `first`, and after a capture it may go on in a smaller table. */
async function walk(
  start: Chess,
  first: Tablebase,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Mainline | undefined> {
  let position = start.clone();
  position.halfmoves = 0;
  const own = (await first.probeMoves(position, legalMoves(position), context))?.own;
  if (!own) return undefined;
  const steps: { move: Move; after: Decisive }[] = [];
  for (let value = own; isDecisive(value) && !isMated(value) && position.halfmoves < FIFTY_MOVES; ) {
    if (!first.isLocal || context.endedBy()) throwIfLate(context, "the tables");
    const moves = legalMoves(position);
    const { probed, problem } = await lookUp(position, moves, tablebases, context);
    if (isTemporary(problem)) throw problem;
    const step = isComplete(probed) ? optimalStep(value, moves, probed) : undefined;
    if (!step) return undefined;
    steps.push(step);
    position = after(position, step.move);
    value = step.after;
  }
  return { start: own, steps };
}

/** Picks the winner's lowest DTZ or the loser's highest. DTM breaks a tie. */
function optimalStep(
  own: Decisive,
  moves: readonly Move[],
  probed: ProbeResult,
): { move: Move; after: Decisive } | undefined {
  const options = moves.flatMap((move, index) => {
    const next = probed.after[index];
    return isDecisive(next) && next.outcome !== own.outcome ? { move, after: next, via: valueOfMove(move, next) } : [];
  });
  const sign = own.outcome === "win" ? 1 : -1;
  const dtm = ({ dtm }: Decisive) => dtm ?? Number.MAX_SAFE_INTEGER;
  const [best] = options.sort((a, b) => sign * (a.via.dtz.plies - b.via.dtz.plies || dtm(a.via) - dtm(b.via)));
  return best && { move: best.move, after: best.after };
}
