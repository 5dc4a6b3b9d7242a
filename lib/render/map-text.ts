// Draws a map as text: a board with a mark for the result on each square, and a legend.

import type { Setup } from "chessops/setup";
import type { Piece, Square } from "chessops/types";
import { makeSquare } from "chessops/util";
import { SIDE_NAMES } from "../chess/position.ts";
import { ZONE_NAMES, type Zone, type Zones, zonesInLegend } from "./scene.ts";
import { markedBoard, type TextFormat, type TextStyle } from "./text.ts";

/** The marks are those of annotators, for whom plus is good for White. */
const MARKS: Record<Zone, string> = { white: "+", draw: "=", black: "-", unclear: "?" };

export function mapText(
  format: TextFormat,
  { board, turn }: Pick<Setup, "board" | "turn">,
  origin: Square,
  zones: Zones,
  style: TextStyle,
): string {
  const marks = new Map([...zones].map(([square, zone]) => [square, MARKS[zone]]));
  const { color, role } = board.get(origin) as Piece;
  const code = (mark: string): string => (format === "text" ? mark : `\`${mark}\``);
  const legend = zonesInLegend(zones).map((zone) => `${code(MARKS[zone])} ${ZONE_NAMES[zone]}`);
  return [
    markedBoard(format, board, marks, style),
    `${SIDE_NAMES[turn]} to move. Each mark is the result with the ${color} ${role} on that square: ${legend.join(", ")}.`,
    `Where it stands, on ${makeSquare(origin)}: ${ZONE_NAMES[zones.get(origin) as Zone]}.\n`,
  ].join("\n");
}
