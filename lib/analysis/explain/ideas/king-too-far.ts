/** The king is too far away: one step nearer to a passed pawn, it would change the result. */
import { kingAttacks } from "chessops/attacks";
import { makeSquare, opposite } from "chessops/util";
import { withPieceMoved } from "../../map.ts";
import { kingOf, kingSteps, passedPawns } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { isQuiet, principle, resultIn } from "../principle.ts";

/** A king that is nearer than this to the pawn or its path is badly placed, rather than far away. */
const FAR = 2;

export const kingTooFar = principle("king-too-far", async (view) => {
  const { position, side, result, them } = view;
  const { board } = position;
  const king = kingOf(board, opposite(side));
  const pawns = [...passedPawns(board, side), ...passedPawns(board, opposite(side))].sort((a, b) => b.rank - a.rank);
  for (const pawn of pawns) {
    const front = pawn.onRank(pawn.rank + 1);
    if (Math.min(kingSteps(king, pawn.square), kingSteps(king, front)) < FAR) continue;
    for (const square of kingAttacks(king)) {
      const nearer = kingSteps(square, front) < kingSteps(king, front) && withPieceMoved(position, king, square);
      const changed = nearer && !nearer.isCheck() && isQuiet(nearer) ? await resultIn(view, nearer) : undefined;
      if (changed === undefined || changed >= result) continue;
      const text =
        `${them}'s king is one step too far from the pawn on ${makeSquare(pawn.square)}. With the king on ` +
        `${makeSquare(square)} instead of ${makeSquare(king)}, ${them} would ${changed === 0 ? "draw" : "win"}`;
      return { text, squares: [square], arrows: [arrow("Y", { from: king, to: square })] };
    }
  }
  return undefined;
});
