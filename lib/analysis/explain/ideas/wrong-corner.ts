/** The wrong corner: in two endings with a bishop, all depends on the colour of the corner that the king is in. */
import { SquareSet } from "chessops/squareSet";
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { kingSteps } from "../../placement.ts";
import { cornerNear, isLight, kingOf, squareOf, squaresWhere } from "../geometry.ts";
import { hangsOn, principle, type Sighting, type View } from "../principle.ts";

export const wrongCorner = principle("wrong-corner", (view) => {
  if (view.result !== 1) return undefined;
  const ending = endingOf(view.position.board, view.side);
  return ending === "KBNvK" ? bishopAndKnight(view) : ending === "KRvKB" ? rookAgainstBishop(view) : undefined;
});

function bishopAndKnight({ position: { board }, side, them }: View): Sighting | undefined {
  const [corner, bishop] = [cornerNear(kingOf(board, opposite(side))), squareOf(board, side, "bishop")];
  if (corner === undefined || isLight(corner) === isLight(bishop)) return undefined;
  const squares = [...SquareSet.corners()].filter((square) => isLight(square) === isLight(bishop));
  const text =
    `${them}'s king is in the wrong corner for a forced mate, as the bishop cannot cover ${makeSquare(corner)}. ` +
    `The usual way is to drive it along the edge to ${squares.map(makeSquare).join(" or ")}`;
  return { text, squares };
}

async function rookAgainstBishop(view: View): Promise<Sighting | undefined> {
  const { position, side, them } = view;
  const defender = opposite(side);
  const [corner, bishop] = [cornerNear(kingOf(position.board, defender)), squareOf(position.board, defender, "bishop")];
  if (corner === undefined || isLight(corner) !== isLight(bishop)) return undefined;
  const otherColor = squaresWhere((square) => isLight(square) !== isLight(bishop) && kingSteps(square, bishop) <= 2);
  if (!(await hangsOn(view, bishop, otherColor))) return undefined;
  const text =
    `${them}'s king is in the wrong corner: ${makeSquare(corner)} has the colour of its bishop. ` +
    "Against a rook, only the other two corners are safe";
  return { text, squares: [corner, bishop] };
}
