// The operations behind /render, /board.svg and /board.png, which draw a position and ask no tablebase.

import { FOREVER } from "../../analysis/lifetime.ts";
import { type FenReading, readFen, setupOf } from "../../chess/fen.ts";
import type { Game } from "../../chess/game.ts";
import { type GameInput, readGame } from "../../pgn/read-game.ts";
import { drawPicture, drawText, isPicture } from "../board.ts";
import type { Operation } from "../operation.ts";
import { choice, type Input, readParameters } from "../parameter.ts";
import { BOARD, BOARD_FORMATS, PICTURE, POSITION, requirePosition } from "../parameters.ts";
import { RenderAnswer, renderAnswer } from "./answer.ts";

const PARAMETERS = { ...POSITION, format: choice(BOARD_FORMATS, "markdown", "The form of the board."), ...BOARD };

export type RenderParameters = Input<typeof PARAMETERS>;

/** The position has to be legal only if moves are to be played from it. */
export const RENDER: Operation<typeof PARAMETERS> = {
  summary: "Draw a position",
  description:
    "Draws any well-formed diagram as text or a picture. As JSON it lists the legal moves, and needs no search.",
  example: { moves: "e4 e5 Nf3", format: "json" },
  parameters: PARAMETERS,
  answer: ["RenderAnswer", RenderAnswer],
  async run(parameters) {
    const { format } = parameters;
    const { reading, game } = readDiagram(parameters);
    const position = reading.setup;
    if (format === "json") return { format, body: renderAnswer(reading, game, parameters.chess960), ...FOREVER };
    if (isPicture(format))
      return { format, body: await drawPicture(format, { position, game }, parameters), ...FOREVER };
    return { format, body: drawText(format, position, parameters), ...FOREVER };
  },
};

/** Makes a version of `RENDER` that has one format and takes the parameters of web-boardimage. */
export function boardImage(format: "svg" | "png"): Operation {
  return {
    summary: `Draw a position as ${format.toUpperCase()}`,
    description: "A picture for an img tag. The URLs of web-boardimage work here.",
    example: { fen: "7K/8/k1P5/7p/8/8/8/8 w", arrows: "Gh8g7" },
    parameters: { ...POSITION, ...PICTURE },
    format,
    run: (parameters, sources, context) =>
      RENDER.run(readParameters(PARAMETERS, { ...parameters, format }), sources, context),
  };
}

function readDiagram(input: GameInput): { reading: FenReading; game?: Game } {
  requirePosition(input);
  const { fen, moves, pgn, game: number, chess960 } = input;
  if (fen !== undefined && !moves?.length && pgn === undefined && number === undefined)
    return { reading: readFen(fen, chess960) };
  const { game } = readGame(input);
  return { reading: { setup: setupOf(game.position), doubts: [] }, game };
}
