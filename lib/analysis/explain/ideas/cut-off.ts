/** A rook cuts the other king off from a passed pawn, along a file or a rank. */
import { rookAttacks } from "chessops/attacks";
import type { Square } from "chessops/types";
import { makeSquare, opposite, squareFile, squareRank } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { kingOf, type Pawn, passedPawns, squaresWhere } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { hangsOn, principle, type Sighting, type View } from "../principle.ts";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

export const cutOff = principle(
  "cut-off",
  async (view) => {
    const { board } = view.position;
    const pawns = [...passedPawns(board, "white"), ...passedPawns(board, "black")];
    for (const rook of board.pieces(view.side, "rook")) {
      for (const pawn of pawns) {
        const seen = (await cutAlong(squareFile, rook, pawn, view)) ?? (await cutAlong(squareRank, rook, pawn, view));
        if (seen) return seen;
      }
    }
    return undefined;
  },
  4,
);

/** `lineOf` gives a square's file or its rank. The cut decides if the king would do better just across the line. */
async function cutAlong(
  lineOf: (square: Square) => number,
  rook: Square,
  pawn: Pawn,
  view: View,
): Promise<Sighting | undefined> {
  const { position, side, us, them } = view;
  const king = kingOf(position.board, opposite(side));
  const sideOfLine = (square: Square): number => Math.sign(lineOf(square) - lineOf(rook));
  const [gap, far] = [Math.abs(lineOf(king) - lineOf(rook)), -sideOfLine(king)];
  const separates = gap > 0 && sideOfLine(pawn.queeningSquare) === far && sideOfLine(pawn.square) !== -far;
  if (!separates || gap > 2 || kingSteps(king, rook) === 1) return undefined;

  const line = squaresWhere((square) => sideOfLine(square) === 0);
  const crossings = line.filter((square) => kingSteps(square, king) === gap && square !== rook);
  const guarded = rookAttacks(rook, position.board.occupied);
  const across = squaresWhere((square) => lineOf(square) === lineOf(rook) + far && kingSteps(square, king) === gap + 1);
  if (!crossings.every((square) => guarded.has(square)) || !(await hangsOn(view, king, across))) return undefined;

  const name = lineOf === squareFile ? `${makeSquare(rook).charAt(0)}-file` : `${ORDINALS[lineOf(rook)]} rank`;
  const goal = pawn.color === side ? "away from the pawn's path" : "so that it cannot escort its pawn";
  const ends = [line[0], line[7]].filter((end): end is Square => end !== rook);
  return {
    text: `${us}'s rook cuts ${them}'s king off along the ${name}, ${goal}`,
    squares: [king],
    arrows: ends.map((to) => arrow("B", { from: rook, to })),
  };
}
