// The SVG fragments that every picture is made of. A shape that fills one square is drawn at the origin.

import { readFileSync } from "node:fs";
import type { Color, Square } from "chessops/types";
import { assetPath } from "../../assets.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { once } from "../../once.ts";
import {
  ARROW_COLORS,
  type Arrow,
  placeOf,
  type Scene,
  ZONE_COLORS,
  ZONE_NAMES,
  type Zone,
  type Zones,
  zonesInLegend,
} from "../scene.ts";
import { letterShape, PEN, textShape, textWidth } from "./lettering.ts";

export const SQUARE = 45;
export const BOARD = 8 * SQUARE;
export const MARGIN = 15;

/** All pieces inherit these attributes from the group around them. */
export const PIECE_OUTLINE = 'stroke="#000" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"';

export const pieceShapes = once(
  () => JSON.parse(readFileSync(assetPath("pictures", "pieces.json"), "utf8")) as Record<string, string>,
);

export const CHECK_COLOR = "#ee1100";

export const CHECK_SHAPE =
  `<radialGradient id="check" r="0.62"><stop offset="0.3" stop-color="${CHECK_COLOR}"/>` +
  `<stop offset="1" stop-color="${CHECK_COLOR}" stop-opacity="0"/></radialGradient>` +
  `<rect width="${SQUARE}" height="${SQUARE}" fill="url(#check)"/>`;

/** The cross is black in a white outline, so that it shows on any piece. */
export const CROSS_SHAPE = [
  ["#fff", 6],
  ["#000", 3.2],
]
  .map(
    ([color, width]) =>
      `<path d="M13 13l19 19m0-19L13 32" fill="none" stroke="${color}" stroke-width="${width}" stroke-linecap="round"/>`,
  )
  .join("");

export function cornerOf(square: Square, flipped: boolean): [x: number, y: number] {
  const place = placeOf(square, flipped);
  return [(place % 8) * SQUARE, (place >> 3) * SQUARE];
}

export const ARROW_OPACITY = 0.8;

/** An arrow's outline from its tip, as distances back along it and out to one side. */
const HEAD = { inset: 3, length: 21, halfWidth: 12.5, halfShaft: 4.2 };

export function arrowShape({ color, from, to }: Arrow, flipped: boolean): string {
  const centreOf = (square: Square) => cornerOf(square, flipped).map((edge) => edge + SQUARE / 2) as [number, number];
  const [[fromX, fromY], [toX, toY]] = [centreOf(from), centreOf(to)];
  const paint = ARROW_COLORS[color];
  if (from === to) {
    return `<circle cx="${toX}" cy="${toY}" r="20" fill="none" stroke="${paint}" stroke-width="4" stroke-opacity="${ARROW_OPACITY}"/>`;
  }
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [alongX, alongY] = [(toX - fromX) / length, (toY - fromY) / length];
  const point = (back: number, out: number) =>
    `${(toX - alongX * back - alongY * out).toFixed(1)} ${(toY - alongY * back + alongX * out).toFixed(1)}`;
  const neck = HEAD.inset + HEAD.length;
  const flank = (side: number) => [
    point(neck, side * HEAD.halfWidth),
    point(neck, side * HEAD.halfShaft),
    point(length, side * HEAD.halfShaft),
  ];
  const outline = [point(HEAD.inset, 0), ...flank(1), ...flank(-1).reverse()];
  return `<path d="M${outline.join("L")}z" fill="${paint}" fill-opacity="${ARROW_OPACITY}"/>`;
}

/** A zone's mark tells it from the others without colour. A disc has the winner's colour. It is centred on the origin. */
const ZONE_MARKS: Record<Zone, string> = {
  white: '<circle r="7" fill="#fff" stroke="#000" stroke-width="1.3"/>',
  black: '<circle r="7.5" fill="#000"/>',
  draw: '<path d="M-6-2.5H6M-6 2.5H6" stroke="#000" stroke-width="1.8"/>',
  unclear: `<g transform="scale(1.6)" fill="none" stroke="#000" stroke-linecap="round">${letterShape("?", 0, 1)}</g>`,
};

/** On an occupied square the mark is small, and keeps to a corner. */
export function zoneShape(zone: Zone, isOccupied: boolean): string {
  const transform = isOccupied ? "translate(5.5 5.5) scale(0.6)" : `translate(${SQUARE / 2} ${SQUARE / 2})`;
  return `<g transform="${transform}">${ZONE_MARKS[zone]}</g>`;
}

/** Fills the upper margin with the side to move, and a sample of each zone. */
function legendShape(turn: Color, zones: Zones): string {
  const y = -MARGIN / 2;
  const shown = zonesInLegend(zones);
  const gap = shown.length > 3 ? 2 : 11;
  let shape = `<g ${PEN}>${textShape(`${SIDE_NAMES[turn]} to move`, shown.length > 3 ? 3 - MARGIN : 0, y + 1)}</g>`;
  let left = shown.length > 3 ? BOARD + MARGIN - 2 : BOARD;
  for (const zone of shown.toReversed()) {
    left -= Math.ceil(textWidth(ZONE_NAMES[zone]));
    shape += `<g ${PEN}>${textShape(ZONE_NAMES[zone], left, y + 1)}</g>`;
    const sample = `<rect x="-10" y="-10" width="20" height="20" fill="${ZONE_COLORS[zone].light}"/>${ZONE_MARKS[zone]}`;
    shape += `<g transform="translate(${left - 9} ${y}) scale(0.6)">${sample}</g>`;
    left -= 15 + gap;
  }
  return shape;
}

/** The margin with what it holds, around a board whose corner is the origin. */
export function frameShape({ flipped, coordinates, markTurn, turn, zones }: Scene): string {
  const side = BOARD + 2 * MARGIN;
  return (
    `<rect x="${-MARGIN}" y="${-MARGIN}" width="${side}" height="${side}" fill="#222"/>` +
    (coordinates ? labelsShape(flipped, !zones) : "") +
    (zones ? legendShape(turn, zones) : "") +
    (markTurn ? turnShape(turn, flipped) : "")
  );
}

/** A disc in the mover's colour, in the right-hand corner of the mover's side. */
function turnShape(turn: Color, flipped: boolean): string {
  const y = (turn === "black") === flipped ? BOARD + MARGIN / 2 : -MARGIN / 2;
  const fill = turn === "white" ? "#fff" : "#000";
  return `<circle cx="${BOARD + MARGIN / 2}" cy="${y}" r="6" fill="${fill}" stroke="#fff" stroke-width="1.5"/>`;
}

function labelsShape(flipped: boolean, hasUpperFiles: boolean): string {
  let labels = "";
  for (let line = 0; line < 8; line++) {
    const along = line * SQUARE + SQUARE / 2;
    const [file, rank] = flipped ? [7 - line, line] : [line, 7 - line];
    for (const across of [-MARGIN / 2, BOARD + MARGIN / 2]) {
      if (across > 0 || hasUpperFiles) labels += letterShape("abcdefgh".charAt(file), along, across);
      labels += letterShape(String(rank + 1), across, along);
    }
  }
  return `<g ${PEN}>${labels}</g>`;
}

export function svgDocument(width: number, height: number, viewBox: string, content: string, attributes = ""): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}"${attributes}>${content}</svg>`;
}
