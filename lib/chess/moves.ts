/** Lists legal moves and plays them. A move here carries more than one of chessops: its piece, its capture and its UCI. */
import type { Board } from "chessops/board";
import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Color, Role, Square } from "chessops/types";
import { makeSquare, opposite, roleToChar } from "chessops/util";
import { isChess960, roleOn } from "./position.ts";

/** A legal move, or a null move. Castling is the king's step of two squares or, in Chess960, its move onto the rook. */
export interface Move {
  readonly from: Square;
  readonly to: Square;
  readonly promotion: Role | undefined;
  /** This is not called `role`, because chessops would take a move with that field for a piece drop. */
  readonly piece: Role;
  readonly captured: Role | undefined;
  readonly castles: boolean;
  readonly uci: string;
}

export const PROMOTIONS = ["queen", "rook", "bishop", "knight"] as const;

export const SQUARE_NAMES: readonly string[] = Array.from({ length: 64 }, (_, square) => makeSquare(square));
/** Looking a name up is quicker than joining it again for every move. */
const UCI_NAMES = new Array<string | undefined>(64 * 64).fill(undefined);

/** The legal moves, in an order that depends on the position alone. `origins` narrows them to some pieces. */
export function legalMoves(position: Chess, origins = position.board[position.turn]): Move[] {
  const { board, epSquare } = position;
  const context = position.ctx();
  const moves: Move[] = [];
  for (const from of origins) {
    const role = roleOn(board, from);
    for (const to of position.dests(from, context)) {
      const captured = board.has(to) ? roleOn(board, to) : role === "pawn" && to === epSquare ? "pawn" : undefined;
      if (role === "pawn" && (to < 8 || to >= 56)) {
        for (const promotion of PROMOTIONS) moves.push(makeMove(from, to, role, captured, promotion));
      } else if (captured && board[position.turn].has(to)) {
        // chessops lists castling as the king's move onto its own rook.
        const target = isChess960(position) ? to : twoSquareStep(from, to);
        moves.push({ ...makeMove(from, target, role, undefined, undefined), castles: true });
      } else {
        moves.push(makeMove(from, to, role, captured, undefined));
      }
    }
  }
  return moves;
}

/** Where the king lands when it castles towards a square in standard chess. */
export function twoSquareStep(from: Square, towards: Square): Square {
  return towards > from ? from + 2 : from - 2;
}

export function makeMove(
  from: Square,
  to: Square,
  role: Role,
  captured: Role | undefined,
  promotion: Role | undefined,
): Move {
  UCI_NAMES[64 * from + to] ??= `${SQUARE_NAMES[from]}${SQUARE_NAMES[to]}`;
  const squares = UCI_NAMES[64 * from + to] as string;
  const uci = promotion ? squares + roleToChar(promotion) : squares;
  return { from, to, promotion, piece: role, captured, castles: false, uci };
}

/** Passes the turn, as annotators do to show a threat. It is never among the legal moves. */
export function nullMove({ board, turn }: Chess): Move {
  const king = board.kingOf(turn) as Square;
  return { ...makeMove(king, king, "king", undefined, undefined), uci: "0000" };
}

export function isNullMove(move: Move): boolean {
  return move.from === move.to;
}

export function after(position: Chess, move: Move): Chess {
  const next = position.clone();
  playInPlace(next, move);
  return next;
}

/** Changes the position itself. The `play` of chessops has to find the pieces first, so it gets only the rare moves. */
export function playInPlace(position: Chess, move: Move): void {
  const { board, castles, turn } = position;
  const { from, to, piece, captured } = move;
  if (isNullMove(move)) {
    endTurn(position, false);
    return;
  }
  const losesCastling =
    castles.castlingRights.has(from) ||
    castles.castlingRights.has(to) ||
    (piece === "king" && castles.castlingRights.intersects(SquareSet.backrank(turn)));
  if (losesCastling || move.promotion || to === position.epSquare) {
    position.play(move);
    return;
  }
  const target = SQUARES[to] as SquareSet;
  const step = (SQUARES[from] as SquareSet).union(target);
  if (captured) toggle(board, opposite(turn), captured, target);
  toggle(board, turn, piece, step);
  endTurn(position, isZeroing(move));
  if (piece === "pawn" && Math.abs(to - from) === 16) position.epSquare = (from + to) >> 1;
}

const SQUARES = SQUARE_NAMES.map((_, square) => SquareSet.fromSquare(square));

/** Adds or removes a kind of piece on some squares. It names each field, because `board[role]` is much slower. */
function toggle(board: Board, color: Color, role: Role, squares: SquareSet): void {
  board.occupied = board.occupied.xor(squares);
  if (color === "white") board.white = board.white.xor(squares);
  else board.black = board.black.xor(squares);
  if (role === "pawn") board.pawn = board.pawn.xor(squares);
  else if (role === "knight") board.knight = board.knight.xor(squares);
  else if (role === "bishop") board.bishop = board.bishop.xor(squares);
  else if (role === "rook") board.rook = board.rook.xor(squares);
  else if (role === "queen") board.queen = board.queen.xor(squares);
  else board.king = board.king.xor(squares);
}

function endTurn(position: Chess, zeroes: boolean): void {
  position.epSquare = undefined;
  position.halfmoves = zeroes ? 0 : position.halfmoves + 1;
  if (position.turn === "black") position.fullmoves++;
  position.turn = opposite(position.turn);
}

/** Whether the move resets the halfmove clock. */
export function isZeroing(move: Move): boolean {
  return move.piece === "pawn" || move.captured !== undefined;
}

/** Whether the move changes the material. */
export function isConversion(move: Move): boolean {
  return move.captured !== undefined || move.promotion !== undefined;
}

export function isCastling(move: Move): boolean {
  return move.castles;
}
