/** A queen against a pawn on the seventh rank: the usual win, and the two pawns that draw by stalemate. */
import { makeSquare, opposite, squareFile } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { menOf, squareOf, squaresWhere } from "../geometry.ts";
import { hangsOn, principle, type Sighting, type View } from "../principle.ts";

export const queenAgainstPawn = principle(
  "queen-against-pawn",
  async (view) => (view.result === 0 ? stalemateDefence(view) : ((await blockade(view)) ?? winningMethod(view))),
  6,
);

function stalemateDefence({ position, side, them }: View): Sighting | undefined {
  const men = menOf(position.board, side, "KPvKQ");
  if (men?.pawn.rank !== 7) return undefined;
  const { pawn, king, enemyKing } = men;
  const corner = pawn.queeningSquare - squareFile(pawn.square) + (squareFile(pawn.square) < 4 ? 0 : 7);
  if (kingSteps(king, pawn.square) > 1 || kingSteps(enemyKing, pawn.square) <= 2) return undefined;
  const trick =
    pawn.kind === "rook"
      ? `With the king in the corner on ${makeSquare(corner)}, stalemate leaves ${them} no time to bring the king up`
      : `The king can go to the corner, ${makeSquare(corner)}, where taking the pawn with the queen is stalemate`;
  if (pawn.kind !== "rook" && (pawn.kind !== "bishop" || kingSteps(king, corner) > 2)) return undefined;
  return {
    text: `the ${pawn.kind}'s pawn on ${makeSquare(pawn.square)} holds against the queen. ${trick}`,
    squares: [pawn.square, corner],
  };
}

async function blockade(view: View): Promise<Sighting | undefined> {
  const { position, side, us } = view;
  const pawn = menOf(position.board, opposite(side), "KPvKQ")?.pawn;
  const queen = squareOf(position.board, side, "queen");
  if (!pawn?.hasAhead(queen)) return undefined;
  const elsewhere = squaresWhere((square) => pawn.rankOf(square) === 1);
  if (!(await hangsOn(view, queen, elsewhere))) return undefined;
  const text = `the queen blocks the pawn from ${makeSquare(queen)}. No king can drive it away, so ${us}'s king has time to come up`;
  return { text, squares: [queen, pawn.square] };
}

function winningMethod({ position, side, us }: View): Sighting | undefined {
  const men = menOf(position.board, opposite(side), "KPvKQ");
  if (men?.pawn.rank !== 7 || men.pawn.kind === "rook" || men.pawn.kind === "bishop") return undefined;
  const { pawn, king, enemyKing } = men;
  if (kingSteps(king, pawn.square) > 1 || kingSteps(enemyKing, pawn.square) <= 2) return undefined;
  if (pawn.hasAhead(squareOf(position.board, side, "queen"))) return undefined;
  const text =
    `the queen wins against a ${pawn.kind === "centre" ? "centre" : "knight's"} pawn in the usual way. It forces the king onto ` +
    `${makeSquare(pawn.queeningSquare)}, in front of the pawn, and each time ${us}'s king gains a step`;
  return { text, squares: [pawn.queeningSquare] };
}
