/** The JSON answer of `/explain`, and its schema. */
import type { Chess } from "chessops/chess";
import * as v from "valibot";
import type { Analysis } from "../../analysis/analyse.ts";
import { CATEGORIES } from "../../analysis/category.ts";
import type { PositionExplanation } from "../../analysis/explain/explain.ts";
import { ideaAnswer } from "../../analysis/explain/idea.ts";
import { SOURCES } from "../../analysis/tablebase.ts";
import { fenOf } from "../../chess/fen.ts";
import type { Move } from "../../chess/moves.ts";
import { sanWriter } from "../../chess/san.ts";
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

export function explainAnswer(
  position: Chess,
  { ranking, source }: Analysis,
  { text, zugzwang, threat, ideas, line, progress, tried }: PositionExplanation,
  triedMove: Move | undefined,
): ExplainAnswer {
  const sanOf = sanWriter(position);
  const verdicts = ranking.moves.map(({ move, category }) => ({ uci: move.uci, san: sanOf(move), category }));
  const verdict = verdicts.find(({ uci }) => uci === triedMove?.uci);
  return {
    fen: fenOf(position),
    category: ranking.category,
    exact: true,
    source,
    text,
    zugzwang: zugzwang ?? null,
    threat: threat?.san ?? null,
    ideas: ideas.map(ideaAnswer),
    line,
    moves: verdicts.map((move, index) => ({ ...move, progress: progress[index] ?? null })),
    ...(tried && verdict && { tried: { ...verdict, ...tried, ideas: tried.ideas.map(ideaAnswer) } }),
  };
}
