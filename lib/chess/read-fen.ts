import type { Board } from "chessops/board";
import type { Setup } from "chessops/setup";
import type { Color } from "chessops/types";
import { quote } from "../problem.ts";
import { counted } from "../wording.ts";
import { parseBoard } from "./board.ts";
import { readCastling } from "./castling.ts";
import { readEnPassant } from "./en-passant.ts";
import { LAST_COUNT } from "./fen.ts";
import { fenFields, malformedFen } from "./pasted-fen.ts";

export interface FenReading {
  /** It need not be a legal position. It has an en passant square only where that capture is legal. */
  setup: Setup;
  /** Rights that the FEN claims and the board cannot hold, where leaving them out could change an answer. */
  doubts: string[];
}

const COUNTER = /^\d{1,9}$/;
const EPD_OPCODE = /^(?:bm|am|dm|id|ce|pv|c\d|hmvc|fmvn)$/;

/** Reads a FEN as people paste and type it. Missing fields mean White to move, no rights and fresh clocks. */
export function readFen(text: string, chess960 = false): FenReading {
  const [placement = "", side = "w", ...rest] = fenFields(text);
  const doubts: string[] = [];
  const board = readBoard(placement.endsWith("/") ? placement.slice(0, -1) : placement);
  const setup: Setup = {
    board,
    turn: readTurn(side),
    castlingRights: readCastling(takeRight(rest), board, chess960, doubts),
    epSquare: undefined,
    halfmoves: 0,
    fullmoves: 1,
    pockets: undefined,
    remainingChecks: undefined,
  };
  setup.epSquare = readEnPassant(takeRight(rest), setup, doubts);
  const [halfmoves, fullmoves] = readCounters(rest);
  setup.halfmoves = halfmoves;
  setup.fullmoves = Math.max(fullmoves, 1);
  return { setup, doubts };
}

function readBoard(placement: string): Board {
  const board = parseBoard(placement);
  if (board) return board;
  throw malformedFen(faultOf(placement.split("/")));
}

/** With the wrong number of ranks, no rank's number can be trusted, so that is named first. */
function faultOf(ranks: string[]): string {
  if (ranks.length !== 8) return `it has ${counted(ranks.length, "rank")}, not 8`;
  for (const [row, rank] of ranks.entries()) {
    const [stray] = /[^1-9pnbrqkPNBRQK]/u.exec(rank) ?? [];
    if (stray) return `rank ${8 - row} has ${quote(stray)}, which is no piece letter (KQRBNP) or count`;
    const squares = [...rank].reduce((sum, sign) => sum + (Number(sign) || 1), 0);
    if (squares !== 8) return `rank ${8 - row} has ${squares} squares, not 8`;
  }
  return "its board cannot be read";
}

function readTurn(field: string): Color {
  const side = field.toLowerCase();
  if (side === "w" || side === "white") return "white";
  if (side === "b" || side === "black") return "black";
  throw malformedFen(`the turn (side to move) is ${quote(field)}, not "w" or "b"`);
}

/** The castling or en passant field, which people leave out even where the clocks follow. */
function takeRight(fields: string[]): string {
  const omitted = fields[0] === ";" || (fields.length <= 2 && fields.every((field) => COUNTER.test(field)));
  return omitted ? "-" : (fields.shift() ?? "-");
}

function readCounters(fields: string[]): [halfmoveClock: number, fullmoveNumber: number] {
  const counters: number[] = [];
  for (const field of fields.slice(0, 2)) {
    if (field !== "-" && !COUNTER.test(field)) break;
    counters.push(field === "-" ? 0 : Number(field));
  }
  const [halfmoveClock = 0, fullmoveNumber = 1] = counters;
  const extra = fields[counters.length];
  if (extra === undefined) return [halfmoveClock, fullmoveNumber];
  if (extra === "moves") throw malformedFen('moves follow it, which belong in "moves"');
  if (EPD_OPCODE.test(extra) || (/^[a-z;]\w*$/i.test(extra) && fields.includes(";"))) {
    return [epdCounter(fields, "hmvc") ?? halfmoveClock, epdCounter(fields, "fmvn") ?? fullmoveNumber];
  }
  if (counters.length === 2) throw malformedFen(`${quote(extra)} follows its six fields`);
  throw badCounter(counters.length === 0 ? "halfmove clock" : "move number", extra);
}

function epdCounter(fields: string[], opcode: "hmvc" | "fmvn"): number | undefined {
  if (!fields.includes(opcode)) return undefined;
  const operand = fields[fields.indexOf(opcode) + 1] ?? "";
  if (!COUNTER.test(operand)) throw badCounter(opcode === "hmvc" ? "halfmove clock" : "move number", operand);
  return Number(operand);
}

function badCounter(name: string, field: string): Error {
  return malformedFen(`the ${name} is ${quote(field)}, not a number from 0 to ${LAST_COUNT}`);
}
