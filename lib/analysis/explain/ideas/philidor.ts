/** The Philidor position: the king stands before the pawn, and the rook keeps the other king off its own third rank. */
import type { Board } from "chessops/board";
import type { Color } from "chessops/types";
import { makeSquare, opposite } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { Pawn, rookEnding, squareOf } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { principle } from "../principle.ts";

/** The pattern alone. */
export function isPhilidor(board: Board, defender: Color): boolean {
  const men = rookEnding(board, opposite(defender));
  if (!men) return false;
  const { pawn, king, enemyKing, enemyRook } = men;
  const isHeldBack = pawn.rank <= 5 && pawn.rankOf(king) <= 5 && pawn.rankOf(enemyRook) === 6;
  const isAdvancing = pawn.rank >= 4 && kingSteps(king, pawn.square) <= 2;
  return isHeldBack && isAdvancing && kingSteps(enemyKing, pawn.queeningSquare) <= 1;
}

export const philidor = principle(
  "philidor",
  ({ position: { board }, side, result, us, them }) => {
    if (result !== 0 || !isPhilidor(board, side)) return undefined;
    const [king, rook] = [squareOf(board, side, "king"), squareOf(board, side, "rook")];
    const sixth = new Pawn(squareOf(board, opposite(side), "pawn"), opposite(side)).onRank(6);
    const text =
      `${us} has the Philidor position: the king guards the queening square, and the rook on ${makeSquare(rook)} ` +
      `holds the ${side === "black" ? "sixth" : "third"} rank against ${them}'s king. If the pawn steps to ` +
      `${makeSquare(sixth)}, the usual defence is to check from behind`;
    return { text, squares: [king, rook], arrows: rook === sixth ? [] : [arrow("B", { from: rook, to: sixth })] };
  },
  6,
);
