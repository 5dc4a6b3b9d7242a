// The form in which answers are cached: by canonical position, and free of clocks and history.
// These shapes are stored, so a change needs a new item version.

import type { Chess } from "chessops/chess";
import type { Mainline } from "../../analysis/tablebase.ts";
import { type ProbeResult, signedDistances, type Value } from "../../analysis/value.ts";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import type { CanonicalPosition } from "../../chess/symmetry.ts";
import { withoutBorderlineClaims } from "./conversion.ts";

type ValueRecord = [
  outcome: number | null,
  dtz: number | null,
  precise: 0 | 1,
  dtm: number | null,
  dtc: number | null,
  /** A lower bound, which is stored only if `dtz` is null. */
  minDtz?: number,
];

export interface ProbeRecord {
  own: ValueRecord;
  after: Record<string, ValueRecord>;
}

/** This is null if no table covers the position. */
export type MainlineRecord = { start: ValueRecord; steps: [uci: string, after: ValueRecord][] } | null;

export type AnswerRecord = ProbeRecord | MainlineRecord;

export const probeId = ({ key }: CanonicalPosition): string => key;
export const mainlineId = ({ key }: CanonicalPosition): string => `mainline ${key}`;

function valueRecord(value: Value | undefined): ValueRecord {
  if (!value) return [null, null, 0, null, null];
  if (value.outcome === "draw") return [0, 0, 1, value.dtm ?? null, value.dtc ?? null];
  const sign = value.outcome === "win" ? 1 : -1;
  const { dtz, dtm } = signedDistances(value);
  const dtc = value.dtc === undefined ? null : sign * value.dtc;
  if (dtz === null) return [sign, null, 0, dtm, dtc, value.dtz.plies];
  return [sign, dtz, value.dtz.precision === "exact" ? 1 : 0, dtm, dtc];
}

function valueFrom([outcome, dtz, precise, dtm, dtc, minDtz = 1]: ValueRecord): Value | undefined {
  if (outcome === null) return undefined;
  if (outcome === 0) return { outcome: "draw", dtm: dtm === 0 ? 0 : undefined, dtc: dtc === 0 ? 0 : undefined };
  return {
    outcome: outcome > 0 ? "win" : "loss",
    dtz: { plies: Math.abs(dtz ?? minDtz), precision: dtz === null ? "at-least" : precise ? "exact" : "rounded" },
    dtm: dtm === null ? undefined : Math.abs(dtm),
    dtc: dtc === null ? undefined : Math.abs(dtc),
  };
}

/** `names` are the moves' UCI on the canonical position's board. */
export function probeRecord({ own, after }: ProbeResult, names: readonly string[]): ProbeRecord {
  return { own: valueRecord(own), after: Object.fromEntries(names.map((uci, at) => [uci, valueRecord(after[at])])) };
}

/** Maps a record back onto the moves of the position that was asked for. */
export function probeResultFrom(
  record: ProbeRecord,
  canonical: CanonicalPosition,
  position: Chess,
  moves: readonly Move[],
): ProbeResult {
  const after = moves.map((move) => valueFrom(record.after[canonical.uciOf(move)] as ValueRecord));
  return withoutBorderlineClaims({ own: valueFrom(record.own), after }, position, moves);
}

export function mainlineRecord(line: Mainline | undefined): MainlineRecord {
  if (!line) return null;
  return { start: valueRecord(line.start), steps: line.steps.map(({ move, after }) => [move.uci, valueRecord(after)]) };
}

export function mainlineFrom(record: MainlineRecord, canonical: CanonicalPosition, start: Chess): Mainline | undefined {
  if (!record) return undefined;
  let position = start;
  const steps = record.steps.map(([uci, next]) => {
    const move = legalMoves(position).find((candidate) => canonical.uciOf(candidate) === uci) as Move;
    position = after(position, move);
    return { move, after: valueFrom(next) as Value };
  });
  return { start: valueFrom(record.start) as Value, steps };
}

export function hasUnknown(record: AnswerRecord): boolean {
  return record === null || ("after" in record && Object.values(record.after).some(([outcome]) => outcome === null));
}
