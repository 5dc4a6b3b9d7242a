/** The opposition: the kings face each other in a pawn ending, and the side that has to move must give way. */
import { makeSquare, opposite } from "chessops/util";
import { filesApart, kingSteps, ranksApart } from "../../placement.ts";
import { isPawnEnding, kingOf } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { isWorse, principle } from "../principle.ts";
import { passed } from "../tables.ts";

export const opposition = principle(
  "opposition",
  async (view) => {
    const { position, side, result, us, them } = view;
    if (position.turn === side || !isPawnEnding(position.board)) return undefined;
    const [king, enemyKing] = [kingOf(position.board, side), kingOf(position.board, opposite(side))];
    const [files, ranks, steps] = [
      filesApart(king, enemyKing),
      ranksApart(king, enemyKing),
      kingSteps(king, enemyKing),
    ];
    const faceEachOther = steps % 2 === 0 && (files === 0 || ranks === 0 || files === ranks);
    if (!faceEachOther || !(await isWorse(view, passed(position)))) return undefined;
    const kind = `${steps > 2 ? "distant " : ""}${files === ranks ? "diagonal " : ""}opposition`;
    const effect = result === 1 ? "must give way" : "cannot force a way past";
    const text =
      `${us} has the ${kind}: the kings face each other on ${makeSquare(king)} and ${makeSquare(enemyKing)}, ` +
      `and ${them}, who has to move, ${effect}`;
    return { text, squares: [king, enemyKing], arrows: [arrow("B", { from: king, to: enemyKing })] };
  },
  8,
);
