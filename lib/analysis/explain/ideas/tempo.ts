/** A tempo decides: a side cannot afford to wait, and all its good moves do the same urgent thing. */
import type { Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import type { Move } from "../../../chess/moves.ts";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { filesApart, kingSteps, ranksApart } from "../../placement.ts";
import { kingOf } from "../geometry.ts";
import { arrow, type IdeaFinder, isMistake } from "../idea.ts";
import { listed } from "../phrases.ts";
import { hasTactic, onlyMoves } from "../principle.ts";
import { passed } from "../tables.ts";

export const tempo: IdeaFinder = async (situation) => {
  const { position, result, tried, line, tables } = situation;
  const good = onlyMoves(situation);
  const [first] = good;
  if (!first || good.some(({ move }) => move.captured) || hasTactic(line, 5)) return undefined;
  const theirs = await tables.result(passed(position));
  if (theirs === undefined || -theirs >= result) return undefined;

  const push = {
    task: `the pawn on ${makeSquare(first.move.from)} must ${first.move.promotion ? "promote" : "advance"}`,
    isDoneBy: (move: Move) => move.piece === "pawn" && move.from === first.move.from,
  };
  const king = kingOf(position.board, position.turn);
  // Of two pawns that are equally near, the king goes for the one that it can take.
  const { pawn: pawns, [position.turn]: own } = position.board;
  const [goal] = [...pawns.diff(own), ...pawns.intersect(own)].sort((a, b) => kingSteps(king, a) - kingSteps(king, b));
  if (goal === undefined) return undefined;
  const way = (square: Square): number => filesApart(square, goal) + ranksApart(square, goal);
  const approach = {
    task: `the king must head for the pawn on ${makeSquare(goal)}`,
    isDoneBy: ({ from, to }: Move) =>
      from === king && kingSteps(to, goal) < kingSteps(king, goal) && way(to) <= way(king),
  };
  const urgent = [push, approach].find(({ isDoneBy }) => good.every(({ move }) => isDoneBy(move)));
  if (!urgent || (tried && isMistake(situation) === urgent.isDoneBy(tried.move))) return undefined;
  // A king that gets nearer to the pawn by another route has not wasted time, so its mistake has another reason.
  if (urgent === approach && isMistake(situation) && tried?.move.from === king && way(tried.move.to) < way(king))
    return undefined;
  const sans = good.map(({ san }) => san);
  const how = isMistake(situation) ? `, so ${listed(sans, "or")} was right` : "";
  const text = `${SIDE_NAMES[position.turn]} has no time to lose: ${urgent.task} at once${how}.`;
  return { name: "tempo", text, squares: [], arrows: good.map(({ move }) => arrow("G", move)) };
};
