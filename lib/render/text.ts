// Draws a board as text: a Markdown table, plain letters, or a code block for a chat.

import type { Board } from "chessops/board";
import { ROLES, type Square } from "chessops/types";
import { roleOn } from "../chess/position.ts";
import { placeOf } from "./scene.ts";

export const PIECE_STYLES = ["symbols", "inverted", "letters"] as const;

export interface TextStyle {
  flipped: boolean;
  /** `inverted` suits dark themes, where the hollow symbols look black. */
  pieces: (typeof PIECE_STYLES)[number];
  /** Asks for the text form of the solid pawn, which phones otherwise draw as an emoji. */
  textPawn: boolean;
}

/** The glyphs are in the order of chessops's roles. */
const GLYPHS = {
  symbols: { white: "♙♘♗♖♕♔", black: "♟♞♝♜♛♚" },
  inverted: { white: "♟♞♝♜♛♚", black: "♙♘♗♖♕♔" },
  letters: { white: "PNBRQK", black: "pnbrqk" },
};

/** The placeholder for a square in a template. */
const SQUARE = "?";

interface Template {
  readonly text: string;
  readonly empty: string;
  readonly pieces: TextStyle["pieces"];
}

const filesFrom = (flipped: boolean): string[] => [...(flipped ? "hgfedcba" : "abcdefgh")];
const ranksFrom = (flipped: boolean): string[] => [...(flipped ? "12345678" : "87654321")];
const squares = (separator: string): string => [...SQUARE.repeat(8)].join(separator);

function markdownTemplate({ flipped, pieces }: TextStyle): Template {
  const header = `| Rank | ${filesFrom(flipped).join(" | ")} |\n${"|:---:".repeat(9)}|\n`;
  const rows = ranksFrom(flipped).map((rank) => `| **${rank}** | ${squares(" | ")} |\n`);
  return { text: header + rows.join(""), empty: " ", pieces };
}

function plainTemplate(): Template {
  return { text: `${squares(" ")}\n`.repeat(8), empty: ".", pieces: "letters" };
}

function chatTemplate({ flipped, pieces }: TextStyle): Template {
  // Most monospaced fonts borrow the symbols from a wider one. Only tab stops line the files up in all of them.
  const [empty, separator] = pieces === "letters" ? [".", " "] : ["·", "\t"];
  const rows = ranksFrom(flipped).map((rank) => rank + separator + squares(separator));
  return { text: ["```", ...rows, [" ", ...filesFrom(flipped)].join(separator), "```\n"].join("\n"), empty, pieces };
}

/** Splicing the pieces into the text of an empty board is several times as fast as joining 64 squares. */
function filler({ text, empty, pieces }: Template, flipped: boolean): (board: Board) => string {
  const emptyBoard = text.replaceAll(SQUARE, empty);
  const offsets = [...text.matchAll(/\?/g)].map(({ index }) => index);
  const { white, black } = GLYPHS[pieces];
  return (board) => {
    let drawn = "";
    let copied = 0;
    for (let place = 0; place < 64; place++) {
      const square = placeOf(place, flipped);
      if (!board.occupied.has(square)) continue;
      const offset = offsets[place] as number;
      drawn += emptyBoard.slice(copied, offset);
      drawn += (board.white.has(square) ? white : black)[ROLES.indexOf(roleOn(board, square))];
      copied = offset + 1;
    }
    return drawn + emptyBoard.slice(copied);
  };
}

function drawerOf(templateFor: (style: TextStyle) => Template): (board: Board, style: TextStyle) => string {
  const fillers: ((board: Board) => string)[] = [];
  return (board, style) => {
    const key = PIECE_STYLES.indexOf(style.pieces) * 2 + Number(style.flipped);
    fillers[key] ??= filler(templateFor(style), style.flipped);
    return withTextPawn(fillers[key](board), style);
  };
}

function withTextPawn(text: string, { textPawn }: TextStyle): string {
  return textPawn ? text.replaceAll("♟", "♟\ufe0e") : text;
}

export const markdownBoard = drawerOf(markdownTemplate);

export const TEXT_BOARDS = { markdown: markdownBoard, text: drawerOf(plainTemplate), chat: drawerOf(chatTemplate) };

export type TextFormat = keyof typeof TEXT_BOARDS;

/** A board with marks on its empty squares. It has coordinates in every format. */
export function markedBoard(
  format: TextFormat,
  board: Board,
  marks: ReadonlyMap<Square, string>,
  style: TextStyle,
): string {
  const templateFor = format === "markdown" ? markdownTemplate : chatTemplate;
  const { text, empty, pieces } = templateFor(format === "text" ? { ...style, pieces: "letters" } : style);
  let place = 0;
  const drawn = text.replaceAll(SQUARE, () => {
    const square = placeOf(place++, style.flipped);
    const piece = board.get(square);
    return (piece ? GLYPHS[pieces][piece.color][ROLES.indexOf(piece.role)] : marks.get(square)) ?? empty;
  });
  return withTextPawn(format === "text" ? drawn.replaceAll("```\n", "") : drawn, style);
}
