/** The second half of Philidor's defence: a pawn on the sixth rank leaves its king no shelter from checks behind it. */
import { makeSquare, opposite } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { rookEnding } from "../geometry.ts";
import { principle } from "../principle.ts";

export const checksFromBehind = principle(
  "checks-from-behind",
  ({ position, side, result, us, them }) => {
    const men = rookEnding(position.board, opposite(side));
    if (result !== 0 || !men) return undefined;
    const { pawn, king, enemyKing, enemyRook } = men;
    const isBlocked = pawn.rank === 6 && pawn.hasAhead(enemyKing) && kingSteps(king, pawn.square) <= 2;
    if (!isBlocked || pawn.rankOf(enemyRook) > Math.min(3, pawn.rankOf(king) - 3)) return undefined;
    const text =
      `${us}'s rook is far enough back to check from behind, and with the pawn on ${makeSquare(pawn.square)} ` +
      `${them}'s king cannot hide in front of it`;
    return { text, squares: [enemyRook, king] };
  },
  4,
);
