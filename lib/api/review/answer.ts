/** The JSON answer of `/review`, and its schema. */
import { COLORS } from "chessops/types";
import * as v from "valibot";
import { CATEGORIES } from "../../analysis/category.ts";
import type { Game } from "../../chess/game.ts";
import { GOALS } from "../../training/exercise/task.ts";
import { type Blunder, blundersIn, type Chance, chancesIn, moveInGame } from "../../training/review/findings.ts";
import type { Assessment } from "../../training/review/grade-ending.ts";
import { ideas } from "../explain/answer.ts";
import { about, integer } from "../fields.ts";

const verdict = v.strictObject({
  before: about(v.picklist(CATEGORIES), "From the mover's view."),
  after: v.picklist(CATEGORIES),
  better: v.string(),
  line: about(v.array(v.string()), "The better move, and how natural play goes on."),
  reason: v.optional(v.string()),
  refutation: v.optional(about(v.array(v.string()), "The blunder, and the best answer to it.")),
});

const blunder = v.strictObject({
  ply: about(integer, "From 1, counted from the ending's fen."),
  side: v.picklist(COLORS),
  fen: about(v.string(), "The position before the move."),
  san: v.string(),
  ending: v.string(),
  ...verdict.entries,
  ideas: v.optional(ideas),
  lesson: v.optional(about(v.string(), "The id of the lesson that teaches what was missed.")),
  afterRepetition: v.optional(about(v.literal(true), "The fen alone may have another result.")),
  withoutRepetition: v.optional(about(verdict, "The verdict from the fen alone, if the move is a blunder there too.")),
});

const chance = v.strictObject({
  side: v.picklist(COLORS),
  ending: about(v.string(), "That side's army first."),
  goal: v.picklist(GOALS),
  met: v.boolean(),
});

const endingReview = v.strictObject({
  blunders: v.array(blunder),
  chances: about(v.array(chance), "Each win to convert and each draw to hold, by material."),
  uncovered: about(v.record(v.string(), integer), "How many moves no table that was asked holds, by material."),
  unproven: about(integer, "How many other moves have no grade."),
});

export const ReviewAnswer = v.strictObject({
  endings: about(v.array(endingReview), "In the order given. Those that the time did not reach are left out."),
  hasServer: about(v.boolean(), "Whether there is a tablebase server, so that server=true may grade more."),
});

export interface EndingReview {
  blunders: Blunder[];
  chances: Chance[];
  uncovered: Record<string, number>;
  unproven: number;
}

export interface ReviewAnswer {
  endings: EndingReview[];
  hasServer: boolean;
}

export function endingReviewOf(game: Game, grades: ReadonlyMap<number, Assessment>): EndingReview {
  const uncovered: Record<string, number> = {};
  let unproven = 0;
  for (const [ply, grade] of grades) {
    if (grade === "not-covered") {
      const { ending } = moveInGame(game, ply);
      uncovered[ending] = (uncovered[ending] ?? 0) + 1;
    } else if (typeof grade === "string") unproven++;
  }
  return { blunders: blundersIn(game, grades), chances: chancesIn(game, grades), uncovered, unproven };
}
