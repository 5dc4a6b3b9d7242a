import { bestOf, isDecisive, type ProbeResult, type Value } from "../../analysis/value.ts";
import { isZeroing, type Move } from "../../chess/moves.ts";
import { type Board, played } from "./board.ts";
import type { Prober } from "./prober.ts";
import { dtzFrom, type Plies, pliesOf, WIN, wdlOf } from "./score.ts";

/** Blocks have no checksums, so this throws unless what is stored for the board is the best of its moves. */
export function checkedFacts(prober: Prober, board: Board, moves: readonly Move[]): ProbeResult {
  const after = moves.map((move) => checkedValue(prober, played(board, move)));
  const wdl = prober.wdl(board, WIN);
  const winsByZeroing = wdl > 0 && after.some((next, at) => next && isZeroing(moves[at]!) && -wdlOf(next) >= wdl);
  // Asked even while moves are unknown, so that a slow store fetches its page along with theirs.
  const stored = wdl && !winsByZeroing ? prober.storedDtz(board, wdl) : undefined;
  if (prober.hasReadUnverified) prober.checkWdl(board);
  if (after.includes(undefined) || Number.isNaN(wdl + (stored ?? 0))) {
    if (after.some((next) => next && -Math.sign(wdlOf(next)) > Math.sign(wdl))) throw prober.contradiction(board);
    return { own: checkedValue(prober, board), after };
  }
  const best = bestOf(moves, after)!;
  const own = wdlOf(best) === wdl ? reconciled(best, stored) : undefined;
  if (!own) throw prober.contradiction(board);
  return { own, after };
}

export function checkedValue(prober: Prober, board: Board): Value | undefined {
  const value = prober.value(board);
  if (prober.hasReadUnverified) {
    prober.checkWdl(board);
    prober.checkDtz(board);
  }
  return value;
}

/** Two distances agree if they have a value in common, which may be more exact than either. */
function reconciled(best: Value, stored: Plies | undefined): Value | undefined {
  if (stored === undefined || !isDecisive(best)) return best;
  const least = Math.floor(Math.max(pliesOf(best), stored));
  const most = Math.ceil(Math.min(pliesOf(best), stored));
  return least > most ? undefined : { outcome: best.outcome, dtz: dtzFrom((least + most) / 2), dtm: best.dtm };
}
