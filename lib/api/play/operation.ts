/** The `/play` operation: it reads a game, plays Lucena's moves, grades the player's, and writes the result. */
import * as v from "valibot";
import { NO_STORE } from "../../analysis/lifetime.ts";
import { type Review, reviewMoves } from "../../analysis/move-review.ts";
import { LIMITS } from "../../limits.ts";
import { once } from "../../once.ts";
import { readGame, readMovesFrom } from "../../pgn/read-game.ts";
import { continueGame } from "../../training/play/continue-game.ts";
import { type BoardOptions, checkFrames, drawPicture, isPicture } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, count, flag, type Input, type Parameter } from "../parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION, STRENGTH } from "../parameters.ts";
import { PlayAnswer, playAnswer } from "./answer.ts";
import { asPgn } from "./pgn.ts";
import type { GameReport } from "./report.ts";
import { asMarkdown, asText } from "./text.ts";

// The ideas are loaded on demand, so that a game with nothing to explain does not wait for them.
const blunders = once(() => import("../../analysis/explain/blunder.ts"));
const explanations = once(() => import("../../analysis/explain/explain.ts"));

const plyCount = count(0, LIMITS.plies, 1, "How many plies to play after the given moves, or all.");
const plies: Parameter<number | "all", number> = {
  ...plyCount,
  schema: v.union([plyCount.schema, v.literal("all")]),
  expects: `${plyCount.expects}, or all`,
  limit: LIMITS.plies,
};

const PARAMETERS = {
  ...POSITION,
  format: choice([...BOARD_FORMATS, "pgn"], "json", "The form of the game."),
  plies,
  review: choice(["last", "all", "none"], "last", "Which moves to grade: the player's last, all or none."),
  ...STRENGTH,
  press: flag("Let the engine choose among drawing moves where the tables cannot tell which tries hardest."),
  line: {
    ...POSITION.moves,
    description: "Moves from the start that Lucena follows while the game does, such as a lesson's main line.",
  },
  ...BOARD,
};

export type PlayParameters = Input<typeof PARAMETERS>;

const WRITERS = {
  json: playAnswer,
  pgn: asPgn,
  markdown: asMarkdown,
  text: (report, options) => asText(report, options, "text"),
  chat: (report, options) => asText(report, options, "chat"),
} satisfies Record<string, (report: GameReport, options: BoardOptions) => Reply["body"]>;

export const PLAY: Operation<typeof PARAMETERS> = {
  summary: "Reply to a move, or play a position out",
  description:
    "Plays the given moves, grades the last and answers it. It keeps no state: post next, with a move added, to carry on.",
  example: { fen: "8/8/8/4k3/8/8/8/R3K3 w", moves: "Ra5+" },
  parameters: PARAMETERS,
  answer: ["PlayAnswer", PlayAnswer],
  problems: ["engine-unavailable"],
  async run(parameters, sources, context) {
    const { format, review } = parameters;
    const { game, pgn } = readGame(parameters);
    const given = game.moves.length;
    if (format === "gif") checkFrames(given);
    const line = parameters.line === undefined ? undefined : readMovesFrom(game.start, parameters.line, "line");

    const { stopped, guessed, lifetime } = await continueGame(game, { ...parameters, line }, sources, context);
    if (isPicture(format)) {
      const body = await drawPicture(format, { position: game.position, game }, parameters);
      return { format, body, ...lifetime };
    }

    const toGrade = { all: [...game.moves.keys()], last: given > 0 ? [given - 1] : [], none: [] }[review];
    const reviews = await reviewMoves(game, toGrade, sources, context);
    for (const [ply, graded] of reviews) {
      if (typeof graded === "string" || graded.grade !== "blunder" || context.timeLeft() <= 0) continue;
      reviews.set(ply, await (await blunders()).explainBlunder(game, ply, graded, sources, context));
    }
    const defence = stopped === "drawn" ? await (await explanations()).explainDraw(game, sources, context) : undefined;
    const report = { game, pgn, line, given, stopped, defence, guessed, reviews, reviewedAll: review === "all" };
    const isLate = context.timeLeft() <= 0;
    const lacksReason = (entry: Review): boolean => isLate && entry.grade === "blunder";
    const isPartial =
      (isLate && stopped === "drawn") ||
      [...reviews.values()].some((entry) => typeof entry === "string" || lacksReason(entry));
    return { format, body: WRITERS[format](report, parameters), ...(isPartial ? NO_STORE : lifetime) };
  },
};
