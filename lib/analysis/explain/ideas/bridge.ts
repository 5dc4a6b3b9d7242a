/** Building a bridge: the rook blocks a check to the king that has stepped out from its pawn. */
import { makeSquare } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { kingSteps, rookEnding } from "../geometry.ts";
import type { IdeaFinder } from "../idea.ts";

export const bridge: IdeaFinder = ({ position, result, tried, line }) => {
  const outcome = tried ? tried.result : result;
  for (const { before, move, san } of line) {
    const men = rookEnding(before.board, before.turn);
    const isWinner = outcome === (before.turn === position.turn ? 1 : -1);
    if (!men || !isWinner || move.piece !== "rook" || move.captured || !before.isCheck()) continue;
    if (men.pawn.rank < 6 || kingSteps(men.king, men.pawn.square) > 2 || kingSteps(men.king, move.to) > 1) continue;
    const text = `${SIDE_NAMES[before.turn]} builds a bridge: ${san} shields the king on ${makeSquare(men.king)} from the rook's checks.`;
    return { name: "bridge", text, squares: [move.to], arrows: [] };
  }
  return undefined;
};
