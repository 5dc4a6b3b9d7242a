/** Finds the lesson that teaches what a blunder missed. It holds no texts, so the page can import it. */
import type { Ending } from "../../chess/ending.ts";
import type { Goal } from "../exercise/task.ts";

/** The ids of lessons by ending and goal, and then by idea. The first idea that applies wins, and `any` always applies. */
export const LESSONS_BY_ENDING: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "KRRvK win": { any: "two-rooks" },
  "KQvK win": { any: "queen-mate" },
  "KRvK win": { any: "rook-mate" },
  "KBBvK win": { any: "two-bishops" },
  "KBNvK win": { "wrong-corner": "w-manoeuvre", any: "bishop-and-knight" },
  "KPvK win": { stalemate: "sixth-rank", opposition: "opposition", any: "key-squares" },
  "KvKP draw": {
    "square-of-the-pawn": "square",
    "rook-pawn": "rooks-pawn",
    opposition: "take-the-opposition",
    any: "stop-the-pawn",
  },
  "KPPvK win": { any: "split-pawns" },
  "KPvKP win": {
    "pawn-race": "pawn-race",
    skewer: "pawn-race",
    shouldering: "shouldering",
    opposition: "outflanking",
    zugzwang: "trebuchet",
    any: "key-squares",
  },
  "KPvKP draw": { reti: "reti", "square-of-the-pawn": "square", any: "lost-pawn" },
  "KPPvKP win": { triangulation: "triangulation", any: "outside-passed-pawn" },
  "KQvKP win": { stalemate: "let-it-promote", any: "queen-against-pawn" },
  "KPvKQ draw": { any: "bishops-pawn-against-queen" },
  "KQvKR win": { triangulation: "queen-triangle", any: "queen-against-rook" },
  "KRvKP win": { "cut-off": "cut-off-the-king", any: "go-round-the-king" },
  "KPvKR draw": { underpromotion: "knight-promotion", any: "keep-the-king-out" },
  "KPvKR win": { any: "saavedra" },
  "KRPvKR win": { lucena: "lucena", bridge: "lucena", skewer: "seventh-rank-skewer", any: "cut-off-on-a-file" },
  "KRvKRP draw": {
    vancura: "vancura",
    philidor: "philidor",
    "long-side": "long-side",
    "frontal-defence": "frontal-defence",
    "back-rank-defence": "back-rank-defence",
    any: "philidor",
  },
  "KvKBP draw": { any: "wrong-bishop" },
  "KNvKP draw": { any: "knight-against-pawn" },
  "KNvKP win": { any: "knight-mate" },
  "KBvKR draw": { any: "safe-corner" },
  "KRvKB win": { any: "dangerous-corner" },
  "KNvKR draw": { any: "knight-against-rook" },
};

/**
 * The lesson's id, if the course has one. The blunderer's army comes first in `ending`, `goal` is the result that the
 * blunder gave away, and `ideas` are names from `/explain`.
 */
export function lessonFor(ending: Ending, goal: Goal, ideas: readonly string[]): string | undefined {
  const lessons = Object.entries(LESSONS_BY_ENDING[`${ending} ${goal}`] ?? {});
  return lessons.find(([idea]) => idea === "any" || ideas.includes(idea))?.[1];
}
