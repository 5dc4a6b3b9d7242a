/** Against a knight's or rook's pawn, it is enough to keep the king in front of it and the rook on the back rank. */
import { makeSquare, opposite } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { rookEnding } from "../geometry.ts";
import { principle } from "../principle.ts";

export const backRankDefence = principle(
  "back-rank-defence",
  ({ position, side, result, us }) => {
    const men = rookEnding(position.board, opposite(side));
    if (result !== 0 || !men) return undefined;
    const { pawn, king, enemyKing, enemyRook } = men;
    const isNearEdge = pawn.kind === "knight" || pawn.kind === "rook";
    const isHome = pawn.rankOf(enemyRook) === 8 && pawn.rankOf(enemyKing) === 8 && pawn.hasAhead(enemyKing, 1);
    if (!isNearEdge || !isHome || pawn.rank < 5 || kingSteps(king, pawn.square) > 2) return undefined;
    const text =
      `${us}'s king is in front of the pawn, and the rook guards the back rank from ${makeSquare(enemyRook)}. ` +
      `Against a ${pawn.kind}'s pawn this passive defence is enough`;
    return { text, squares: [enemyKing, enemyRook] };
  },
  4,
);
