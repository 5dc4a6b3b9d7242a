import type { Chess } from "chessops/chess";
import { after, type Move } from "../chess/moves.ts";
import { exchangeAfter, PIECE_WORTH } from "./exchange.ts";
import { type RankedMove, type Ranking, withFirst } from "./ranking.ts";
import { isDecisive } from "./value.ts";

/** DTZ alone is as content with giving a queen away as with making one. Of equal moves, the one that keeps most leads. */
export function withSanestFirst(ranking: Ranking, position: Chess): Ranking {
  const [first] = ranking.moves;
  if (!first || !isDecisive(first.value)) return ranking;
  const equals = ranking.moves.filter(
    ({ category, distance }) => category === first.category && distance === first.distance,
  );
  if (equals.length === 1 || equals.every(({ value }) => value?.dtm)) return ranking;
  let best: { entry: RankedMove; kept: number } = { entry: first, kept: Number.NEGATIVE_INFINITY };
  for (const entry of equals) {
    const { move } = entry;
    if (gainOf(move) <= best.kept) continue;
    const kept = gainOf(move) - exchangeAfter(after(position, move), move).lost;
    if (kept > best.kept) best = { entry, kept };
  }
  return withFirst(ranking, best.entry);
}

function gainOf({ captured, promotion }: Move): number {
  return (captured ? PIECE_WORTH[captured] : 0) + (promotion ? PIECE_WORTH[promotion] - PIECE_WORTH.pawn : 0);
}
