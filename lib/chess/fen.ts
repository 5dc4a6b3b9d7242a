import type { Chess } from "chessops/chess";
import { makeBoardFen } from "chessops/fen";
import type { Setup } from "chessops/setup";
import { makeSquare } from "chessops/util";
import { writeCastling } from "./castling.ts";

/** The largest clock or move number that is read. A game that goes on from there stays at it, so its FEN can be read too. */
export const LAST_COUNT = 999_999_999;

/** With the true counters, which chessops's own `toSetup` cuts off. */
export function setupOf(position: Chess): Setup {
  const setup = position.toSetup();
  setup.halfmoves = Math.min(position.halfmoves, LAST_COUNT);
  setup.fullmoves = Math.min(position.fullmoves, LAST_COUNT);
  return setup;
}

/** The first four fields of a FEN: all but the counters. */
export function writeEpd(setup: Setup): string {
  const { board, turn, epSquare } = setup;
  return `${makeBoardFen(board)} ${turn[0]} ${writeCastling(setup)} ${epSquare === undefined ? "-" : makeSquare(epSquare)}`;
}

export function writeFen(setup: Setup): string {
  return `${writeEpd(setup)} ${setup.halfmoves} ${setup.fullmoves}`;
}

export function fenOf(position: Chess): string {
  return writeFen(setupOf(position));
}
