/** A rook's pawn does not win a pawn ending once the defending king reaches the corner, or shuts the other king in. */
import { makeSquare, opposite } from "chessops/util";
import { filesApart, kingSteps } from "../../placement.ts";
import { menOf } from "../geometry.ts";
import { principle } from "../principle.ts";

export const rookPawn = principle(
  "rook-pawn",
  ({ position, side, result, us, them }) => {
    const men = menOf(position.board, opposite(side), "KPvK");
    if (result !== 0 || men?.pawn.kind !== "rook") return undefined;
    const { pawn, king, enemyKing } = men;
    const corner = pawn.queeningSquare;
    const isAheadOfKing = kingSteps(enemyKing, corner) < kingSteps(king, corner);
    if (pawn.hasAhead(enemyKing, 1) && isAheadOfKing) {
      const text = `${us}'s king is in front of a rook's pawn, which can never drive it out of the corner, ${makeSquare(corner)}`;
      return { text, squares: [corner] };
    }
    if (!pawn.hasAhead(king) || filesApart(enemyKing, corner) !== 2 || pawn.rankOf(enemyKing) < 7) return undefined;
    const text =
      `${them}'s king is in the way of its own rook's pawn. From ${makeSquare(enemyKing)}, ${us}'s king either ` +
      "keeps it on the edge or gets to the corner";
    return { text, squares: [king, enemyKing] };
  },
  8,
);
