/** The wrong bishop: it does not cover the queening square of a rook's pawn, so the king in that corner is safe. */
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { filesApart, kingSteps } from "../../placement.ts";
import { isLight, kingOf, Pawn, squareOf, squaresWhere } from "../geometry.ts";
import { hangsOn, principle, resultIn } from "../principle.ts";

export const wrongBishop = principle(
  "wrong-bishop",
  async (view) => {
    const { position, side, result, us, them } = view;
    const { board } = position;
    const attacker = opposite(side);
    if (result !== 0 || !/^KBP+vKP*$/.test(endingOf(board, attacker))) return undefined;
    const pawn = new Pawn(squareOf(board, attacker, "pawn"), attacker);
    const [bishop, king, corner] = [squareOf(board, attacker, "bishop"), kingOf(board, side), pawn.queeningSquare];
    const areRookPawns = [...board.pieces(attacker, "pawn")].every((other) => filesApart(other, corner) === 0);
    if (pawn.kind !== "rook" || !areRookPawns || isLight(bishop) === isLight(corner)) return undefined;
    // With the king at the corner this is a textbook position. Further away, the other bishop must win.
    const isHome = kingSteps(king, corner) <= 1;
    const otherColor = squaresWhere((square) => isLight(square) === isLight(corner) && kingSteps(square, bishop) <= 2);
    const decides = isHome || ((await resultIn(view, position)) === 0 && (await hangsOn(view, bishop, otherColor)));
    if (!decides) return undefined;
    const text =
      `${them} has the wrong bishop: it can never cover ${makeSquare(corner)}, where the pawn queens. ` +
      (isHome ? `${us}'s king cannot be driven from that corner` : `${us}'s king is safe once it gets to that corner`);
    return { text, squares: [corner, bishop] };
  },
  8,
);
