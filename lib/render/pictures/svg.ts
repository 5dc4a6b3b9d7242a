// Draws a scene as an SVG. The file refers to nothing outside itself, and leaves no colour to the viewer.

import { makePiece } from "chessops/fen";
import type { Square } from "chessops/types";
import { SQUARE_NAMES } from "../../chess/moves.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { colorOfSquare, isFramed, placeOf, type Scene, ZONE_NAMES, type Zones, zonesInLegend } from "../scene.ts";
import {
  arrowShape,
  BOARD,
  CHECK_SHAPE,
  CROSS_SHAPE,
  cornerOf,
  frameShape,
  MARGIN,
  PIECE_OUTLINE,
  pieceShapes,
  SQUARE,
  svgDocument,
  zoneShape,
} from "./shapes.ts";

const PLACES = Array.from({ length: 64 }, (_, place) => `x="${(place % 8) * SQUARE}" y="${(place >> 3) * SQUARE}"`);

/** One path of four files and four ranks. The even-odd rule fills the squares that just one of them covers. */
const DARK_SQUARES = [1, 3, 5, 7]
  .map((line) => `M${line * SQUARE} 0h${SQUARE}v${BOARD}h-${SQUARE}zM0 ${line * SQUARE}h${BOARD}v${SQUARE}H0z`)
  .join("");

/** Each kind of piece is defined once, which keeps the file small. */
export function drawSvg(scene: Scene): string {
  const { board, flipped, theme, size, zones } = scene;
  const at = (square: Square, shape: string) =>
    `<g transform="translate(${cornerOf(square, flipped).join(" ")})">${shape}</g>`;
  const kinds = new Set<string>();
  const armies = { white: "", black: "" };
  let definitions = "";
  let pieces = "";
  for (const [square, piece] of board) {
    const { color, role } = piece;
    const letter = makePiece(piece);
    if (!kinds.has(letter)) definitions += `<g id="${color[0]}${letter}">${pieceShapes()[letter]}</g>`;
    kinds.add(letter);
    pieces += `<use href="#${color[0]}${letter}" ${PLACES[placeOf(square, flipped)]}/>`;
    armies[color] += `${armies[color] && ", "}${role} ${SQUARE_NAMES[square]}`;
  }

  let content = `<title>Chess board, ${SIDE_NAMES[scene.turn]} to move</title>`;
  content += `<desc>White: ${armies.white || "nothing"}. Black: ${armies.black || "nothing"}.${zones ? describeZones(zones) : ""}</desc><defs>${definitions}</defs>`;
  if (isFramed(scene)) content += frameShape(scene);
  content += `<rect width="${BOARD}" height="${BOARD}" fill="${theme.light}"/>`;
  content += `<path d="${DARK_SQUARES}" fill="${theme.dark}" fill-rule="evenodd"/>`;
  for (const square of zones?.keys() ?? scene.lastMove) {
    content += at(square, `<rect width="${SQUARE}" height="${SQUARE}" fill="${colorOfSquare(square, scene)}"/>`);
  }
  for (const [square, zone] of zones ?? []) content += at(square, zoneShape(zone, board.has(square)));
  if (scene.check !== undefined) content += at(scene.check, CHECK_SHAPE);
  content += `<g ${PIECE_OUTLINE}>${pieces}</g>`;
  for (const square of scene.crosses) content += at(square, CROSS_SHAPE);
  for (const arrow of scene.arrows) content += arrowShape(arrow, flipped);

  const margin = isFramed(scene) ? MARGIN : 0;
  const side = BOARD + 2 * margin;
  return svgDocument(size, size, `${-margin} ${-margin} ${side} ${side}`, content, ' role="img"');
}

/** Lists a map's squares by result, for a screen reader. */
function describeZones(zones: Zones): string {
  const sentences = zonesInLegend(zones).map((zone) => {
    const squares = [...zones.keys()].filter((square) => zones.get(square) === zone);
    return ` ${ZONE_NAMES[zone]}: ${squares.map((square) => SQUARE_NAMES[square]).join(" ") || "nowhere"}.`;
  });
  return sentences.join("");
}
