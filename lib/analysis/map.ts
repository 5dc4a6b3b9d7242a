// Maps a position: one man is put on every square in turn, and the tables give the result for each.
// This is how endgame books draw the zone in which a king must stand.

import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Square } from "chessops/types";
import { opposite } from "chessops/util";
import { Problem } from "../problem.ts";
import { type Category, positionCategory } from "./category.ts";
import { type RequestContext, throwIfLate } from "./context.ts";
import type { Tablebase } from "./tablebase.ts";

/** The category for the side to move, by the square on which the man stands. */
export type PieceMap = ReadonlyMap<Square, Category>;

/** The position with a man put on another square, or undefined if that is illegal. An en passant right is dropped. */
export function withPieceMoved(position: Chess, from: Square, to: Square): Chess | undefined {
  const moved = position.clone();
  const { board, turn } = moved;
  const piece = board.take(from);
  if (!piece || board.has(to) || (piece.role === "pawn" && SquareSet.backranks().has(to))) return undefined;
  board.set(to, piece);
  moved.epSquare = undefined;
  const waitingKing = board.kingOf(opposite(turn)) as Square;
  return moved.kingAttackers(waitingKing, turn, board.occupied).isEmpty() ? moved : undefined;
}

/** Maps the man on `origin`. It throws `not-covered` where no table file holds the ending, and never asks the server. */
export async function mapPiece(
  position: Chess,
  origin: Square,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<PieceMap> {
  const map = new Map<Square, Category>();
  for (let square = 0; square < 64; square++) {
    const moved = withPieceMoved(position, origin, square);
    if (moved) map.set(square, await categoryInFiles(moved, tablebases, context));
  }
  return map;
}

/** Only table files have a `value` method. If they fail just now, their error goes to the caller. */
async function categoryInFiles(
  position: Chess,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Category> {
  for (const tablebase of tablebases) {
    if (!tablebase.isLocal) throwIfLate(context, "the table files");
    const value = await tablebase.value?.(position, context);
    if (value) return positionCategory(value, position.halfmoves);
  }
  context.observer.missed?.(position);
  const cause = position.castles.castlingRights.nonEmpty() ? "a position with castling rights" : "this ending";
  throw new Problem("not-covered", `A map needs table files, and none holds ${cause}.`);
}
