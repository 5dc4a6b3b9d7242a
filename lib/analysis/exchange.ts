import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role } from "chessops/types";
import { charToRole } from "chessops/util";
import { after, legalMoves, type Move } from "../chess/moves.ts";

export const PIECE_WORTH: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

/** An army such as `KRP`, in pawns. A lone bishop or knight counts for nothing, as it cannot hope to win. */
export function armyWorth(army: string): number {
  if (army === "KB" || army === "KN") return 0;
  return [...army].reduce((sum, letter) => sum + PIECE_WORTH[charToRole(letter) as Role], 0);
}

/** What a move does to the mover's material, in pawns. */
export interface Exchange {
  /** By its own capture. */
  readonly gained: number;
  /** By the opponent's best capture, less what can be taken back. */
  readonly lost: number;
  /** Whether a piece can be taken with nothing in return. */
  readonly forNothing: boolean;
}

/** `next` is the position after the move. */
export function exchangeAfter(next: Chess, move: Move): Exchange {
  const gained = move.captured ? PIECE_WORTH[move.captured] : 0;
  let [lost, forNothing] = [0, false];
  for (const capture of capturesIn(next)) {
    const canRetake = capturesIn(after(next, capture)).some(({ to }) => to === capture.to);
    lost = Math.max(lost, PIECE_WORTH[capture.captured as Role] - (canRetake ? PIECE_WORTH[capture.piece] : 0));
    forNothing ||= gained === 0 && !canRetake;
  }
  return { gained, lost, forNothing };
}

/** Listing all moves is slow, and most positions have no capture. */
export function capturesIn(position: Chess): Move[] {
  const { board, turn, epSquare } = position;
  let attackers = epSquare === undefined ? SquareSet.empty() : board.pieces(turn, "pawn");
  for (const victim of board.occupied.diff(board[turn]).diff(board.king)) {
    attackers = attackers.union(position.kingAttackers(victim, turn, board.occupied));
  }
  return attackers.isEmpty() ? [] : legalMoves(position, attackers).filter(({ captured }) => captured);
}
