import type { Chess } from "chessops/chess";
import { after, type Move } from "../chess/moves.ts";
import type { RequestContext } from "./context.ts";
import { exchangeAfter } from "./exchange.ts";
import type { Lookup } from "./lookup.ts";
import { type RankedMove, type Ranking, withFirst } from "./ranking.ts";

/** How a drawing move can spoil the game, mildest first. */
const Harm = { none: 0, givesGround: 1, hangsPiece: 2, stalemates: 3 } as const;

const UNCOUNTED = 1000;

/**
 * Every drawing move is equally correct, but not equally good company. This puts first the one that
 * does the least harm and, of those, leaves the opponent the fewest replies that keep the draw.
 */
export function withBestDrawFirst(
  ranking: Ranking,
  position: Chess,
  moves: readonly Move[],
  { probed, tablebase }: Lookup,
  context: RequestContext,
): Ranking {
  let best: { entry?: RankedMove; harm: number; replies: number } = { harm: Harm.stalemates + 1, replies: UNCOUNTED };
  for (const entry of ranking.moves) {
    if (entry.category !== "draw") break;
    const { move } = entry;
    const repeats = probed.after[moves.indexOf(move)]?.outcome !== "draw";
    const limit = best.harm === Harm.none ? best.replies : UNCOUNTED;
    const replies = repeats ? UNCOUNTED : (tablebase?.drawingReplies?.(position, move, limit, context) ?? UNCOUNTED);
    if (best.harm === Harm.none && replies >= best.replies) continue;
    const harm = Math.max(harmOf(position, move), repeats ? Harm.givesGround : Harm.none);
    if (harm < best.harm || (harm === best.harm && replies < best.replies)) best = { entry, harm, replies };
  }
  return best.entry ? withFirst(ranking, best.entry) : ranking;
}

function harmOf(position: Chess, move: Move): number {
  const next = after(position, move);
  if (!next.hasDests()) return Harm.stalemates;
  const { gained, lost, forNothing } = exchangeAfter(next, move);
  return forNothing ? Harm.hangsPiece : lost > gained ? Harm.givesGround : Harm.none;
}
