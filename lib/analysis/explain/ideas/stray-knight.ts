/** Against a rook, a knight holds next to its king, and is hunted down away from it. */
import { kingAttacks } from "chessops/attacks";
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { kingSteps } from "../../placement.ts";
import { kingOf, squareOf } from "../geometry.ts";
import { hangsOn, principle } from "../principle.ts";

export const strayKnight = principle("stray-knight", async (view) => {
  const { position, side, result, them } = view;
  const { board } = position;
  if (result !== 1 || endingOf(board, side) !== "KRvKN") return undefined;
  const [king, knight] = [kingOf(board, opposite(side)), squareOf(board, opposite(side), "knight")];
  if (kingSteps(king, knight) === 1 || !(await hangsOn(view, knight, [...kingAttacks(king)]))) return undefined;
  const text = `${them}'s knight on ${makeSquare(knight)} is parted from its king. Against a rook the two belong side by side`;
  return { text, squares: [king, knight] };
});
