/** Triangulation: the winner takes three moves where the loser takes two, and so hands over the move. */
import { boardEquals } from "chessops/board";
import { makeSquare } from "chessops/util";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { arrow, type IdeaFinder } from "../idea.ts";

/** The triangle must start within this many plies. */
const LATEST_START = 3;

export const triangulation: IdeaFinder = ({ line, result, tried }) => {
  const outcome = tried ? tried.result : result;
  if (!outcome) return undefined;
  for (let start = outcome === 1 ? 0 : 1; start <= LATEST_START; start += 2) {
    const [first, reply, second, , third] = line.slice(start);
    if (!first || !reply || !second || !third || !boardEquals(first.before.board, third.after.board)) continue;
    const moves = [first.move, second.move, third.move];
    const route = [first.move.from, ...moves.map(({ to }) => to)].map(makeSquare).join("–");
    const text =
      `${SIDE_NAMES[first.before.turn]}'s ${first.move.piece} triangulates, ${route}, which brings back the same ` +
      `position with ${SIDE_NAMES[reply.before.turn]} to move.`;
    return { name: "triangulation", text, squares: [], arrows: moves.map((move) => arrow("B", move)) };
  }
  return undefined;
};
