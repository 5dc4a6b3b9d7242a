// A tablebase for the positions that need no table: mate, stalemate, and too little material to mate.

import type { Tablebase } from "./tablebase.ts";
import { byTheRules, DRAW, MATED } from "./value.ts";

export const RULES: Tablebase = {
  source: "rules",
  isLocal: true,
  value: byTheRules,
  probeMoves(position, moves) {
    if (moves.length === 0) return { own: position.isCheck() ? MATED : DRAW, after: [] };
    return position.isInsufficientMaterial() ? { own: DRAW, after: moves.map(() => DRAW) } : undefined;
  },
};
