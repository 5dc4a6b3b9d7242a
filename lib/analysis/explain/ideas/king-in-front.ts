/** The king in front of a passed pawn: it blocks the pawn, and would fail from further aside. */
import { makeSquare, opposite } from "chessops/util";
import { filesApart, ranksApart } from "../../placement.ts";
import { kingOf, passedPawns, squaresWhere } from "../geometry.ts";
import { hangsOn, principle, resultIn } from "../principle.ts";
import { passed } from "../tables.ts";

export const kingInFront = principle(
  "king-in-front",
  async (view) => {
    const { position, side, us, them } = view;
    const king = kingOf(position.board, side);
    const pawn = passedPawns(position.board, opposite(side)).find((runner) => runner.hasAhead(king, 1));
    // After a move of any other man, the king's place is no news.
    if (!pawn || (view.move && view.move.to !== king && !view.isUntested)) return undefined;
    const aside = squaresWhere((square) => ranksApart(square, king) <= 1 && filesApart(square, pawn.square) >= 3);
    if (!(await hangsOn(view, king, aside))) return undefined;
    // Where the side threatens to win, the draw is the other side's achievement.
    const mayThreaten = view.result === 0 && position.turn !== side;
    if (mayThreaten && (await resultIn(view, passed(position))) === 1) return undefined;
    const role = pawn.hasAhead(king) ? "blocks its path" : "guards its path";
    const text = `${us}'s king is in front of ${them}'s pawn, and ${role} from ${makeSquare(king)}`;
    return { text, squares: [king, pawn.square] };
  },
  4,
);
