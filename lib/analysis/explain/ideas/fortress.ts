/** The textbook fortresses, in which the stronger side can make no progress. */
import { pawnAttacks } from "chessops/attacks";
import { makeSquare, opposite } from "chessops/util";
import { endingOf } from "../../../chess/ending.ts";
import { kingSteps } from "../../placement.ts";
import { cornerNear, isLight, kingOf, menOf, squareOf } from "../geometry.ts";
import { principle, type Sighting, type View } from "../principle.ts";

export const fortress = principle(
  "fortress",
  (view) => (view.result === 0 ? (safeCorner(view) ?? rookAndPawn(view) ?? pawnTooFar(view)) : undefined),
  6,
);

/** A bishop holds against a rook in a corner of the other colour. */
function safeCorner({ position: { board }, side, us }: View): Sighting | undefined {
  if (endingOf(board, side) !== "KBvKR") return undefined;
  const [corner, bishop] = [cornerNear(kingOf(board, side)), squareOf(board, side, "bishop")];
  if (corner === undefined || isLight(corner) === isLight(bishop)) return undefined;
  const text =
    `${us} has a fortress in the safe corner, ${makeSquare(corner)}, which is not of the bishop's colour. ` +
    "The bishop blocks a check next to the king, and keeping it pinned there only stalemates";
  return { text, squares: [corner, bishop] };
}

/** A rook that an unmoved pawn guards holds against a queen. */
function rookAndPawn({ position: { board }, side, us, them }: View): Sighting | undefined {
  const men = menOf(board, side, "KRPvKQ");
  if (men?.pawn.rank !== 2 || men.pawn.kind === "rook") return undefined;
  const [{ pawn, king, enemyKing }, rook] = [men, squareOf(board, side, "rook")];
  const isSheltered = kingSteps(king, pawn.square) === 1 && pawn.rankOf(king) <= 2;
  if (!pawnAttacks(side, pawn.square).has(rook) || !isSheltered || pawn.rankOf(enemyKing) <= 3) return undefined;
  const text =
    `${us} has a fortress: the king guards the pawn, the pawn guards the rook on ${makeSquare(rook)}, and the ` +
    `rook keeps ${them}'s king from crossing its rank`;
  return { text, squares: [king, pawn.square, rook] };
}

/** A knight cannot win with a rook's pawn that has gone to the seventh rank. */
function pawnTooFar({ position: { board }, side, us, them }: View): Sighting | undefined {
  const men = menOf(board, opposite(side), "KNPvK");
  if (men?.pawn.rank !== 7 || men.pawn.kind !== "rook") return undefined;
  const corner = men.pawn.queeningSquare;
  if (kingSteps(men.enemyKing, corner) > 1) return undefined;
  const text =
    `${us}'s king has a fortress in the corner, ${makeSquare(corner)}. The pawn has gone too far: ` +
    `${them}'s king cannot come to guard it without stalemating`;
  return { text, squares: [corner, men.pawn.square] };
}
