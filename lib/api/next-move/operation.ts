// The operation behind /next-move, which ranks every legal move of a position.

import { type Analysis, analyse } from "../../analysis/analyse.ts";
import { isTemporary } from "../../analysis/lookup.ts";
import type { Game } from "../../chess/game.ts";
import { readGame } from "../../pgn/read-game.ts";
import { drawPicture, drawText, isPicture } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, type Input, type Parsed } from "../parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION, requirePosition, STRENGTH } from "../parameters.ts";
import { NextMoveAnswer, nextMoveAnswer } from "./answer.ts";
import { describeMoves } from "./text.ts";

const PARAMETERS = {
  ...POSITION,
  format: choice(BOARD_FORMATS, "json", "The form of the answer."),
  ...STRENGTH,
  ...BOARD,
};

export type NextMoveParameters = Input<typeof PARAMETERS>;

export const NEXT_MOVE: Operation<typeof PARAMETERS> = {
  summary: "Rank every legal move",
  description:
    "Gives each move's verdict from the tablebases, best first. Where none reaches, Stockfish guesses and exact is false.",
  example: { fen: "7K/8/k1P5/7p/8/8/8/8 w" },
  parameters: PARAMETERS,
  answer: ["NextMoveAnswer", NextMoveAnswer],
  problems: ["not-covered", "tablebase-unavailable", "engine-unavailable"],
  async run(parameters, sources, context) {
    const { format, exact, level } = parameters;
    requirePosition(parameters);
    const { game } = readGame(parameters);
    const analysis = await analyse(game, sources, context, { engine: exact ? undefined : { level, rankAll: true } });
    // A caller who sets `exact` would rather ask again than get verdicts on only some of the moves.
    if (exact && (!analysis.ranking.exact || isTemporary(analysis.problem))) throw analysis.problem;
    context.observer.record(analysis.source, 1);
    return { format, body: await bodyOf(game, analysis, parameters), ...analysis.lifetime };
  },
};

function bodyOf(
  game: Game,
  analysis: Analysis,
  options: Parsed<typeof PARAMETERS>,
): Reply["body"] | Promise<Uint8Array> {
  const { format } = options;
  const { position } = game;
  if (format === "json") return nextMoveAnswer(game, analysis);
  if (!isPicture(format)) {
    return `${drawText(format, position, options)}\n${describeMoves(nextMoveAnswer(game, analysis), format)}`;
  }
  const best = analysis.ranking.moves[0]?.move;
  const arrow = best && ({ color: analysis.source === "engine" ? "Y" : "G", from: best.from, to: best.to } as const);
  return drawPicture(format, { position, game, arrow }, options);
}
