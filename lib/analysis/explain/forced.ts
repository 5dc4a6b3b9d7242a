/** Tells forced play from play that only illustrates, so that no sentence presents a choice as a necessity. */
import type { Chess } from "chessops/chess";
import type { Color } from "chessops/types";
import { after, legalMoves, type Move } from "../../chess/moves.ts";
import { materialGain, matesByChecks, threatenedMaterial } from "../tactics.ts";
import type { Step } from "./idea.ts";

/** Whether a move neither loses material at once nor allows mate in one. */
export function isSafe(position: Chess, move: Move): boolean {
  return threatenedMaterial(after(position, move)) <= materialGain(move) && avoidsMate(position, move);
}

function avoidsMate(position: Chess, move: Move): boolean {
  return !matesByChecks(after(position, move), 1, () => false);
}

/** Whether a side never has a way out in these steps. Giving up material is a way out only of a mate. */
export function hasNoChoice(side: Color, steps: readonly Step[]): boolean {
  const isWayOut = steps.at(-1)?.after.isCheckmate() ? avoidsMate : isSafe;
  return steps.every(({ before, move }, ply) => {
    const previous = steps[ply - 1]?.move;
    const takesBack = previous?.captured !== undefined && previous.to === move.to;
    if (before.turn !== side || takesBack) return true;
    return !legalMoves(before).some((other) => other.uci !== move.uci && isWayOut(before, other));
  });
}
