/** The frontal defence: while the pawn is far back, a rook in front of it has the room to check its king away. */
import { makeSquare, opposite } from "chessops/util";
import { filesApart, kingSteps, ranksApart } from "../../placement.ts";
import { rookEnding, squaresWhere } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { hangsOn, principle } from "../principle.ts";

export const frontalDefence = principle("frontal-defence", async (view) => {
  const { position, side, result, us } = view;
  const men = rookEnding(position.board, opposite(side));
  if (result !== 0 || !men) return undefined;
  const { pawn, king, enemyKing, enemyRook } = men;
  const isInFront = pawn.hasAhead(enemyRook, 1) && ranksApart(enemyRook, pawn.square) >= 4;
  if (!isInFront || kingSteps(king, pawn.square) > 1 || filesApart(enemyKing, pawn.square) < 2) return undefined;
  const nearer = squaresWhere((square) => pawn.hasAhead(square, 1) && ranksApart(square, pawn.square) <= 3);
  if (!(await hangsOn(view, enemyRook, nearer))) return undefined;
  const text = `${us}'s rook faces the pawn from ${makeSquare(enemyRook)}, far enough away to check the king when it steps forward`;
  return { text, squares: [enemyRook], arrows: [arrow("B", { from: enemyRook, to: pawn.square })] };
});
