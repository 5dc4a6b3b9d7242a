import type { Board } from "chessops/board";
import { ROLES } from "chessops/types";
import { placeOf } from "./scene.ts";

export const PIECE_STYLES = ["symbols", "inverted", "letters"] as const;

export interface TextStyle {
  flipped: boolean;
  /** `inverted` suits dark themes, where the hollow symbols look black. */
  pieces: (typeof PIECE_STYLES)[number];
  /** Asks for the text form of the solid pawn, which phones otherwise draw as an emoji. */
  textPawn: boolean;
}

/** In the order of chessops's roles. */
const SIGNS = {
  symbols: { white: "♙♘♗♖♕♔", black: "♟♞♝♜♛♚" },
  inverted: { white: "♟♞♝♜♛♚", black: "♙♘♗♖♕♔" },
  letters: { white: "PNBRQK", black: "pnbrqk" },
};

const filesFrom = (flipped: boolean): string[] => [...(flipped ? "hgfedcba" : "abcdefgh")];
const rankOfRow = (row: number, flipped: boolean): number => (flipped ? row + 1 : 8 - row);

/** The eight rows, from the top. */
function rowsOf(board: Board, { flipped, pieces, textPawn }: TextStyle, empty: string, separator: string): string[] {
  const rows: string[] = [];
  for (let row = 0; row < 8; row++) {
    let line = "";
    for (let column = 0; column < 8; column++) {
      const piece = board.get(placeOf(row * 8 + column, flipped));
      const sign = piece ? SIGNS[pieces][piece.color].charAt(ROLES.indexOf(piece.role)) : empty;
      line += (column > 0 ? separator : "") + (textPawn && sign === "♟" ? "♟\ufe0e" : sign);
    }
    rows.push(line);
  }
  return rows;
}

export function markdownBoard(board: Board, style: TextStyle): string {
  const { flipped } = style;
  const files = flipped ? "h | g | f | e | d | c | b | a" : "a | b | c | d | e | f | g | h";
  return rowsOf(board, style, " ", " | ").reduce(
    (table, line, row) => `${table}| **${rankOfRow(row, flipped)}** | ${line} |\n`,
    `| Rank | ${files} |\n${"|:---:".repeat(9)}|\n`,
  );
}

function plainBoard(board: Board, style: TextStyle): string {
  return `${rowsOf(board, { ...style, pieces: "letters" }, ".", " ").join("\n")}\n`;
}

function chatBoard(board: Board, style: TextStyle): string {
  const { flipped, pieces } = style;
  // Most monospaced fonts borrow the symbols from a wider one. Only tab stops line the files up in all of them.
  const [empty, separator] = pieces === "letters" ? [".", " "] : ["·", "\t"];
  const ranks = rowsOf(board, style, empty, separator).map((line, row) => rankOfRow(row, flipped) + separator + line);
  return `${["```", ...ranks, [" ", ...filesFrom(flipped)].join(separator), "```"].join("\n")}\n`;
}

export const TEXT_BOARDS = { markdown: markdownBoard, text: plainBoard, chat: chatBoard };
