import type { Board } from "chessops/board";
import { ROLES } from "chessops/types";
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

/** In the order of chessops's roles. */
const SIGNS = {
  symbols: { white: "♙♘♗♖♕♔", black: "♟♞♝♜♛♚" },
  inverted: { white: "♟♞♝♜♛♚", black: "♙♘♗♖♕♔" },
  letters: { white: "PNBRQK", black: "pnbrqk" },
};

/** Stands for a square in a format's empty form. */
const SQUARE = "?";

interface Form {
  readonly text: string;
  readonly empty: string;
  readonly pieces: TextStyle["pieces"];
}

const filesFrom = (flipped: boolean): string[] => [...(flipped ? "hgfedcba" : "abcdefgh")];
const ranksFrom = (flipped: boolean): string[] => [...(flipped ? "12345678" : "87654321")];
const squares = (separator: string): string => [...SQUARE.repeat(8)].join(separator);

function markdownForm({ flipped, pieces }: TextStyle): Form {
  const header = `| Rank | ${filesFrom(flipped).join(" | ")} |\n${"|:---:".repeat(9)}|\n`;
  const rows = ranksFrom(flipped).map((rank) => `| **${rank}** | ${squares(" | ")} |\n`);
  return { text: header + rows.join(""), empty: " ", pieces };
}

function plainForm(): Form {
  return { text: `${squares(" ")}\n`.repeat(8), empty: ".", pieces: "letters" };
}

function chatForm({ flipped, pieces }: TextStyle): Form {
  // Most monospaced fonts borrow the symbols from a wider one. Only tab stops line the files up in all of them.
  const [empty, separator] = pieces === "letters" ? [".", " "] : ["·", "\t"];
  const rows = ranksFrom(flipped).map((rank) => rank + separator + squares(separator));
  return { text: ["```", ...rows, [" ", ...filesFrom(flipped)].join(separator), "```\n"].join("\n"), empty, pieces };
}

/** Filling the squares into a form that is kept is several times as fast as joining 64 strings. */
function filler(form: Form, flipped: boolean): (board: Board) => string {
  const units = Array.from(form.text, (character) => character.charCodeAt(0));
  const blanks = [...form.text.matchAll(/\?/g)].map(({ index }) => index);
  const blankOf = blanks.map((_, square) => blanks[placeOf(square, flipped)] as number);
  const [empty, { white, black }] = [form.empty.charCodeAt(0), SIGNS[form.pieces]];
  return (board) => {
    for (let square = 0; square < 64; square++) {
      units[blankOf[square] as number] = board.occupied.has(square)
        ? (board.white.has(square) ? white : black).charCodeAt(ROLES.indexOf(roleOn(board, square)))
        : empty;
    }
    return String.fromCharCode(...units);
  };
}

function drawerOf(formFor: (style: TextStyle) => Form): (board: Board, style: TextStyle) => string {
  const fillers: ((board: Board) => string)[] = [];
  return (board, style) => {
    const key = PIECE_STYLES.indexOf(style.pieces) * 2 + Number(style.flipped);
    fillers[key] ??= filler(formFor(style), style.flipped);
    const text = fillers[key](board);
    return style.textPawn ? text.replaceAll("♟", "♟\ufe0e") : text;
  };
}

export const markdownBoard = drawerOf(markdownForm);

export const TEXT_BOARDS = { markdown: markdownBoard, text: drawerOf(plainForm), chat: drawerOf(chatForm) };
