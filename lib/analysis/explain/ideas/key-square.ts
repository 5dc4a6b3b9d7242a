/** The key squares of a lone pawn: those from which its king can bring it home, whoever is to move. */
import type { Square } from "chessops/types";
import { makeSquare, opposite } from "chessops/util";
import { withPieceMoved } from "../../map.ts";
import { filesApart, kingSteps } from "../../placement.ts";
import { menOf, type Pawn, squaresWhere } from "../geometry.ts";
import { listed } from "../phrases.ts";
import { FARTHEST_PLIES, isWorse, principle, resultIn, type Sighting, type View } from "../principle.ts";
import { passed } from "../tables.ts";

export function keySquares(pawn: Pawn): Square[] {
  return squaresWhere((square) => {
    const [files, rank] = [filesApart(square, pawn.square), pawn.rankOf(square)];
    if (pawn.kind === "rook") return files === 1 && rank >= 7;
    if (files > 1 || square === pawn.square) return false;
    return rank === pawn.rank + 2 || (pawn.rank >= 5 && rank === pawn.rank + 1) || (pawn.rank === 7 && rank === 7);
  });
}

export const keySquare = principle(
  "key-square",
  (view) => (view.result === 1 ? reached(view) : denied(view)),
  FARTHEST_PLIES,
);

async function reached(view: View): Promise<Sighting | undefined> {
  const { position, side, us } = view;
  const men = menOf(position.board, side, "KPvK");
  if (!men) return undefined;
  const { pawn, king, enemyKing } = men;
  const squares = keySquares(pawn);
  // A pawn that outruns the king needs no help.
  if (!squares.includes(king) || !pawn.isCaughtBy(enemyKing, position.turn)) return undefined;
  if ((await resultIn(view, passed(position))) !== 1) return undefined;
  const text =
    `${us}'s king stands on ${makeSquare(king)}, a key square of the pawn on ${makeSquare(pawn.square)}. ` +
    "From there it brings the pawn home, whoever is to move";
  return { text, squares };
}

async function denied(view: View): Promise<Sighting | undefined> {
  const { position, side, us, them } = view;
  const men = menOf(position.board, opposite(side), "KPvK");
  if (!men) return undefined;
  const { pawn, king, enemyKing } = men;
  const squares = keySquares(pawn);
  // A pawn that is simply lost is no matter of key squares.
  if (squares.includes(king) || kingSteps(king, pawn.square) > kingSteps(enemyKing, pawn.square) + 1) return undefined;
  for (const square of squares) {
    const arrived = withPieceMoved(position, king, square);
    if (arrived && !(await isWorse(view, arrived))) return undefined;
  }
  const names = listed(squares.map(makeSquare), "or");
  return { text: `${them}'s king needs a key square of the pawn (${names}), and ${us} can keep it out`, squares };
}
