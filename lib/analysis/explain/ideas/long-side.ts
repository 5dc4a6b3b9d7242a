/** Checks from the long side: the king keeps to the pawn's short side, which leaves the rook room to check. */
import { makeSquare, opposite, squareFile } from "chessops/util";
import { filesApart, kingSteps } from "../../placement.ts";
import { rookEnding } from "../geometry.ts";
import { principle } from "../principle.ts";

/** With three files between the rook and the pawn, the king cannot both chase the rook and guard the pawn. */
const CHECKING_DISTANCE = 4;

export const longSide = principle(
  "long-side",
  ({ position, side, result, us }) => {
    const men = rookEnding(position.board, opposite(side));
    if (result !== 0 || !men) return undefined;
    const { pawn, king, enemyKing, enemyRook } = men;
    const towardsShortSide = squareFile(pawn.square) < 4 ? -1 : 1;
    const [kingOffset = 0, rookOffset = 0] = [enemyKing, enemyRook].map(
      (man) => (squareFile(man) - squareFile(pawn.square)) * towardsShortSide,
    );
    const isEscorted = pawn.rank >= 5 && kingSteps(king, pawn.square) === 1 && pawn.rankOf(king) >= 6;
    const isOnShortSide = (kingOffset === 1 || kingOffset === 2) && pawn.rankOf(enemyKing) >= 6;
    const hasRoom = -rookOffset >= CHECKING_DISTANCE && filesApart(enemyRook, king) >= 3;
    if (!isEscorted || !isOnShortSide || !hasRoom) return undefined;
    const text =
      `${us}'s king is on the short side of the pawn, which leaves the long side to the rook. On the ` +
      `${makeSquare(enemyRook).charAt(0)}-file it is far enough away to check from the side`;
    return { text, squares: [enemyKing, enemyRook] };
  },
  4,
);
