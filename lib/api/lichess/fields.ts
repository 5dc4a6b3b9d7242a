// The parameter and the fields that both routes of the Lichess tablebase protocol share.

import type { Chess } from "chessops/chess";
import { fitsTables, MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { isDecisive, signedDistances, type Value } from "../../analysis/value.ts";
import { readFen } from "../../chess/fen.ts";
import { legalPosition } from "../../chess/legality.ts";
import { Problem } from "../../problem.ts";
import { distance } from "../fields.ts";
import { text } from "../parameter.ts";

export const PARAMETERS = { fen: text("The position. Underscores may stand for spaces.") };

export function readPosition(fen: string | undefined): Chess {
  if (fen !== undefined) return legalPosition(readFen(fen));
  throw new Problem("missing-position", 'There is no position: give "fen".', { parameter: "fen" });
}

export const ZEROING = { dtz: distance, precise_dtz: distance };

/** Lichess gives a `dtz` only for positions that Syzygy files can hold. Elsewhere, not even a mate has one. */
export function zeroingOf(position: Chess, value: Value | undefined): Record<keyof typeof ZEROING, number | null> {
  const dtz = fitsTables(position, MOST_SYZYGY_PIECES) ? signedDistances(value).dtz : null;
  return { dtz, precise_dtz: isDecisive(value) && value.dtz.precision !== "exact" ? null : dtz };
}
