// Asks a list of tablebases about a position. Each is tried in turn, and what one leaves unknown the next may fill in.
// A tablebase that fails is passed over, and its error is kept to explain any gap that remains.

import type { Chess } from "chessops/chess";
import { after, type Move } from "../chess/moves.ts";
import { Problem } from "../problem.ts";
import type { RequestContext } from "./context.ts";
import { MOST_SYZYGY_PIECES, type SourceName, type Tablebase } from "./tablebase.ts";
import { bestOf, isComplete, isMated, type ProbeResult, type Value } from "./value.ts";

export interface LookupResult {
  readonly probed: ProbeResult;
  readonly source: SourceName;
  /** The tablebase that gave the last of the values. */
  readonly tablebase?: Tablebase;
  /** Why some moves have no value. */
  readonly problem?: Problem;
}

/** Asks the tablebases in turn, until every move has a value. */
export async function lookUp(
  position: Chess,
  moves: readonly Move[],
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<LookupResult> {
  let known: LookupResult | undefined;
  let problem: Problem | undefined;
  for (const tablebase of tablebases) {
    try {
      const found = await tablebase.probeMoves(position, moves, context);
      if (!found) continue;
      const probed = known ? merge(known.probed, found) : found;
      known = { probed, source: found.source ?? tablebase.source, tablebase };
      if (isComplete(probed)) return known;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isTemporary(problem)) problem = error;
    }
  }
  const { probed, source } = await fillGaps(position, moves, known, localOnly(tablebases), context);
  return isComplete(probed) ? { probed, source } : { probed, source, problem: problem ?? notCovered(position) };
}

function merge(earlier: ProbeResult, later: ProbeResult): ProbeResult {
  return { own: later.own ?? earlier.own, after: later.after.map((value, index) => value ?? earlier.after[index]) };
}

/** Probes the position after each unknown move, as a move may mate or capture its way into a table. */
async function fillGaps(
  position: Chess,
  moves: readonly Move[],
  known: LookupResult | undefined,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<LookupResult> {
  const next: (Value | undefined)[] = [];
  let decidedBy: SourceName | undefined;
  for (const [index, move] of moves.entries()) {
    const found = known?.probed.after[index] ? undefined : await findValue(after(position, move), tablebases, context);
    next.push(found?.value ?? known?.probed.after[index]);
    if (found && found.source !== "rules" && (!decidedBy || found.value.outcome === "loss")) decidedBy = found.source;
  }
  const source = known?.source ?? (next.some(isMated) ? "rules" : (decidedBy ?? "rules"));
  return { source, probed: { own: known?.probed.own ?? bestOf(moves, next), after: next } };
}

/** Finds the value of the position alone, which is much cheaper than the values of all its moves. */
export async function findValue(
  position: Chess,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<{ value: Value; source: SourceName } | undefined> {
  for (const tablebase of tablebases) {
    try {
      const value = await tablebase.value?.(position, context);
      if (value) return { value, source: tablebase.source };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
  return undefined;
}

export function localOnly(tablebases: readonly Tablebase[]): Tablebase[] {
  return tablebases.filter(({ isLocal }) => isLocal);
}

export function notCovered(position: Chess): Problem {
  const pieces = position.board.occupied.size();
  const castling = pieces <= MOST_SYZYGY_PIECES && position.castles.castlingRights.nonEmpty();
  const cause = castling ? "a position with castling rights" : `this position of ${pieces} pieces`;
  return new Problem("not-covered", `No tablebase covers ${cause}.`);
}

/** Whether the problem may be gone when the request is made again. */
export function isTemporary(problem: Problem | undefined): boolean {
  return problem?.retryAfter !== undefined;
}
