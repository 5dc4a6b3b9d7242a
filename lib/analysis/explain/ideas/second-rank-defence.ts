/** The second-rank defence against rook and bishop: the king and the rook stay together, one line from the edge. */
import { makeSquare, opposite, squareFile, squareRank } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { kingSteps } from "../../placement.ts";
import { kingOf, squareOf } from "../geometry.ts";
import { principle } from "../principle.ts";

export const secondRankDefence = principle(
  "second-rank-defence",
  ({ position: { board }, side, result, us }) => {
    if (result !== 0 || endingOf(board, side) !== "KRvKRB") return undefined;
    const [king, rook, enemyKing] = [kingOf(board, side), squareOf(board, side, "rook"), kingOf(board, opposite(side))];
    const holdsLine = [squareFile, squareRank].some(
      (lineOf) =>
        [1, 6].includes(lineOf(king)) && lineOf(rook) === lineOf(king) && Math.abs(lineOf(enemyKing) - 3.5) < 2,
    );
    if (!holdsLine || kingSteps(king, rook) > 2 || kingSteps(king, enemyKing) > 3) return undefined;
    const text =
      `${us} has the second-rank defence: the king on ${makeSquare(king)} and the rook on ${makeSquare(rook)} ` +
      "stay together, one line from the edge";
    return { text, squares: [king, rook] };
  },
  6,
);
