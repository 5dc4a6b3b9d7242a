import type { Chess } from "chessops/chess";
import type { Role } from "chessops/types";
import { after, legalMoves, type Move } from "../chess/moves.ts";
import type { Budget } from "./budget.ts";
import type { Lookup } from "./look-up.ts";
import type { RankedMove, Ranking } from "./ranking.ts";

/** How a drawing move can spoil the game, mildest first. */
const Harm = { none: 0, givesGround: 1, hangsPiece: 2, stalemates: 3 } as const;

const VALUES: Record<Role, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };
const UNCOUNTED = 1000;

/**
 * Every drawing move is equally correct, but not equally good company. This puts first the one that
 * does the least harm and, of those, leaves the opponent the fewest replies that keep the draw.
 */
export function withBestDrawFirst(
  ranking: Ranking,
  position: Chess,
  moves: readonly Move[],
  { facts, tablebase }: Lookup,
  budget: Budget,
): Ranking {
  if (ranking.category !== "draw") return ranking;
  let best: { entry?: RankedMove; harm: number; replies: number } = { harm: Harm.stalemates + 1, replies: UNCOUNTED };
  for (const entry of ranking.moves) {
    if (entry.category !== "draw") break;
    const { move } = entry;
    const repeats = facts.after[moves.indexOf(move)]?.outcome !== "draw";
    const limit = best.harm === Harm.none ? best.replies : UNCOUNTED;
    const replies = repeats ? UNCOUNTED : (tablebase?.drawingReplies?.(position, move, limit, budget) ?? UNCOUNTED);
    if (best.harm === Harm.none && replies >= best.replies) continue;
    const harm = Math.max(harmOf(position, move), repeats ? Harm.givesGround : Harm.none);
    if (harm < best.harm || (harm === best.harm && replies < best.replies)) best = { entry, harm, replies };
  }
  const { entry: first } = best;
  return first ? { ...ranking, moves: [first, ...ranking.moves.filter((entry) => entry !== first)] } : ranking;
}

function harmOf(position: Chess, move: Move): number {
  const next = after(position, move);
  if (!next.hasDests()) return Harm.stalemates;
  const gained = move.captured ? VALUES[move.captured] : 0;
  let harm: number = Harm.none;
  for (const capture of capturesIn(next)) {
    const canRetake = capturesIn(after(next, capture)).some(({ to }) => to === capture.to);
    const regained = gained + (canRetake ? VALUES[capture.piece] : 0);
    if (regained === 0) return Harm.hangsPiece;
    if (regained < VALUES[capture.captured as Role]) harm = Harm.givesGround;
  }
  return harm;
}

/** Listing all moves is slow, and most positions have no capture. */
function capturesIn(position: Chess): Move[] {
  const { board, turn } = position;
  let attackers = board.pieces(turn, "pawn");
  for (const victim of board.occupied.diff(board[turn]).diff(board.king)) {
    attackers = attackers.union(position.kingAttackers(victim, turn, board.occupied));
  }
  return attackers.isEmpty() ? [] : legalMoves(position, attackers).filter(({ captured }) => captured);
}
