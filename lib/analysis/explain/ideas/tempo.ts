/** A tempo decides: a side cannot afford to wait, and all its good moves do the same urgent thing. */
import { makeSquare } from "chessops/util";
import type { Move } from "../../../chess/moves.ts";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { filesApart, kingOf, kingSteps, ranksApart } from "../geometry.ts";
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
  const nearest = [...position.board.pawn].sort((a, b) => kingSteps(king, a) - kingSteps(king, b)).slice(0, 1);
  const approach = nearest.map((pawn) => ({
    task: `the king must head for the pawn on ${makeSquare(pawn)}`,
    isDoneBy: ({ piece, from, to }: Move) =>
      piece === "king" &&
      kingSteps(to, pawn) < kingSteps(from, pawn) &&
      filesApart(to, pawn) + ranksApart(to, pawn) <= filesApart(from, pawn) + ranksApart(from, pawn),
  }));
  const urgent = [push, ...approach].find(({ isDoneBy }) => good.every(({ move }) => isDoneBy(move)));
  if (!urgent || (tried && isMistake(situation) === urgent.isDoneBy(tried.move))) return undefined;
  const sans = good.map(({ san }) => san);
  const how = isMistake(situation) ? `, so ${listed(sans, "or")} was right` : "";
  const text = `${SIDE_NAMES[position.turn]} has no time to lose: ${urgent.task} at once${how}.`;
  return { name: "tempo", text, squares: [], arrows: good.map(({ move }) => arrow("G", move)) };
};
