// Works out a position's value from the values after its moves, so that a solved table can be checked against itself.

import type { Chess } from "chessops/chess";
import { signedDistances, type Value } from "../lib/analysis/value.ts";
import { after, isZeroing, legalMoves } from "../lib/chess/moves.ts";

/** An outcome of 1, 0 or -1, with distances of the same sign. */
export interface Signed {
  outcome: number;
  dtz: number | null;
  dtm: number | null;
}

export function signed(value: Value): Signed {
  return { outcome: { win: 1, draw: 0, loss: -1 }[value.outcome], ...signedDistances(value) };
}

/** The value that a position's children imply, with chessops making the moves. It shares no logic with the solver. */
export function bestOfChildren(position: Chess, stored: (position: Chess) => Value): Signed {
  if (position.isCheckmate()) return { outcome: -1, dtz: -1, dtm: 0 };
  const options = legalMoves(position).map((move) => {
    const next = after(position, move);
    const { outcome, dtm, dtz } = signed(stored(next));
    const plies = Math.abs(dtz ?? 0);
    const zeroing = next.isCheckmate() ? 1 : isZeroing(move) ? (plies > 100 ? 101 : 1) : plies + 1;
    return { outcome: -outcome, dtm: Math.abs(dtm ?? 0) + 1, dtz: zeroing };
  });
  const outcome = Math.max(...options.map((option) => option.outcome));
  if (options.length === 0 || outcome === 0) return { outcome: 0, dtz: 0, dtm: null };
  const best = (measure: "dtz" | "dtm") =>
    Math.min(...options.filter((option) => option.outcome === outcome).map((option) => outcome * option[measure]));
  return { outcome, dtz: best("dtz"), dtm: best("dtm") };
}
