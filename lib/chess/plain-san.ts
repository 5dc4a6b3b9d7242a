/**
 * Reads most moves of a database without generating the legal moves. A review spends more time here than anywhere else,
 * so this asks the board about single squares, and avoids the attack sets of chessops, which allocate at every step.
 */
import { kingAttacks, knightAttacks, pawnAttacks } from "chessops/attacks";
import type { Board } from "chessops/board";
import type { Chess } from "chessops/chess";
import type { SquareSet } from "chessops/squareSet";
import type { CastlingSide, Color, Role, Square } from "chessops/types";
import { type Move, makeMove, twoSquareStep } from "./moves.ts";
import { isChess960, roleOn } from "./position.ts";

const NONE = -1;
const [LETTER_A, DIGIT_1, LETTER_X] = [97, 49, 120];

const isCoordinate = (index: number): boolean => index >= 0 && index < 8;

/** Reads a legal move such as e4, exd5, Nf3, R1xd4 or O-O. It gives nothing for any other text. */
export function readPlainSan(position: Chess, san: string): Move | undefined {
  const { board, turn } = position;
  if (san === "O-O" || san === "O-O-O") return castling(position, san === "O-O" ? "h" : "a");
  const last = san.length - 1;
  if (last < 1) return undefined;
  const file = san.charCodeAt(last - 1) - LETTER_A;
  const rank = san.charCodeAt(last) - DIGIT_1;
  if (!isCoordinate(file) || !isCoordinate(rank)) return undefined;
  const to = 8 * rank + file;
  const own = turn === "white" ? board.white : board.black;
  if (own.has(to)) return undefined;
  const role = roleOfLetter(san[0]);
  const from = role === "pawn" ? pawnOrigin(position, san, to) : pieceOrigin(board, own, san, role, to);
  if (from === NONE || !own.has(from)) return undefined;
  const king = role === "king" ? to : lowestOfBoth(board.king, own);
  if (isAttacked(board, turn, king, from, to)) return undefined;
  return makeMove(from, to, role, board.has(to) ? roleOn(board, to) : undefined, undefined);
}

function castling(position: Chess, side: CastlingSide): Move | undefined {
  const { board, turn, castles } = position;
  const rook = castles.rook[turn][side];
  if (rook === undefined || isChess960(position) || castles.path[turn][side].intersects(board.occupied))
    return undefined;
  const from = lowestOfBoth(board.king, board[turn]);
  const to = twoSquareStep(from, rook);
  if ([from, (from + to) / 2, to].some((square) => isAttacked(board, turn, square, from, square))) return undefined;
  return { ...makeMove(from, to, "king", undefined, undefined), castles: true };
}

function roleOfLetter(letter: string | undefined): Role {
  if (letter === "N") return "knight";
  if (letter === "B") return "bishop";
  if (letter === "R") return "rook";
  if (letter === "Q") return "queen";
  return letter === "K" ? "king" : "pawn";
}

/** Promotions and captures en passant are not plain. */
function pawnOrigin({ board, turn }: Chess, san: string, to: Square): Square {
  const back = turn === "white" ? -8 : 8;
  if (to < 8 || to >= 56 || san.length !== (board.has(to) ? 4 : 2)) return NONE;
  let from = to + back;
  if (san.length === 4) {
    const file = san.charCodeAt(0) - LETTER_A;
    if (san.charCodeAt(1) !== LETTER_X || !isCoordinate(file) || Math.abs(file - (to & 7)) !== 1) return NONE;
    from += file - (to & 7);
  } else if (!board.has(from) && to >> 3 === (turn === "white" ? 3 : 4)) from += back;
  return board.pawn.has(from) ? from : NONE;
}

/** The one piece that the text names and that reaches the square. */
function pieceOrigin(board: Board, own: SquareSet, san: string, role: Role, to: Square): Square {
  const hints = san.length - (san.charCodeAt(san.length - 3) === LETTER_X ? 4 : 3);
  if (hints !== 0 && hints !== 1) return NONE;
  const hint = san.charCodeAt(1);
  const kind = piecesOf(board, role);
  let origin = NONE;
  for (let offset = 0; offset <= 32; offset += 32) {
    for (let bits = offset ? kind.hi & own.hi : kind.lo & own.lo; bits !== 0; bits &= bits - 1) {
      const from = offset + lowestBit(bits);
      if (hints === 1 && hint - LETTER_A !== (from & 7) && hint - DIGIT_1 !== from >> 3) continue;
      if (!reaches(board, role, from, to)) continue;
      if (origin !== NONE) return NONE;
      origin = from;
    }
  }
  return origin;
}

/** It names each field, because `board[role]` is much slower. */
function piecesOf(board: Board, role: Role): SquareSet {
  if (role === "knight") return board.knight;
  if (role === "bishop") return board.bishop;
  if (role === "rook") return board.rook;
  return role === "queen" ? board.queen : board.king;
}

function reaches(board: Board, role: Role, from: Square, to: Square): boolean {
  if (role === "knight") return knightAttacks(from).has(to);
  if (role === "king") return kingAttacks(from).has(to);
  return slidesTo(board, from, to, NONE, NONE);
}

/** Whether a side's king is attacked once a piece has gone from one square to another. */
function isAttacked(board: Board, side: Color, king: Square, from: Square, to: Square): boolean {
  const enemies = side === "white" ? board.black : board.white;
  const { knight, pawn, bishop, rook, queen } = board;
  const knights = knightAttacks(king);
  const pawns = pawnAttacks(side, king);
  const kings = kingAttacks(king);
  for (let offset = 0; offset <= 32; offset += 32) {
    const captured = to >> 5 === offset >> 5 ? 1 << to : 0;
    const left = (offset ? enemies.hi : enemies.lo) & ~captured;
    const leapers = offset
      ? (knights.hi & knight.hi) | (pawns.hi & pawn.hi) | (kings.hi & board.king.hi)
      : (knights.lo & knight.lo) | (pawns.lo & pawn.lo) | (kings.lo & board.king.lo);
    if (leapers & left) return true;
    const sliders = offset ? bishop.hi | rook.hi | queen.hi : bishop.lo | rook.lo | queen.lo;
    for (let bits = sliders & left; bits !== 0; bits &= bits - 1) {
      if (slidesTo(board, offset + lowestBit(bits), king, from, to)) return true;
    }
  }
  return false;
}

/** Whether the bishop, rook or queen on a square has a free line to another, with one square emptied and one filled. */
function slidesTo(board: Board, slider: Square, target: Square, emptied: Square, filled: Square): boolean {
  const files = (target & 7) - (slider & 7);
  const ranks = (target >> 3) - (slider >> 3);
  const isStraight = files === 0 || ranks === 0;
  if (isStraight ? board.bishop.has(slider) : (files !== ranks && files + ranks !== 0) || board.rook.has(slider)) {
    return false;
  }
  const step = 8 * Math.sign(ranks) + Math.sign(files);
  for (let square = slider + step; square !== target; square += step) {
    if (square === filled || (square !== emptied && board.has(square))) return false;
  }
  return true;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

function lowestOfBoth(a: SquareSet, b: SquareSet): Square {
  return a.lo & b.lo ? lowestBit(a.lo & b.lo) : 32 + lowestBit(a.hi & b.hi);
}
