import type { Chess } from "chessops/chess";
import type { Mainline } from "../../analysis/tablebase.ts";
import { type ProbeResult, signedDistances, type Value } from "../../analysis/value.ts";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import type { CanonicalPosition } from "../../chess/symmetry.ts";

// What is cached for a canonical twin. These shapes are stored, so a change needs a new item version.

type ValueRecord = [
  outcome: number | null,
  dtz: number | null,
  precise: 0 | 1,
  dtm: number | null,
  dtc: number | null,
  /** Only where `dtz` is null. */
  leastDtz?: number,
];

export interface FactsRecord {
  own: ValueRecord;
  after: Record<string, ValueRecord>;
}

/** Null where no table covers the position. */
export type MainlineRecord = { start: ValueRecord; steps: [uci: string, after: ValueRecord][] } | null;

function valueRecord(value: Value | undefined): ValueRecord {
  if (!value) return [null, null, 0, null, null];
  if (value.outcome === "draw") return [0, 0, 1, value.dtm ?? null, value.dtc ?? null];
  const sign = value.outcome === "win" ? 1 : -1;
  const { dtz, dtm } = signedDistances(value);
  const dtc = value.dtc === undefined ? null : sign * value.dtc;
  if (dtz === null) return [sign, null, 0, dtm, dtc, value.dtz.plies];
  return [sign, dtz, value.dtz.precision === "exact" ? 1 : 0, dtm, dtc];
}

function valueFrom([outcome, dtz, precise, dtm, dtc, leastDtz = 1]: ValueRecord): Value | undefined {
  if (outcome === null) return undefined;
  if (outcome === 0) return { outcome: "draw", dtm: dtm === 0 ? 0 : undefined, dtc: dtc === 0 ? 0 : undefined };
  return {
    outcome: outcome > 0 ? "win" : "loss",
    dtz: { plies: Math.abs(dtz ?? leastDtz), precision: dtz === null ? "at-least" : precise ? "exact" : "rounded" },
    dtm: dtm === null ? undefined : Math.abs(dtm),
    dtc: dtc === null ? undefined : Math.abs(dtc),
  };
}

/** `names` are the moves' UCI on the twin's board. */
export function factsRecord({ own, after }: ProbeResult, names: readonly string[]): FactsRecord {
  return { own: valueRecord(own), after: Object.fromEntries(names.map((uci, at) => [uci, valueRecord(after[at])])) };
}

/** Maps a twin's facts back onto the moves of the position that was asked for. */
export function factsFrom(record: FactsRecord, twin: CanonicalPosition, moves: readonly Move[]): ProbeResult {
  const after = moves.map((move) => valueFrom(record.after[twin.uciOf(move)] as ValueRecord));
  return { own: valueFrom(record.own), after };
}

export function mainlineRecord(line: Mainline | undefined): MainlineRecord {
  if (!line) return null;
  return { start: valueRecord(line.start), steps: line.steps.map(({ move, after }) => [move.uci, valueRecord(after)]) };
}

export function mainlineFrom(record: MainlineRecord, twin: CanonicalPosition, start: Chess): Mainline | undefined {
  if (!record) return undefined;
  let position = start;
  const steps = record.steps.map(([uci, next]) => {
    const move = legalMoves(position).find((candidate) => twin.uciOf(candidate) === uci) as Move;
    position = after(position, move);
    return { move, after: valueFrom(next) as Value };
  });
  return { start: valueFrom(record.start) as Value, steps };
}

/** Whether a server that gains tables may know more some day. */
export function hasUnknown(record: FactsRecord | MainlineRecord): boolean {
  return record === null || ("after" in record && Object.values(record.after).some(([outcome]) => outcome === null));
}
