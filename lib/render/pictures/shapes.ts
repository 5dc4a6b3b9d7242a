// The SVG fragments that every picture is made of. A shape that fills one square is drawn at the origin.

import { readFileSync } from "node:fs";
import type { Color, Square } from "chessops/types";
import { assetPath } from "../../assets.ts";
import { once } from "../../once.ts";
import { ARROW_COLORS, type Arrow, placeOf, type Scene } from "../scene.ts";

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

// Labels are strokes in a box of 6 by 10, so that no font is needed.
const FILE_LABELS = [
  "M5.5 3v5M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  "M.5 0v8M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  "M5 3.7a2.5 2.5 0 1 0 0 3.6",
  "M5.5 0v8M5.5 5.5a2.5 2.5 0 1 0 0 .01",
  "M.6 5.4h4.9a2.5 2.5 0 1 0-.8 1.9",
  "M2.5 8V2Q2.5 0 5 .2M1 3.3h3.7",
  "M5.5 3v5q0 2.8-4.3 2M5.5 5.3a2.4 2.4 0 1 0 0 .01",
  "M.8 0v8M.8 5.2a2.2 2.2 0 0 1 4.4 0V8",
];
const RANK_LABELS = [
  "M1.5 2.5 3.5 1v8",
  "M.8 2.8C1 .3 5.3.4 5.2 3.1 5.1 5 2.5 6.5.8 9h4.6",
  "M.9 1.8c4.5-2.6 5.7 3 1.8 3 4.3 0 3 6-2 3.4",
  "M4.3 9V1L.4 6.7h5.3",
  "M5 1H1.4L1 4.6c5.5-1.8 5.5 6.4-.3 3.8",
  "M4.6 1.1C2 1 .6 3.5.6 6.6M5.4 6.6a2.4 2.4 0 1 0 0 .01",
  "M.6 1h4.8L2.2 9",
  "M4.9 2.9a1.9 1.9 0 1 0 0 .01M5.2 6.9a2.2 2.1 0 1 0 0 .01",
];

/** The margin with what it holds, around a board whose corner is the origin. */
export function frameShape({ flipped, coordinates, markTurn, turn }: Scene): string {
  const side = BOARD + 2 * MARGIN;
  return (
    `<rect x="${-MARGIN}" y="${-MARGIN}" width="${side}" height="${side}" fill="#222"/>` +
    (coordinates ? labelsShape(flipped) : "") +
    (markTurn ? turnShape(turn, flipped) : "")
  );
}

/** A disc in the mover's colour, in the right-hand corner of the mover's side. */
function turnShape(turn: Color, flipped: boolean): string {
  const y = (turn === "black") === flipped ? BOARD + MARGIN / 2 : -MARGIN / 2;
  const fill = turn === "white" ? "#fff" : "#000";
  return `<circle cx="${BOARD + MARGIN / 2}" cy="${y}" r="6" fill="${fill}" stroke="#fff" stroke-width="1.5"/>`;
}

function labelsShape(flipped: boolean): string {
  let labels = "";
  for (let line = 0; line < 8; line++) {
    const along = line * SQUARE + SQUARE / 2;
    const [file, rank] = flipped ? [7 - line, line] : [line, 7 - line];
    for (const across of [-MARGIN / 2, BOARD + MARGIN / 2]) {
      labels += `<path transform="translate(${along - 3} ${across - 5})" d="${FILE_LABELS[file]}"/>`;
      labels += `<path transform="translate(${across - 3} ${along - 5})" d="${RANK_LABELS[rank]}"/>`;
    }
  }
  return `<g fill="none" stroke="#eee" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round">${labels}</g>`;
}

export function svgDocument(width: number, height: number, viewBox: string, content: string, attributes = ""): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}"${attributes}>${content}</svg>`;
}
