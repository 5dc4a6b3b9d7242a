/** The king is too far away: one step nearer to a passed pawn, it would change the result. */
import { kingAttacks } from "chessops/attacks";
import type { Square } from "chessops/types";
import { makeSquare, opposite } from "chessops/util";
import { withPieceMoved } from "../../map.ts";
import { filesApart, kingSteps, ranksApart } from "../../placement.ts";
import { kingOf, passedPawns } from "../geometry.ts";
import { arrow, type Result } from "../idea.ts";
import { isQuiet, principle, resultIn, type View } from "../principle.ts";

export const kingTooFar = principle("king-too-far", async (view) => {
  const { position, side, result, them } = view;
  const { board, turn } = position;
  // The distance explains what a move of the distant side leaves undone, and not why the other side's move is good.
  if (view.isMissed || (view.move && turn !== side)) return undefined;
  const king = kingOf(board, opposite(side));
  const pawns = [...passedPawns(board, side), ...passedPawns(board, opposite(side))].sort((a, b) => b.rank - a.rank);
  for (const pawn of pawns) {
    const front = pawn.onRank(pawn.rank + 1);
    // A king next to the pawn or its next square may be badly placed, but it is not far away.
    if (kingSteps(king, pawn.square) === 1 || kingSteps(king, front) <= 1) continue;
    for (const square of stepsTowards(king, front)) {
      const nearsAnother = [...board.pawn.without(pawn.square)].some(
        (other) => kingSteps(square, other) < kingSteps(king, other),
      );
      const changed = nearsAnother ? undefined : await resultWithKingOn(view, square);
      if (changed !== result - 1) continue;
      // If the distance is the reason, a second step towards the pawn does as well as the first.
      const further = await Promise.all(stepsTowards(square, front).map((next) => resultWithKingOn(view, next)));
      if (further.includes(result)) continue;
      const text =
        `${them}'s king is one step too far from the pawn on ${makeSquare(pawn.square)}. With the king on ` +
        `${makeSquare(square)} instead of ${makeSquare(king)}, ${them} would ${changed === 0 ? "draw" : "win"}`;
      return { text, squares: [square], arrows: [arrow("Y", { from: king, to: square })] };
    }
  }
  return undefined;
});

async function resultWithKingOn(view: View, square: Square): Promise<Result | undefined> {
  const { position, side } = view;
  const moved = withPieceMoved(position, kingOf(position.board, opposite(side)), square);
  return moved && !moved.isCheck() && isQuiet(moved) ? resultIn(view, moved) : undefined;
}

/** The steps that shorten the way to a goal, without swerving from it. */
function stepsTowards(king: Square, goal: Square): Square[] {
  return [...kingAttacks(king)].filter(
    (square) =>
      kingSteps(square, goal) < kingSteps(king, goal) &&
      [filesApart, ranksApart].every((apart) => apart(square, goal) <= apart(king, goal)),
  );
}
