/**
 * Reads and writes FEN: https://www.chessprogramming.org/Forsyth-Edwards_Notation
 *
 * The reader takes a FEN as people paste and type it: in quotes, in a link, as EPD, or with fields left out.
 * It gives a `Setup`, which is well-formed but need not be legal. legality.ts turns that into a position.
 */
import { pawnAttacks } from "chessops/attacks";
import { Board } from "chessops/board";
import { Chess } from "chessops/chess";
import { makeBoardFen, makeCastlingFen } from "chessops/fen";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Color, Square } from "chessops/types";
import { makeSquare, opposite, parseSquare, squareFile } from "chessops/util";
import { Problem, quote } from "../problem.ts";
import { counted } from "../wording.ts";
import { hasChess960Rights, legalEnPassant, PIECE_LETTERS, roleOn } from "./position.ts";

export const INITIAL_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** The largest clock or move number that is read. Written counters stop there too, so that every FEN reads back. */
const MAX_COUNTER = 999_999_999;

/** A position's setup with its true counters. The `toSetup` of chessops caps them much lower. */
export function setupOf(position: Chess): Setup {
  const setup = position.toSetup();
  setup.halfmoves = Math.min(position.halfmoves, MAX_COUNTER);
  setup.fullmoves = Math.min(position.fullmoves, MAX_COUNTER);
  return setup;
}

/** The first four fields of a FEN: all but the counters. */
export function writeEpd(setup: Setup): string {
  const { board, turn, epSquare } = setup;
  return `${makeBoardFen(board)} ${turn[0]} ${writeCastling(setup)} ${epSquare === undefined ? "-" : makeSquare(epSquare)}`;
}

export function writeFen(setup: Setup): string {
  return `${writeEpd(setup)} ${setup.halfmoves} ${setup.fullmoves}`;
}

export function fenOf(position: Chess): string {
  return writeFen(setupOf(position));
}

/** Chess960's rights are written as files, so that nobody takes them for standard ones or for leftovers. */
export function writeCastling(setup: Setup): string {
  if (!hasChess960Rights(setup)) return makeCastlingFen(setup.board, setup.castlingRights);
  const files = (color: Color) =>
    [...setup.castlingRights.intersect(SquareSet.backrank(color)).reversed()].map((rook) => FILES[rook % 8]).join("");
  return files("white").toUpperCase() + files("black");
}

export interface FenReading {
  /** It need not be a legal position. It has an en passant square only where that capture is legal. */
  setup: Setup;
  /** Castling or en passant rights that do not fit the board, and that cannot be dropped without changing an answer. */
  doubts: string[];
}

const COUNTER = /^\d{1,9}$/;
const EPD_OPCODE = /^(?:bm|am|dm|id|ce|pv|c\d|hmvc|fmvn)$/;

/** Missing fields mean White to move, no castling or en passant, and counters of 0 and 1. */
export function readFen(text: string, chess960 = false): FenReading {
  const [placement = "", side = "w", ...rest] = fenFields(text);
  const doubts: string[] = [];
  const board = readBoard(placement.endsWith("/") ? placement.slice(0, -1) : placement);
  const setup: Setup = {
    board,
    turn: readTurn(side),
    castlingRights: readCastling(takeField(rest), board, chess960, doubts),
    epSquare: undefined,
    halfmoves: 0,
    fullmoves: 1,
    pockets: undefined,
    remainingChecks: undefined,
  };
  setup.epSquare = readEnPassant(takeField(rest), setup, doubts);
  const [halfmoves, fullmoves] = readCounters(rest);
  setup.halfmoves = halfmoves;
  setup.fullmoves = Math.max(fullmoves, 1);
  return { setup, doubts };
}

export function isFen(text: string): boolean {
  try {
    readFen(text);
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return false;
  }
}

function malformedFen(cause: string): Problem {
  return new Problem("malformed-fen", `The FEN is malformed: ${cause}.`, { parameter: "fen" });
}

// Cleaning up pasted text

const LONGEST_FEN = 2000;
const CLEAN = /^([1-8pnbrqkPNBRQK/]{15,71}) ([wb]) ([-KQkq]{1,4}) (-|[a-h][36]) (\d+) (\d+)$/;
const LINK = /^\W*(?:https?:\/\/|[\w.-]+\.[a-z]{2,}\/)/i;
const OPENING = /^[\s"'`“”„‘’«[<(*]*(?:position\s+)?(?:(?:fen|epd)\b["']?\s*[:=]?)?[\s"'`“”„‘’«*]*/i;
const CLOSING = /[\s"'`“”‘’»\]>)*.,]+$/;
// These are listed one by one, because `\p{…}` would load Unicode's tables at every cold start.
const INVISIBLE = /[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\ufe0e|\ufe0f/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: old EPD files have stray ones
const CONTROL = /[\x00-\x08\x0e-\x1f\x7f-\x9f]/g;
const FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟";

/** Undoes what word processors and web pages do to chess notation. */
export function plainNotation(text: string): string {
  return text
    .normalize("NFKC")
    .replace(INVISIBLE, "")
    .replace(/[‐-―−]/g, "-")
    .replace(/[♔-♟]/g, (figurine) => "KQRBNPkqrbnp".charAt(FIGURINES.indexOf(figurine)));
}

/** Splits a FEN into its fields, after removing the quotes, label, tag or link that it was pasted in. */
function fenFields(pasted: string): string[] {
  const clean = CLEAN.exec(pasted);
  if (clean) return clean.slice(1);
  const trimmed = pasted.trim();
  if (trimmed.length > LONGEST_FEN) throw malformedFen(`it has over ${LONGEST_FEN} characters`);
  const plain = plainNotation(trimmed);
  const text = (LINK.test(plain) ? fenInLink(plain) : plain)
    .replace(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(CONTROL, " ")
    .replace(/\\(?=_)/g, "")
    .replace(/[_+]/g, " ")
    .replace(OPENING, "")
    .replace(CLOSING, "")
    .replace(/^start(?:pos)?\b/i, INITIAL_FEN)
    .replace(/\s*(?:\\\/|[/\\])(?:\s*(?=[1-8pnbrqk]+(?:[\s/\\]|$))(?!b(?:\s|$)|black))?/gi, "/")
    .replace(/^(\S+\s+\S+\s+)--(?=\s|\d|$)/, "$1- -")
    .replace(/^((?:\S+\s+){3}-)(?=\d)/, "$1 ")
    .replaceAll(";", " ; ")
    .trim();
  if (!text) throw malformedFen("it is empty");
  return text.split(/\s+/);
}

function fenInLink(link: string): string {
  if (/[?&#](?:moves?|pgn)=[^&]/i.test(link)) throw malformedFen('the link also holds moves, which belong in "moves"');
  const found = /[?&#]fen=([^&#]+)/i.exec(link) ?? /\/((?:[\dpnbrqk]+(?:\/|%2f)){2}[^?#]*)/i.exec(link);
  if (!found?.[1]) throw malformedFen("the link holds no FEN");
  return found[1];
}

// The board and the turn

function readBoard(placement: string): Board {
  const board = parseBoard(placement);
  if (board) return board;
  throw malformedFen(whatIsWrong(placement.split("/")));
}

/** The number of ranks is checked first, because the other messages name a rank by its number. */
function whatIsWrong(ranks: string[]): string {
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

const LETTERS = "PNBRQKpnbrqk";
const KIND_BY_CODE = Int8Array.from({ length: 128 }, (_, code) => LETTERS.indexOf(String.fromCharCode(code)));
const [SLASH, ZERO] = [47, 48];

/** The bitboards being built, as two 32-bit words each: the six roles, then White and Black. */
const words = new Int32Array(16);
const setAt = (index: number): SquareSet => new SquareSet(words[index * 2] as number, words[index * 2 + 1] as number);

/** Parses a well-formed first field. The parser of chessops would take as long as all the rest of drawing a board. */
function parseBoard(placement: string): Board | undefined {
  words.fill(0);
  let rank = 7;
  let file = 0;
  for (let at = 0; at < placement.length; at++) {
    const code = placement.charCodeAt(at);
    const kind = KIND_BY_CODE[code] ?? -1;
    if (kind >= 0) {
      const square = rank * 8 + file++;
      (words[(kind % 6) * 2 + (square >> 5)] as number) |= 1 << square;
      (words[(kind < 6 ? 12 : 14) + (square >> 5)] as number) |= 1 << square;
    } else if (code > ZERO && code <= ZERO + 8) file += code - ZERO;
    else if (code === SLASH && file === 8 && rank-- > 0) file = 0;
    else return undefined;
  }
  if (rank !== 0 || file !== 8) return undefined;
  const board = Board.empty();
  board.pawn = setAt(0);
  board.knight = setAt(1);
  board.bishop = setAt(2);
  board.rook = setAt(3);
  board.queen = setAt(4);
  board.king = setAt(5);
  board.white = setAt(6);
  board.black = setAt(7);
  board.occupied = board.white.union(board.black);
  return board;
}

// Castling and en passant

/** Takes the castling or en passant field off the list. People leave these out even when the counters follow. */
function takeField(fields: string[]): string {
  const omitted = fields[0] === ";" || (fields.length <= 2 && fields.every((field) => COUNTER.test(field)));
  return omitted ? "-" : (fields.shift() ?? "-");
}

const FILES = "abcdefgh";

/**
 * Board editors often leave `KQkq` in a FEN after the pieces have moved, so rights that do not fit are dropped.
 * They are read as Chess960's only if that is asked for, or if a file letter names a right that standard chess lacks.
 */
function readCastling(field: string, board: Board, chess960: boolean, doubts: string[]): SquareSet {
  if (field === "-") return SquareSet.empty();
  if (!/^[-KQA-H]+$/i.test(field))
    throw malformedFen(`the castling rights are ${quote(field)}, not "-" or some of KQkq`);
  const ranks = { white: homeRank(board, "white"), black: homeRank(board, "black") };
  const byFile = rooksNamed(field.replace(/[kq]/gi, ""), ranks, true);
  if (!chess960 && !hasChess960Rights({ board, castlingRights: byFile })) {
    if (isShuffled(ranks))
      doubts.push(`the castling rights ${quote(field)} look like Chess960's, but "chess960" is not set`);
    return rooksNamed(field, ranks, false);
  }
  const rights = rooksNamed(field, ranks, true);
  const wings = [...rights].map((rook) => (rook & 56) + Number(rook > kingBeside(rook, board)));
  if (new Set(wings).size < wings.length) doubts.push(`the castling rights ${quote(field)} name two rooks on one wing`);
  return rights;
}

function rooksNamed(field: string, ranks: Record<Color, string>, chess960: boolean): SquareSet {
  let rights = SquareSet.empty();
  for (const sign of field) {
    const letter = sign.toLowerCase();
    const rank = ranks[sign === letter ? "black" : "white"];
    const king = rank.indexOf("K");
    const [first, last] = chess960 ? [rank.indexOf("R"), rank.lastIndexOf("R")] : [0, 7];
    const file = letter === "k" ? last : letter === "q" ? first : FILES.indexOf(letter);
    const onItsWing = letter === "k" ? file > king : letter !== "q" || file < king;
    const atHome = chess960 ? king >= 0 : king === 4 && file % 7 === 0;
    if (atHome && onItsWing && rank[file] === "R") rights = rights.with(file + (sign === letter ? 56 : 0));
  }
  return rights;
}

function kingBeside(rook: Square, board: Board): Square {
  return board.kingOf(rook < 8 ? "white" : "black") as Square;
}

/** Whether both sides have the same full home rank in a non-standard order, as at the start of Chess960. */
function isShuffled({ white, black }: Record<Color, string>): boolean {
  return white === black && /^(?!R...K..R)\w*R\w*K\w*R\w*$/.test(white);
}

/** A side's own pieces on its first rank, in capitals, with dots elsewhere. */
function homeRank(board: Board, color: Color): string {
  const own = board[color];
  let rank = "";
  for (let square = color === "white" ? 0 : 56; rank.length < 8; square++) {
    rank += own.has(square) ? PIECE_LETTERS[roleOn(board, square)] : ".";
  }
  return rank;
}

/** The en passant square, if that capture is legal. A square on the right file but the wrong rank adds a doubt. */
function readEnPassant(field: string, setup: Setup, doubts: string[]): Square | undefined {
  if (field === "-") return undefined;
  const named = parseSquare(field.toLowerCase());
  if (named === undefined) throw malformedFen(`the en passant square is ${quote(field)}, not "-" or a square`);
  const target = squareFile(named) + (setup.turn === "white" ? 40 : 16);
  if (!canCaptureOn(target, setup)) return undefined;
  if (named === target) return target;
  doubts.push(`the en passant square is ${field}, but the capture on that file would land on ${makeSquare(target)}`);
  return undefined;
}

function canCaptureOn(target: Square, setup: Setup): boolean {
  const { board, turn } = setup;
  const [pushed, origin] = [target ^ 8, target ^ 24];
  if (!board.pieces(opposite(turn), "pawn").has(pushed) || board.has(target) || board.has(origin)) return false;
  if (!pawnAttacks(opposite(turn), target).intersects(board.pieces(turn, "pawn"))) return false;
  const position = Chess.fromSetup({ ...setup, epSquare: target });
  // A diagram that is no legal position, such as one without kings, keeps its en passant square.
  return position.isErr || legalEnPassant(position.value) === target;
}

// The halfmove clock and the move number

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
  return malformedFen(`the ${name} is ${quote(field)}, not a number from 0 to ${MAX_COUNTER}`);
}
