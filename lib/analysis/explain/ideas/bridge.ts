/** Building a bridge: the rook blocks a check to the king that has stepped out from its pawn. */
import { makeSquare } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { kingSteps } from "../../placement.ts";
import { rookEnding } from "../geometry.ts";
import type { IdeaFinder } from "../idea.ts";
import { writeLine } from "../phrases.ts";
import { NEAR_PLIES } from "../principle.ts";

/** The textbook bridge takes about seven moves. A later one is no reason for the position at hand. */
const MOST_PLIES = 18;

export const bridge: IdeaFinder = ({ position, result, tried, line }) => {
  const outcome = tried ? tried.result : result;
  for (const [index, step] of line.slice(0, MOST_PLIES).entries()) {
    const { before, move } = step;
    const men = rookEnding(before.board, before.turn);
    const isWinner = outcome === (before.turn === position.turn ? 1 : -1);
    if (!men || !isWinner || move.piece !== "rook" || move.captured || !before.isCheck()) continue;
    if (men.pawn.rank < 6 || kingSteps(men.king, men.pawn.square) > 2 || kingSteps(men.king, move.to) > 1) continue;
    const text = `${index < NEAR_PLIES ? "" : "In the end "}${SIDE_NAMES[before.turn]} builds a bridge: ${writeLine([step])} shields the king on ${makeSquare(men.king)} from the rook's checks.`;
    return { name: "bridge", text, squares: index < NEAR_PLIES ? [move.to] : [], arrows: [] };
  }
  return undefined;
};
