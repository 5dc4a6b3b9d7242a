import type { Tablebase } from "./tablebase.ts";
import { byTheRules, DRAW, MATED } from "./value.ts";

/** The positions that need no table: mate, stalemate, and too little material to mate. */
export const RULES: Tablebase = {
  source: "rules",
  isLocal: true,
  value: byTheRules,
  probeMoves(position, moves) {
    if (moves.length === 0) return { own: position.isCheck() ? MATED : DRAW, after: [] };
    return position.isInsufficientMaterial() ? { own: DRAW, after: moves.map(() => DRAW) } : undefined;
  },
};
