/**
 * Small searches of forcing moves, which need no tables. They find the short mates and the gains and losses of
 * material that a player sees at a glance, and that DTZ is blind to.
 */
import { attacks } from "chessops/attacks";
import type { Board } from "chessops/board";
import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Color, Role, Square } from "chessops/types";
import { charToRole, opposite } from "chessops/util";
import { armiesOf, endingOf } from "../chess/ending.ts";
import { after, legalMoves, type Move } from "../chess/moves.ts";

/** This module counts all material in pawns. */
export const PIECE_VALUES: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

/** The value of an army such as `KRP`. A lone bishop or knight counts for nothing, as it cannot hope to win. */
export function armyValue(army: string): number {
  if (army === "KB" || army === "KN") return 0;
  return [...army].reduce((sum, letter) => sum + PIECE_VALUES[charToRole(letter) as Role], 0);
}

/** By how much a side is ahead in material. It is negative for the side that is behind. */
export function materialLead(board: Board, color: Color): number {
  let lead = 0;
  for (const [, piece] of board) lead += (piece.color === color ? 1 : -1) * PIECE_VALUES[piece.role];
  return lead;
}

/** The same by `armyValue`, so it tells which side can hope to win: a pawn is ahead of a lone bishop. */
export function armyLead(board: Board, color: Color): number {
  const [own, other] = armiesOf(endingOf(board, color));
  return armyValue(own) - armyValue(other);
}

/** What a move wins at once, by its capture and its promotion. */
export function materialGain({ captured, promotion }: Move): number {
  return (captured ? PIECE_VALUES[captured] : 0) + (promotion ? PIECE_VALUES[promotion] - PIECE_VALUES.pawn : 0);
}

/** What a move and the opponent's best capture do to the mover's material. */
export interface Exchange {
  /** What the move captures. */
  readonly gained: number;
  /** What the opponent captures, less what can be taken back. */
  readonly lost: number;
  /** Whether a piece can be taken with nothing in return. */
  readonly hangsPiece: boolean;
}

/** `next` is the position after the move. */
export function exchangeAfter(next: Chess, move: Move): Exchange {
  const gained = move.captured ? PIECE_VALUES[move.captured] : 0;
  let [lost, hangsPiece] = [0, false];
  for (const capture of capturesIn(next)) {
    const canRetake = capturesIn(after(next, capture)).some(({ to }) => to === capture.to);
    lost = Math.max(lost, PIECE_VALUES[capture.captured as Role] - (canRetake ? PIECE_VALUES[capture.piece] : 0));
    hangsPiece ||= gained === 0 && !canRetake;
  }
  return { gained, lost, hangsPiece };
}

/** Listing all moves is slow and most positions have no capture, so this looks for attackers first. */
export function capturesIn(position: Chess): Move[] {
  const { board, turn, epSquare } = position;
  let attackers = epSquare === undefined ? SquareSet.empty() : board.pieces(turn, "pawn");
  for (const victim of board.occupied.diff(board[turn]).diff(board.king)) {
    attackers = attackers.union(position.kingAttackers(victim, turn, board.occupied));
  }
  return attackers.isEmpty() ? [] : legalMoves(position, attackers).filter(({ captured }) => captured);
}

/** The quiescence search follows captures and promotions for this many plies. */
const QUIESCENCE_PLIES = 4;

/**
 * The material that a move wins, or loses if negative, once the captures and promotions after it are played out.
 * After a check every reply is tried, so forks and skewers count.
 */
export function materialOutcome(position: Chess, move: Move, plies = QUIESCENCE_PLIES): number {
  if (plies === 0) return materialGain(move);
  const next = after(position, move);
  const mustReply = next.isCheck();
  const replies = mustReply ? legalMoves(next) : [...capturesIn(next), ...queeningMoves(next)];
  let best = mustReply && replies.length > 0 ? Number.NEGATIVE_INFINITY : 0;
  for (const reply of replies) {
    if (materialGain(reply) > best) best = Math.max(best, materialOutcome(next, reply, plies - 1));
  }
  return materialGain(move) - best;
}

/** The most material that the side to move can win by force, starting with a capture, a promotion or a check. */
export function threatenedMaterial(position: Chess): number {
  const forcing = legalMoves(position).filter((move) => materialGain(move) > 0 || isDirectCheck(position, move));
  return Math.max(0, ...forcing.map((move) => materialOutcome(position, move)));
}

/** Whether the side to move has a capture or a promotion that wins material. */
export function canWinMaterialAtOnce(position: Chess): boolean {
  return [...capturesIn(position), ...queeningMoves(position)].some((move) => materialOutcome(position, move) > 0);
}

function queeningMoves(position: Chess): Move[] {
  const { board, turn } = position;
  const pawns = board.pieces(turn, "pawn").intersect(SquareSet.fromRank(turn === "white" ? 6 : 1));
  if (pawns.isEmpty()) return [];
  return legalMoves(position, pawns).filter(({ promotion, captured }) => promotion === "queen" && !captured);
}

/** Whether a position is drawn by the game's history, so that no mate may pass through it. */
type IsRepeated = (position: Chess) => boolean;

/** Whether a move forces mate within so many moves, itself included, with nothing but checks after it. */
export function forcesMate(position: Chess, move: Move, moves: number, isRepeated: IsRepeated): boolean {
  const next = after(position, move);
  if (moves === 1 || !next.hasDests()) return next.isCheckmate();
  return (
    legalMoves(next).every((reply) => matesByChecks(after(next, reply), moves - 1, isRepeated)) && !isRepeated(next)
  );
}

/** Whether the side to move mates within so many moves, each of them a check. */
export function matesByChecks(position: Chess, moves: number, isRepeated: IsRepeated): boolean {
  const mates = (move: Move): boolean => isDirectCheck(position, move) && forcesMate(position, move, moves, isRepeated);
  return legalMoves(position).some(mates) && !isRepeated(position);
}

/** Whether the piece that moves attacks the king. It is quick to tell, and leaves out discovered checks. */
export function isDirectCheck({ board, turn }: Chess, { from, to, piece, promotion }: Move): boolean {
  const king = board.kingOf(opposite(turn)) as Square;
  return attacks({ color: turn, role: promotion ?? piece }, to, board.occupied.without(from)).has(king);
}
