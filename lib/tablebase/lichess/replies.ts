// Reads the tablebase server's replies. Each one is checked against the rules and against itself before it is believed.

import type { Chess } from "chessops/chess";
import * as v from "valibot";
import type { Mainline } from "../../analysis/tablebase.ts";
import { bestOf, byTheRules, type Decisive, isDecisive, type ProbeResult, type Value } from "../../analysis/value.ts";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import { FIFTY_MOVES } from "../../chess/position.ts";
import { minPliesByDtc, withoutBorderlineClaims } from "../cache/conversion.ts";
import { UpstreamFailure } from "./client.ts";

// The server adds fields and categories over time, so only what is read here is checked.
const distance = v.nullish(v.pipe(v.number(), v.safeInteger()), null);
const DISTANCES = { dtz: distance, precise_dtz: distance, dtm: distance, dtc: distance };
const Standard = v.object({
  ...DISTANCES,
  category: v.string(),
  moves: v.array(v.object({ ...DISTANCES, uci: v.string(), category: v.string() })),
});
const Line = v.object({ ...DISTANCES, mainline: v.array(v.object({ ...DISTANCES, uci: v.string() })) });

type Reported = Record<keyof typeof DISTANCES, number | null> & { category?: string };

function check(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw new UpstreamFailure(`its reply ${complaint}`);
}

/** Reads a reply of `/standard`. The position must have been sent with a halfmove clock of 0. */
export function readStandard(json: unknown, position: Chess, moves: readonly Move[]): ProbeResult {
  const reply = v.safeParse(Standard, json);
  check(reply.success, "lacks the promised fields");
  const reported = new Map(reply.output.moves.map((entry) => [entry.uci, entry]));
  const next = moves.map((move) => {
    const entry = reported.get(move.uci);
    check(entry && reply.output.moves.length === moves.length, "lists the moves of another position");
    return readValue(entry, after(position, move));
  });

  const stated = readValue(reply.output, position);
  const proven = bestOf(moves, next);
  check(!stated || !proven || stated.outcome === proven.outcome, "contradicts its moves");
  const movesKnowMore = isDecisive(proven) && isDecisive(stated) && stated.dtz.precision === "at-least";
  const own = movesKnowMore && proven.dtz.precision !== "at-least" ? { ...stated, dtz: proven.dtz } : stated;
  return withoutBorderlineClaims({ own: own ?? proven, after: next }, position, moves);
}

/** Reads a reply of `/standard/mainline`, and checks it by playing it. */
export function readMainline(json: unknown, from: Chess): Mainline | undefined {
  if (json === null) return undefined;
  const reply = v.safeParse(Line, json);
  check(reply.success && reply.output.dtz !== null, "lacks the promised fields");
  const start = readValue(reply.output, from) as Value;
  let [position, value] = [from, start];
  const steps = reply.output.mainline.map((step) => {
    const move = legalMoves(position).find(({ uci }) => uci === step.uci);
    check(move, "holds an illegal move");
    position = after(position, move);
    const next = readValue(step, position);
    const keepsVerdict = isDecisive(value) && isDecisive(next) && next.outcome !== value.outcome;
    check(keepsVerdict && next.dtz.precision !== "at-least", "changes its verdict along the line");
    value = next;
    return { move, after: next };
  });
  check(!isDecisive(value) || position.isCheckmate() || position.halfmoves >= FIFTY_MOVES, "breaks off before the end");
  return { start, steps };
}

function readValue(reported: Reported, position: Chess): Value | undefined {
  const { dtz, precise_dtz, dtm, dtc, category = "" } = reported;
  const draw = { outcome: "draw", dtm: dtm === 0 ? 0 : undefined, dtc: dtc === 0 ? 0 : undefined } as const;
  const settled = byTheRules(position);
  if (settled) return isDecisive(settled) ? settled : draw;

  const measured = dtz ?? dtc;
  const named = OUTCOME_BY_CATEGORY.get(category);
  const outcome = measured === null ? named : outcomeOf(measured);
  check(named === undefined || named === outcome, "has a category that contradicts its distance");
  if (outcome === undefined || outcome === "draw") return outcome && draw;
  check(!dtm || outcomeOf(dtm) === outcome, "has distances that contradict each other");
  const zeroing: Decisive["dtz"] =
    dtz === null
      ? { plies: minPlies(reported, position), precision: "at-least" }
      : { plies: Math.abs(dtz), precision: precise_dtz === dtz ? "exact" : "rounded" };
  return { outcome, dtz: zeroing, dtm: dtm ? Math.abs(dtm) : undefined, dtc: dtc ? Math.abs(dtc) : undefined };
}

/** With 8 pieces there is no DTZ, but the server may know that the 50-move rule comes first. */
function minPlies({ category, dtc }: Reported, position: Chess): number {
  const spoiled = category === "cursed-win" || category === "blessed-loss";
  const byDtc = minPliesByDtc(Math.abs(dtc ?? 0), position);
  return Math.max(byDtc, spoiled ? FIFTY_MOVES + 1 - position.halfmoves : 1);
}

const outcomeOf = (signed: number): Value["outcome"] => (signed > 0 ? "win" : signed < 0 ? "loss" : "draw");

const OUTCOME_BY_CATEGORY = new Map<string, Value["outcome"]>([
  ...["win", "syzygy-win", "maybe-win", "cursed-win"].map((category) => [category, "win"] as const),
  ["draw", "draw"],
  ...["loss", "syzygy-loss", "maybe-loss", "blessed-loss"].map((category) => [category, "loss"] as const),
]);
