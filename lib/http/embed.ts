// The operation behind /embed: a small page with one playable board or exercise, which other sites may frame.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { ending, lessonId, seed } from "../api/exercise/parameters.ts";
import type { Operation, Reply } from "../api/operation.ts";
import { count, flag, optionalChoice, type Parsed } from "../api/parameter.ts";
import { POSITION } from "../api/parameters.ts";
import { fenOf } from "../chess/fen.ts";
import { isChess960 } from "../chess/position.ts";
import { LIMITS } from "../limits.ts";
import { once } from "../once.ts";
import { readGame } from "../pgn/read-game.ts";
import { findLesson } from "../training/course/course.ts";
import { DIFFICULTIES, GOALS } from "../training/exercise/task.ts";
import { escapeHtml } from "../wording.ts";
import { DOCUMENT_LIFETIME, readDocument } from "./documents.ts";
import { type LinkFields, withPreview } from "./preview.ts";
import { publicUrlOf } from "./public-url.ts";

const PARAMETERS = {
  ...POSITION,
  ply: count(0, LIMITS.plies, undefined, "How many of the moves are on the board at first. By default all."),
  orientation: optionalChoice(["white", "black"], "The side at the bottom. By default the side to move."),
  goal: optionalChoice(GOALS, "Makes the position an exercise, or chooses the goal of a drawn one."),
  ending,
  difficulty: optionalChoice(DIFFICULTIES, "The difficulty of a drawn exercise."),
  lesson: lessonId("The id of a lesson of the course, to practise its idea."),
  seed,
  hideGoal: flag("Make it an exercise that does not say whether to win or to draw."),
};

const readPage = once(() => readDocument("embed.html"));

interface EmbedReply extends Reply {
  readonly body: string;
  readonly fields: LinkFields;
}

export const EMBED: Operation<typeof PARAMETERS> = {
  summary: "A playable board for an iframe",
  description:
    "A small page with a position to play from, or an exercise. Without parameters it shows the exercise of the day.",
  example: { fen: "7K/8/k1P5/7p/8/8/8/8 w", goal: "draw" },
  parameters: PARAMETERS,
  format: "html",
  async run(parameters): Promise<EmbedReply> {
    const fields = linkFieldsOf(parameters);
    const data = `data-link="${escapeHtml(JSON.stringify(fields))}"`;
    const body = (await readPage()).replace('<div id="app"', (start) => `${start} ${data}`);
    return { format: "html", body, fields, ...DOCUMENT_LIFETIME };
  },
};

export function withEmbedPreview(reply: Reply, event: APIGatewayProxyEventV2): Reply {
  const { body, fields } = reply as EmbedReply;
  return { ...reply, body: withPreview(body, fields, publicUrlOf(event)) };
}

/** The parameters as the fields of a link to the trainer. A game becomes a FEN and moves, so none of its text is kept. */
function linkFieldsOf(parameters: Parsed<typeof PARAMETERS>): LinkFields {
  const { fen, moves, pgn, ply, orientation, ending, goal, difficulty, lesson, seed, hideGoal } = parameters;
  if (fen === undefined && moves === undefined && pgn === undefined) {
    const isDaily = !ending && !goal && !difficulty && !lesson;
    return {
      ending,
      goal,
      difficulty,
      lesson: lesson && findLesson(lesson).id,
      seed: seed?.toString() ?? (isDaily ? "today" : undefined),
      hideGoal: hideGoal ? "true" : undefined,
    };
  }
  const { game } = readGame(parameters);
  const shown = Math.min(ply ?? game.moves.length, game.moves.length);
  if (goal || hideGoal) return { fen: fenOf(game.positionAt(shown)), goal: hideGoal ? "hidden" : goal, orientation };
  return {
    fen: fenOf(game.start),
    moves: game.moves.map(({ uci }) => uci).join(","),
    chess960: isChess960(game.start) ? "true" : undefined,
    ply: String(shown),
    orientation,
  };
}
