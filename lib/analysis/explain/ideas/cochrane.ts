/** Cochrane's defence against rook and bishop: the rook pins the bishop from behind, so its king cannot close in. */
import { between, ray, rookAttacks } from "chessops/attacks";
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { kingSteps } from "../../placement.ts";
import { kingOf, squareOf } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { principle } from "../principle.ts";

export const cochrane = principle(
  "cochrane",
  ({ position: { board }, side, result, us }) => {
    if (result !== 0 || endingOf(board, side) !== "KRvKRB") return undefined;
    const [king, rook] = [kingOf(board, side), squareOf(board, side, "rook")];
    const [enemyKing, bishop] = [kingOf(board, opposite(side)), squareOf(board, opposite(side), "bishop")];
    const pins = rookAttacks(rook, board.occupied).has(bishop) && between(rook, enemyKing).has(bishop);
    const isBeyond = [...ray(rook, enemyKing)].some(
      (square) => kingSteps(square, king) <= 1 && between(rook, square).has(enemyKing),
    );
    if (!pins || !isBeyond || kingSteps(bishop, enemyKing) > 1) return undefined;
    const text = `${us} has Cochrane's defence: the rook on ${makeSquare(rook)} pins the bishop to its king from behind`;
    return { text, squares: [bishop], arrows: [arrow("B", { from: rook, to: enemyKing })] };
  },
  6,
);
