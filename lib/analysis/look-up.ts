import type { Chess } from "chessops/chess";
import { after, type Move } from "../chess/moves.ts";
import { Problem } from "../problem.ts";
import type { Budget } from "./budget.ts";
import { MOST_SYZYGY_PIECES, type Source, type Tablebase } from "./tablebase.ts";
import { bestOf, type Facts, isComplete, isMated, type Value } from "./value.ts";

export interface Lookup {
  readonly facts: Facts;
  readonly source: Source;
  /** The one that completed the facts. */
  readonly tablebase?: Tablebase;
  /** Why the facts are not complete. */
  readonly obstacle?: Problem;
}

/** Asks the tablebases in turn, until every move has a value. */
export async function lookUp(
  position: Chess,
  moves: readonly Move[],
  tablebases: readonly Tablebase[],
  budget: Budget,
): Promise<Lookup> {
  if (budget.meter) await budget.meter.step();
  let known: Lookup | undefined;
  let obstacle: Problem | undefined;
  for (const tablebase of tablebases) {
    try {
      const found = await tablebase.facts(position, moves, budget);
      if (!found) continue;
      const facts = known ? merge(known.facts, found) : found;
      known = { facts, source: found.source ?? tablebase.source, tablebase };
      if (isComplete(facts)) return known;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isTemporary(obstacle)) obstacle = error;
    }
  }
  const { facts, source } = await fillGaps(position, moves, known, localOnly(tablebases), budget);
  return isComplete(facts) ? { facts, source } : { facts, source, obstacle: obstacle ?? notCovered(position) };
}

function merge(earlier: Facts, later: Facts): Facts {
  return { own: later.own ?? earlier.own, after: later.after.map((value, index) => value ?? earlier.after[index]) };
}

/** A move may mate, or lead into a table, where no table holds the position before it. */
async function fillGaps(
  position: Chess,
  moves: readonly Move[],
  known: Lookup | undefined,
  tablebases: readonly Tablebase[],
  budget: Budget,
): Promise<Lookup> {
  const next: (Value | undefined)[] = [];
  let decidedBy: Source | undefined;
  for (const [index, move] of moves.entries()) {
    const found = known?.facts.after[index] ? undefined : await findValue(after(position, move), tablebases, budget);
    next.push(found?.value ?? known?.facts.after[index]);
    if (found && found.source !== "rules" && (!decidedBy || found.value.outcome === "loss")) decidedBy = found.source;
  }
  const source = known?.source ?? (next.some(isMated) ? "rules" : (decidedBy ?? "rules"));
  return { source, facts: { own: known?.facts.own ?? bestOf(moves, next), after: next } };
}

/** A position's own value, from the first tablebase that can give it without looking at every move. */
export async function findValue(
  position: Chess,
  tablebases: readonly Tablebase[],
  budget: Budget,
): Promise<{ value: Value; source: Source } | undefined> {
  if (budget.meter) await budget.meter.step();
  for (const tablebase of tablebases) {
    try {
      const value = await tablebase.value?.(position, budget);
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

/** Whether a later request may learn more. */
export function isTemporary(obstacle: Problem | undefined): boolean {
  return obstacle?.retryAfter !== undefined;
}
