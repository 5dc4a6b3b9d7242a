/** A pawn race: neither king can catch the other's pawn, and one move decides. */
import { opposite } from "chessops/util";
import { counted } from "../../../wording.ts";
import { withPieceMoved } from "../../map.ts";
import { isPawnEnding, kingOf, passedPawns } from "../geometry.ts";
import { arrow } from "../idea.ts";
import { isWorse, principle } from "../principle.ts";

export const pawnRace = principle("pawn-race", async (view) => {
  const { position, side, result, us, them } = view;
  const { board, turn } = position;
  const [[own], [enemy]] = [passedPawns(board, side), passedPawns(board, opposite(side))];
  if (!isPawnEnding(board) || !own || !enemy) return undefined;
  const isStopped = [own, enemy].some(
    (pawn) =>
      pawn.isCaughtBy(kingOf(board, opposite(pawn.color)), turn) ||
      [...board.occupied].some((man) => pawn.hasAhead(man)),
  );
  const isFirst = own.movesToQueen < enemy.movesToQueen + Number(turn === side);
  // The count of moves explains a win only for the side that queens first, and a draw only for the other.
  if (isStopped || isFirst !== (result === 1)) return undefined;
  if (!(await isWorse(view, withPieceMoved(position, own.square, own.onRank(own.rank - 1))))) return undefined;
  const text =
    `the pawns race, and ${us} is ${isFirst ? "first" : "just in time"}: ${us}'s pawn needs ` +
    `${counted(own.movesToQueen, "move")} and ${them}'s needs ${counted(enemy.movesToQueen, "move")}, with ${turn === side ? us : them} to move`;
  const arrows = [own, enemy].map((pawn) => arrow("B", { from: pawn.square, to: pawn.queeningSquare }));
  return { text, squares: [], arrows };
});
