/** The Vančura position: the rook attacks a rook's pawn from the side, while the other rook stands in front of it. */
import { rookAttacks } from "chessops/attacks";
import type { Board } from "chessops/board";
import type { Color } from "chessops/types";
import { makeSquare, opposite } from "chessops/util";
import { filesApart, ranksApart } from "../../placement.ts";
import { rookEnding, squareOf } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { principle } from "../principle.ts";

/** The pattern alone. */
export function isVancura(board: Board, defender: Color): boolean {
  const men = rookEnding(board, opposite(defender));
  if (!men) return false;
  const { pawn, rook, enemyKing, enemyRook } = men;
  const isTiedDown = pawn.kind === "rook" && pawn.rank >= 4 && pawn.rank <= 6 && pawn.hasAhead(rook);
  const attacksFromSide =
    ranksApart(enemyRook, pawn.square) === 0 && rookAttacks(enemyRook, board.occupied).has(pawn.square);
  return isTiedDown && attacksFromSide && filesApart(enemyKing, pawn.square) >= 6 && pawn.rankOf(enemyKing) >= 6;
}

export const vancura = principle(
  "vancura",
  ({ position: { board }, side, result, us, them }) => {
    if (result !== 0 || !isVancura(board, side)) return undefined;
    const [rook, pawn] = [squareOf(board, side, "rook"), squareOf(board, opposite(side), "pawn")];
    const text =
      `${us} has the Vančura position: the rook on ${makeSquare(rook)} attacks the pawn from the side. When ` +
      `${them}'s king comes to guard the pawn, the usual defence is to check it from the side, where it has no shelter`;
    return { text, squares: [pawn], arrows: [arrow("B", { from: rook, to: pawn })] };
  },
  6,
);
