/** The JSON answer of `/play`, and its schema. */
import * as v from "valibot";
import { CATEGORIES } from "../../analysis/category.ts";
import { GRADES } from "../../analysis/grading.ts";
import { UNGRADED_REASONS } from "../../analysis/move-review.ts";
import { fenOf } from "../../chess/fen.ts";
import { RESULTS, STATUSES } from "../../chess/game.ts";
import { isChess960 } from "../../chess/position.ts";
import { STOP_REASONS } from "../../training/play/continue-game.ts";
import { type BoardOptions, drawText } from "../board.ts";
import { ideas } from "../explain/answer.ts";
import { about, integer, moveNames } from "../fields.ts";
import { asPgn } from "./pgn.ts";
import { adviceToAskAgain, type GameReport, resultOf, reviewAt, unreviewed } from "./report.ts";

const review = v.strictObject({
  san: v.string(),
  grade: about(v.picklist(GRADES), "Best and slower are proven. A good move keeps the result, and no more is known."),
  better: about(v.nullable(v.string()), "For a slower move or a blunder: a better one."),
  before: about(v.picklist(CATEGORIES), "The verdict on the position, from the mover's view."),
  after: about(v.picklist(CATEGORIES), "The verdict on the move, from the mover's view."),
  only: about(v.nullable(v.boolean()), "Whether it keeps the result and no other move does. Null where not proven."),
  line: about(v.array(v.string()), "For a blunder: the better move, and how natural play goes on."),
  reason: v.optional(about(v.string(), "For a blunder: why it fails, where local tables can tell.")),
  refutation: v.optional(about(v.array(v.string()), "With the reason: the blunder, and how it is punished.")),
  ideas: v.optional(about(ideas, "With the reason: the ideas that decide, as /explain gives them.")),
});

export const PlayAnswer = v.strictObject({
  start: v.string(),
  fen: v.string(),
  status: v.picklist(STATUSES),
  result: v.picklist(RESULTS),
  stopped: about(v.picklist(STOP_REASONS), "Why the service played no further."),
  defence: v.optional(
    about(
      v.strictObject({ text: v.string(), line: v.array(v.string()) }),
      "Where it stopped because the position is drawn: how the draw is held, if local tables can tell.",
    ),
  ),
  moves: v.array(
    v.strictObject({
      ...moveNames,
      by: v.picklist(["player", "service"]),
      exact: v.optional(v.boolean()),
      review: v.optional(review),
    }),
  ),
  review: about(v.nullable(review), "The grade of the player's last move, where an exact verdict was had."),
  unreviewed: v.optional(
    about(
      v.array(v.strictObject({ ply: integer, san: v.string(), reason: v.picklist(UNGRADED_REASONS) })),
      "What review=all left out.",
    ),
  ),
  note: v.optional(about(v.string(), "Says so where asking again will grade more.")),
  next: about(
    v.strictObject({
      fen: v.string(),
      moves: v.array(v.string()),
      chess960: v.optional(v.literal(true)),
      line: v.optional(v.array(v.string())),
    }),
    "Post this to carry on.",
  ),
  board: about(v.string(), "The position now, in Markdown."),
  pgn: v.string(),
});

export type PlayAnswer = v.InferOutput<typeof PlayAnswer>;

export function playAnswer(report: GameReport, options: BoardOptions): PlayAnswer {
  const { game, given, guessed, reviewedAll } = report;
  const start = fenOf(game.start);
  const note = adviceToAskAgain(report);
  const moves = game.moves.map(({ uci }, ply) => {
    const san = game.sanAt(ply);
    const entry: PlayAnswer["moves"][number] =
      ply < given ? { uci, san, by: "player" } : { uci, san, by: "service", exact: !guessed.has(ply) };
    const review = reviewedAll && reviewAt(report, ply);
    if (review) entry.review = review;
    return entry;
  });
  return {
    start,
    fen: fenOf(game.position),
    status: game.status(),
    result: resultOf(report),
    stopped: report.stopped,
    ...(report.defence && { defence: report.defence }),
    moves,
    review: reviewAt(report, given - 1) ?? null,
    ...(reviewedAll && { unreviewed: unreviewed(report) }),
    ...(note && { note }),
    next: {
      fen: start,
      moves: moves.map(({ uci }) => uci),
      ...(isChess960(game.start) && { chess960: true }),
      ...(report.line && { line: report.line.moves.map(({ uci }) => uci) }),
    },
    board: drawText("markdown", game.position, options),
    pgn: asPgn(report),
  };
}
