/** The Lucena position: the pawn is on the seventh rank, and its king must get out from in front of it. */
import type { Board } from "chessops/board";
import type { Color } from "chessops/types";
import { makeSquare } from "chessops/util";
import { filesApart } from "../../placement.ts";
import { rookEnding, squareOf } from "../geometry.ts";
import { FARTHEST_PLIES, principle } from "../principle.ts";

/** The pattern alone. With a rook's pawn the king can step out on one side only, which makes it another ending. */
export function isLucena(board: Board, attacker: Color): boolean {
  const men = rookEnding(board, attacker);
  if (!men) return false;
  const { pawn, king, enemyKing } = men;
  return pawn.kind !== "rook" && pawn.rank === 7 && king === pawn.queeningSquare && filesApart(enemyKing, king) >= 2;
}

export const lucena = principle(
  "lucena",
  ({ position: { board }, side, result, us }) => {
    if (result !== 1 || !isLucena(board, side)) return undefined;
    const [king, pawn] = [squareOf(board, side, "king"), squareOf(board, side, "pawn")];
    const text =
      `${us} has the Lucena position, with the king on ${makeSquare(king)} in front of its pawn. The usual win is ` +
      `to put the rook on the ${side === "white" ? "fourth" : "fifth"} rank, walk the king out, and block the checks with the rook`;
    return { text, squares: [king, pawn] };
  },
  FARTHEST_PLIES,
);
