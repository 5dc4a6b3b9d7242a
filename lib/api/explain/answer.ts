/** The JSON answer of `/explain`, and its schema. */
import * as v from "valibot";
import { CATEGORIES } from "../../analysis/category.ts";
import { SOURCES } from "../../analysis/tablebase.ts";
import { about, moveNames } from "../fields.ts";

export const ideas = v.array(
  v.strictObject({
    name: about(v.string(), "The idea's usual name, such as opposition or skewer."),
    text: v.string(),
    squares: about(v.array(v.string()), "The squares that show it, such as e4."),
    arrows: about(v.array(v.string()), "The arrows that show it, such as Ge2e4, as the arrows parameter takes them."),
  }),
);

const category = about(v.picklist(CATEGORIES), "From the view of the side to move.");

export const ExplainAnswer = v.strictObject({
  fen: v.string(),
  category,
  exact: about(v.boolean(), "Always true, because a guess is not explained."),
  source: v.picklist(SOURCES),
  text: about(v.string(), "The explanation, in a few sentences."),
  zugzwang: about(v.nullable(v.boolean()), "Whether passing would give a better result. Null in check, or if unknown."),
  threat: about(v.nullable(v.string()), "Where passing would give a worse result: the opponent's best move then."),
  ideas: about(ideas, "What decides the position or its best line."),
  line: about(v.array(v.string()), "Best play in SAN, until the point can be seen."),
  moves: about(
    v.array(
      v.strictObject({
        ...moveNames,
        category,
        progress: about(
          v.nullable(v.boolean()),
          "For a win: false if the defender can force the game back to this position. Null where not proven.",
        ),
      }),
    ),
    "Every legal move, best first.",
  ),
  tried: v.optional(
    about(
      v.strictObject({
        ...moveNames,
        category,
        text: v.string(),
        ideas,
        line: about(v.array(v.string()), "The tried move, and the best answer to it."),
      }),
      "The explanation of the move that try names.",
    ),
  ),
});

export type ExplainAnswer = v.InferOutput<typeof ExplainAnswer>;
