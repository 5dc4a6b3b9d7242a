/** Gives the ideas their view of the local tables: plain results, for positions that they have altered at will. */
import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import { opposite } from "chessops/util";
import { after, legalMoves, nullMove } from "../../chess/moves.ts";
import { sanWriter } from "../../chess/san.ts";
import { type Category, positionCategory, RESULT_RANGE } from "../category.ts";
import type { RequestContext } from "../context.ts";
import { findValue, localOnly, lookUp } from "../lookup.ts";
import { type Ranking, rankMoves } from "../ranking.ts";
import type { Tablebase } from "../tablebase.ts";
import type { MoveResult, Result, Tables } from "./idea.ts";

export function localTables(tablebases: readonly Tablebase[], context: RequestContext): Tables {
  const local = localOnly(tablebases);
  return {
    async result(position) {
      const found = isLegal(position) ? await findValue(position, local, context) : undefined;
      return found && resultOf(positionCategory(found.value, position.halfmoves));
    },
    async moves(position) {
      if (!isLegal(position)) return [];
      const moves = legalMoves(position);
      const { probed } = await lookUp(position, moves, local, context);
      return moveResults(position, rankMoves(moves, probed, position.halfmoves));
    },
  };
}

/** The result of a category, if it is certain. */
export function resultOf(category: Category): Result | undefined {
  const [worst, best] = RESULT_RANGE[category];
  return worst === best ? (worst as Result) : undefined;
}

export function moveResults(position: Chess, { moves }: Ranking): MoveResult[] {
  const sanOf = sanWriter(position);
  return moves.map(({ move, category }) => ({ move, san: sanOf(move), category, result: resultOf(category) }));
}

/** The position with the other side to move. Passing leaves the halfmove clock alone. */
export function passed(position: Chess): Chess {
  const next = after(position, nullMove(position));
  next.halfmoves = position.halfmoves;
  return next;
}

function isLegal(position: Chess): boolean {
  const { board, turn } = position;
  const king = board.kingOf(opposite(turn));
  if (king === undefined || board.kingOf(turn) === undefined) return false;
  return !board.pawn.intersects(SquareSet.backranks()) && position.kingAttackers(king, turn, board.occupied).isEmpty();
}
