// The JSON answer of /next-move. To add a field, declare it in the schema and fill it in `nextMoveAnswer`.

import * as v from "valibot";
import type { Analysis } from "../../analysis/analyse.ts";
import { CATEGORIES } from "../../analysis/category.ts";
import { UNPROVEN_MESSAGES } from "../../analysis/repetition.ts";
import { describeEnd, describeEvaluation, describeVerdict } from "../../analysis/summary.ts";
import { SOURCES } from "../../analysis/tablebase.ts";
import { signedDistances } from "../../analysis/value.ts";
import { fenOf } from "../../chess/fen.ts";
import { type Game, STATUSES, type Status } from "../../chess/game.ts";
import { after } from "../../chess/moves.ts";
import { sanWriter } from "../../chess/san.ts";
import { about, distance, integer, moveNames } from "../fields.ts";

const verdict = {
  category: about(
    v.picklist(CATEGORIES),
    "From the view of the side to move, under the 50-move rule and the game's history.",
  ),
  dtz: about(distance, "Plies to a capture, pawn move or mate; positive when winning, 0 in a draw."),
  dtm: about(distance, "Plies to mate, ignoring the 50-move rule; positive when winning."),
};

export const NextMoveAnswer = v.strictObject({
  fen: v.string(),
  status: v.picklist(STATUSES),
  source: v.picklist(SOURCES),
  exact: about(v.boolean(), "False for an engine's guess."),
  ...verdict,
  summary: v.string(),
  move: about(
    v.nullable(v.strictObject({ ...moveNames, fen: v.string() })),
    "The best move, and the position after it.",
  ),
  moves: about(v.array(v.strictObject({ ...moveNames, ...verdict })), "Every legal move, best first."),
  evaluation: v.optional(
    about(
      v.strictObject({ centipawns: distance, mate: distance, depth: integer }),
      "The engine's score for the side to move.",
    ),
  ),
  reason: v.optional(about(v.string(), "Why some moves have no exact verdict.")),
});

export type NextMoveAnswer = v.InferOutput<typeof NextMoveAnswer>;

export function nextMoveAnswer(game: Game, analysis: Analysis): NextMoveAnswer {
  const { position } = game;
  const { ranking, source, evaluation, problem, whyUnproven } = analysis;
  const sanOf = sanWriter(position);
  const moves = ranking.moves.map(({ move, category, value }) => {
    const { dtz, dtm } = signedDistances(value);
    return { uci: move.uci, san: sanOf(move), category, dtz, dtm };
  });
  const [best, san] = [ranking.moves[0]?.move, moves[0]?.san ?? ""];
  const status = game.status(best !== undefined);
  const { dtz, dtm } = signedDistances(ranking.value);
  const answer: NextMoveAnswer = {
    fen: fenOf(position),
    status,
    source,
    exact: ranking.exact,
    category: ranking.category,
    dtz: status === "checkmate" ? 0 : dtz,
    dtm,
    summary: summaryOf(game, analysis, status, san),
    move: best ? { uci: best.uci, san, fen: fenOf(after(position, best)) } : null,
    moves,
  };
  if (evaluation) answer.evaluation = evaluation;
  if (problem) answer.reason = problem.detail;
  else if (whyUnproven) answer.reason = UNPROVEN_MESSAGES[whyUnproven];
  return answer;
}

function summaryOf({ position }: Game, analysis: Analysis, status: Status, san: string): string {
  if (status !== "ongoing") return describeEnd(position, status);
  const { evaluation } = analysis;
  return evaluation ? describeEvaluation(position, evaluation, san) : describeVerdict(position, analysis, san);
}
