// The operation behind /map, which gives the result for every square on which one man can stand.

import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { makeSquare, opposite, parseSquare } from "chessops/util";
import { type Category, RESULT_RANGE } from "../../analysis/category.ts";
import { ONE_DAY } from "../../analysis/lifetime.ts";
import { mapPiece, type PieceMap } from "../../analysis/map.ts";
import { readGame } from "../../pgn/read-game.ts";
import { Problem } from "../../problem.ts";
import { mapText } from "../../render/map-text.ts";
import type { Zone, Zones } from "../../render/scene.ts";
import { drawPicture, isPicture, textStyle } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, type Input, type Parsed, pattern, readParameters } from "../parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION, requirePosition } from "../parameters.ts";
import { MapAnswer, mapAnswer } from "./answer.ts";

// A map has its own colours, and always has coordinates and a legend.
const { orientation, size, arrows, squares, pieces, textPawn } = BOARD;

const PARAMETERS = {
  ...POSITION,
  piece: pattern("[a-hA-H][1-8]", "a square, such as e3", "The square of the man to put on every square in turn."),
  format: choice(BOARD_FORMATS, "json", "The form of the map."),
  ...{ orientation, size, arrows, squares, pieces, textPawn },
};

export type MapParameters = Input<typeof PARAMETERS>;

export const MAP: Operation<typeof PARAMETERS> = {
  summary: "Map where a piece must stand",
  description:
    "Puts one man on every square in turn, and gives the result for each. It needs table files for the ending.",
  example: { fen: "8/8/4k3/8/8/4K3/4P3/8 w", piece: "e3" },
  parameters: PARAMETERS,
  answer: ["MapAnswer", MapAnswer],
  problems: ["not-covered", "tablebase-unavailable"],
  async run(parameters, { tablebases }, context) {
    requirePosition(parameters);
    const { position } = readGame(parameters).game;
    const origin = occupiedSquare(position, parameters.piece);
    const map = await mapPiece(position, origin, tablebases, context);
    return { format: parameters.format, body: await bodyOf(position, origin, map, parameters), ...ONE_DAY };
  },
};

function occupiedSquare({ board }: Chess, name: string | undefined): Square {
  const square = name && parseSquare(name.toLowerCase());
  if (typeof square === "number" && board.has(square)) return square;
  const fault = name ? `No man stands on ${name}` : 'There is no "piece"';
  const occupied = [...board.occupied].map(makeSquare).join(", ");
  throw new Problem("invalid-parameter", `${fault}: "piece" must be one of ${occupied}.`, { parameter: "piece" });
}

function bodyOf(
  position: Chess,
  origin: Square,
  map: PieceMap,
  parameters: Parsed<typeof PARAMETERS>,
): Reply["body"] | Promise<Uint8Array> {
  const { format } = parameters;
  if (format === "json") return mapAnswer(position, origin, map);
  const options = { ...readParameters(BOARD, {}), ...parameters, coordinates: true };
  const zones: Zones = new Map([...map].map(([square, category]) => [square, zoneOf(category, position)]));
  if (!isPicture(format)) return mapText(format, position, origin, zones, textStyle(options, position));
  return drawPicture(format, { position, zones, arrow: { color: "G", from: origin, to: origin } }, options);
}

function zoneOf(category: Category, { turn }: Chess): Zone {
  const [worst, best] = RESULT_RANGE[category];
  if (worst !== best) return "unclear";
  return best === 0 ? "draw" : best > 0 ? turn : opposite(turn);
}
