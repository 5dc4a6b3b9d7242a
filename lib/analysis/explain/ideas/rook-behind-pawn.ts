/** Tarrasch's rule: a rook belongs behind a passed pawn, whether it is its own or the opponent's. */
import { rookAttacks } from "chessops/attacks";
import { makeSquare } from "chessops/util";
import { filesApart, ranksApart } from "../../placement.ts";
import { passedPawns, squaresWhere } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { hangsOn, principle } from "../principle.ts";

export const rookBehindPawn = principle("rook-behind-pawn", async (view) => {
  const { position, side, us } = view;
  const { board } = position;
  for (const pawn of [...passedPawns(board, "white"), ...passedPawns(board, "black")]) {
    const [rook] = [...rookAttacks(pawn.square, board.occupied).intersect(board.pieces(side, "rook"))].filter(
      (square) => filesApart(square, pawn.square) === 0 && !pawn.hasAhead(square),
    );
    if (rook === undefined) continue;
    const aside = squaresWhere((square) => ranksApart(square, rook) === 0 && square !== rook);
    if (!(await hangsOn(view, rook, aside))) continue;
    const work = pawn.color === side ? "guards" : "attacks";
    const text = `${us}'s rook stands behind the passed pawn, on ${makeSquare(rook)}, and ${work} it however far it advances`;
    return { text, squares: [rook], arrows: [arrow("B", { from: rook, to: pawn.square })] };
  }
  return undefined;
});
