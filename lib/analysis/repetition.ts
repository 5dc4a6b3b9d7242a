import type { Chess } from "chessops/chess";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES, isSamePosition } from "../chess/position.ts";
import type { RequestContext } from "./context.ts";
import { DetourSearch, type Repeated, type Unproven } from "./detour-search.ts";
import { findValue, localOnly, lookUp } from "./lookup.ts";
import { rankMoves } from "./ranking.ts";
import type { Tablebase } from "./tablebase.ts";
import { bestOf, type Decisive, DRAW, isDecisive, isMated, type ProbeResult, type Value } from "./value.ts";

/** What kept a proof from being finished. */
export type UnprovenReason = Unproven["unproven"];

export const UNPROVEN_MESSAGES: Record<UnprovenReason, string> = {
  time: "The time ran out before it was proven that no repetition spoils the result.",
  "over-budget": "The service's budget is spent for now, so it is not proven that no repetition spoils the result.",
  "not-covered": "Only local tables can prove that no repetition spoils the result, and none holds this ending.",
};

interface Situation {
  readonly position: Chess;
  readonly moves: readonly Move[];
  readonly probed: ProbeResult;
  /** The positions that have stood twice. */
  readonly repeated: readonly Chess[];
}

/** How many repeated positions are worth asking a slow source about. A game has usually asked for them already. */
const MOST_SLOW_LOOKUPS = 8;

/** The facts of the game in which each repeated position is a draw, however far ahead it lies. */
export async function allowForRepetition(
  { position, moves, probed, repeated }: Situation,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<{ probed: ProbeResult; unproven: UnprovenReason | undefined }> {
  const isRepeated = (next: Chess) => repeated.some((other) => isSamePosition(other, next));
  const values = [...probed.after];
  const open: { index: number; next: Chess; value: Decisive }[] = [];
  // Best first, so that the moves that matter are proven before any time runs out.
  for (const { move, after: value } of rankMoves(moves, probed, position.halfmoves).moves) {
    if (isZeroing(move) || isMated(value)) continue;
    const [index, next] = [moves.indexOf(move), after(position, move)];
    const loserRepeats = () => legalMoves(next).some((reply) => !isZeroing(reply) && isRepeated(after(next, reply)));
    if (isRepeated(next) || (value?.outcome === "loss" && loserRepeats())) values[index] = DRAW;
    else if (isDecisive(value)) open.push({ index, next, value });
  }

  const local = localOnly(tablebases);
  const known = open.length > 0 ? await withValues(repeated, tablebases, context) : [];
  const toZeroing = new DetourSearch("dtz", known, local, context);
  const toMate = new DetourSearch("dtm", known, local, context);
  let unproven: UnprovenReason | undefined;
  for (const { index, next, value } of open) {
    const found = await toZeroing.measure(next, value);
    const precision =
      found.unproven || value.dtz.precision === "at-least" ? "at-least" : found.rounded ? "rounded" : "exact";
    values[index] =
      found.plies === Number.POSITIVE_INFINITY
        ? DRAW
        : { ...value, dtz: { plies: found.plies, precision }, dtm: undefined };
    if (next.halfmoves + found.plies <= FIFTY_MOVES) unproven ??= found.unproven;
  }
  for (const { index, next, value } of open) {
    const proven = values[index];
    if (value.dtm === undefined || !isDecisive(proven) || proven.dtz.precision === "at-least") continue;
    const found = await toMate.measure(next, value);
    if (!found.unproven && Number.isFinite(found.plies)) values[index] = { ...proven, dtm: found.plies };
    else if (found.unproven !== "not-covered") unproven ??= found.unproven;
  }
  return { probed: { own: moves.length > 0 ? bestOf(moves, values) : probed.own, after: values }, unproven };
}

async function withValues(
  positions: readonly Chess[],
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Repeated[]> {
  const repeated: Repeated[] = [];
  let lookups = MOST_SLOW_LOOKUPS;
  for (const position of positions) {
    let value: Value | undefined = (await findValue(position, localOnly(tablebases), context))?.value;
    if (!value && lookups-- > 0 && context.timeLeft() > 0) {
      const { probed, problem } = await lookUp(position, legalMoves(position), tablebases, context);
      value = probed.own;
      if (problem) lookups = 0;
    }
    repeated.push({ position, value });
  }
  return repeated;
}
