/** Réti's idea: a king that is too late for either aim alone walks a diagonal that serves both. */
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { filesApart, kingSteps, ranksApart } from "../../placement.ts";
import { kingOf, passedPawns } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { isWorse, principle } from "../principle.ts";

export const reti = principle("reti", async (view) => {
  const { position, side, result, move, us } = view;
  const { board, turn } = position;
  if (result !== 0 || move?.piece !== "king" || turn === side || endingOf(board) !== "KPvKP") return undefined;
  const [[own], [enemy]] = [passedPawns(board, side), passedPawns(board, turn)];
  if (!own || !enemy || filesApart(move.from, move.to) !== ranksApart(move.from, move.to)) return undefined;
  const nearsBoth =
    kingSteps(move.to, own.square) < kingSteps(move.from, own.square) &&
    kingSteps(move.to, enemy.queeningSquare) < kingSteps(move.from, enemy.queeningSquare);
  if (!nearsBoth || enemy.isCaughtBy(move.to, turn) || !own.isCaughtBy(kingOf(board, opposite(side)), side)) {
    return undefined;
  }
  const withoutPawn = position.clone();
  withoutPawn.board.take(own.square);
  if (!(await isWorse(view, withoutPawn))) return undefined;
  const text =
    `${us}'s king has two aims, as in Réti's study: to catch the pawn on ${makeSquare(enemy.square)}, and to ` +
    `support its own on ${makeSquare(own.square)}. The diagonal step brings it nearer to both`;
  const arrows = [own, enemy].map(({ square }) => arrow("B", { from: move.to, to: square }));
  return { text, squares: [], arrows };
});
