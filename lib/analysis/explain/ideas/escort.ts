/** A pawn that its king escorts holds against a rook, unless the other king gets in front of it. */
import { makeSquare } from "chessops/util";
import { kingSteps } from "../../placement.ts";
import { menOf, squaresWhere } from "../geometry.ts";
import { hangsOn, principle } from "../principle.ts";

export const escort = principle(
  "escort",
  async (view) => {
    const { position, side, result, us, them } = view;
    const men = menOf(position.board, side, "KPvKR");
    if (result !== 0 || !men) return undefined;
    const { pawn, king, enemyKing } = men;
    if (kingSteps(king, pawn.square) > 1 || pawn.hasAhead(enemyKing, 1)) return undefined;
    if (
      !(await hangsOn(
        view,
        enemyKing,
        squaresWhere((square) => pawn.hasAhead(square, 1)),
      ))
    )
      return undefined;
    const text =
      `${us}'s king escorts the pawn on ${makeSquare(pawn.square)}, and ${them}'s king is not in front of it. ` +
      "The rook cannot win the pawn alone";
    return { text, squares: [king, pawn.square] };
  },
  4,
);
