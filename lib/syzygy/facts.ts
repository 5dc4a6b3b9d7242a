import { type Facts, isMated, type Value } from "../analysis/value.ts";
import { isZeroing, type Move } from "../chess/moves.ts";
import { type Board, played } from "./board.ts";
import type { Prober } from "./prober.ts";
import { LOSS, type Plies, pliesOf, valueFrom, type Wdl, WIN, wdlOf, zeroingPlies } from "./score.ts";

/** Blocks have no checksums, so this throws unless what is stored for the board is the best of its moves. */
export function checkedFacts(prober: Prober, board: Board, moves: readonly Move[]): Facts {
  const after = moves.map((move) => prober.value(played(board, move)));
  const best = bestOf(moves, after);
  const wdl = prober.wdl(board, WIN);
  // Asked even while moves are unknown, so that a slow store fetches its page along with theirs.
  const stored = wdl && !(wdl > 0 && best.isZeroing) ? prober.storedDtz(board, wdl) : undefined;
  if (best.wdl > wdl) throw prober.contradiction(board);
  if (after.includes(undefined)) return { own: prober.value(board), after };
  const least = Math.floor(Math.max(best.plies, stored ?? best.plies));
  const most = Math.ceil(Math.min(best.plies, stored ?? best.plies));
  if (best.wdl < wdl || least > most) throw prober.contradiction(board);
  // Two rounded distances that differ have one value in common.
  return { own: valueFrom(best.wdl, (least + most) / 2), after };
}

interface Best {
  wdl: Wdl;
  plies: Plies;
  /** Whether a capture or pawn move reaches that result. */
  isZeroing: boolean;
}

/** Of the moves whose values are known. */
function bestOf(moves: readonly Move[], after: Facts["after"]): Best {
  const best: Best = { wdl: LOSS, plies: 0, isZeroing: false };
  after.forEach((next, at) => {
    if (!next) return;
    const zeroes = isZeroing(moves[at]!);
    const plies = pliesThrough(next, zeroes);
    const wdl = Math.sign(0 - wdlOf(next)) * (plies < 101 ? WIN : 1);
    if (wdl < best.wdl) return;
    if (wdl > best.wdl || (wdl > 0 ? plies < best.plies : plies > best.plies)) best.plies = plies;
    best.isZeroing = zeroes || (best.isZeroing && wdl === best.wdl);
    best.wdl = wdl;
  });
  return best;
}

function pliesThrough(next: Value, zeroes: boolean): Plies {
  if (isMated(next)) return 1;
  return zeroes ? zeroingPlies(wdlOf(next)) : pliesOf(next) + 1;
}
