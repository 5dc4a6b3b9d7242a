import { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role, Square } from "chessops/types";
import { BLACK, type Man, manOf, ROLE, roleOf, type Side, sideOf, WHITE } from "../../chess/men.ts";
import type { Move } from "../../chess/moves.ts";
import { roleOn } from "../../chess/position.ts";
import { type Material, materialOf } from "./material.ts";

/** A position as a short list of squares. One answer looks at hundreds, which chessops makes too slowly. */
export interface Board {
  readonly material: Material;
  /** By slot. */
  readonly squares: readonly Square[];
  readonly turn: Side;
  /** The square that a pawn has just passed over, or `NOWHERE`. */
  readonly passed: Square;
}

export const NOWHERE = -1;

const ROLES = Object.keys(ROLE) as Role[];

export function boardOf({ board, turn, epSquare }: Chess): Board {
  const pieces: Man[] = [];
  const squares: Square[] = [];
  for (const square of board.occupied) {
    insert(pieces, squares, manOf(board.black.has(square) ? BLACK : WHITE, ROLE[roleOn(board, square)]), square);
  }
  return { material: materialOf(pieces), squares, turn: turn === "white" ? 0 : 1, passed: epSquare ?? NOWHERE };
}

function insert(pieces: Man[], squares: Square[], piece: Man, square: Square): void {
  let slot = pieces.length;
  for (; slot > 0 && pieces[slot - 1]! > piece; slot--) {
    pieces[slot] = pieces[slot - 1]!;
    squares[slot] = squares[slot - 1]!;
  }
  pieces[slot] = piece;
  squares[slot] = square;
}

/** After a move that keeps the material. */
export function shifted({ material, squares, turn }: Board, slot: number, to: Square): Board {
  const next = squares.slice();
  next[slot] = to;
  const isDoubleStep = roleOf(material.pieces[slot]!) === ROLE.pawn && Math.abs(to - squares[slot]!) === 16;
  return { material, squares: next, turn: turn ^ 1, passed: isDoubleStep ? to ^ 8 : NOWHERE };
}

/** After a capture or promotion. The mover arrives as `role`, and whatever stands on `taken` goes. */
export function converted(board: Board, mover: number, to: Square, role: number, taken: Square): Board {
  const pieces: Man[] = [];
  const squares: Square[] = [];
  for (let slot = 0; slot < board.squares.length; slot++) {
    if (slot === mover) insert(pieces, squares, manOf(board.turn, role), to);
    else if (board.squares[slot] !== taken) insert(pieces, squares, board.material.pieces[slot]!, board.squares[slot]!);
  }
  return { material: materialOf(pieces), squares, turn: board.turn ^ 1, passed: NOWHERE };
}

export function played(board: Board, { from, to, piece, captured, promotion }: Move): Board {
  const slot = board.squares.indexOf(from);
  if (!captured && !promotion) return shifted(board, slot, to);
  return converted(board, slot, to, ROLE[promotion ?? piece], piece === "pawn" && to === board.passed ? to ^ 8 : to);
}

const EMPTY = Chess.default();
EMPTY.board.clear();
EMPTY.castles.discardColor("white");
EMPTY.castles.discardColor("black");

/** For a board after a capture or promotion, which has no en passant right. */
export function positionOf({ material, squares, turn }: Board): Chess {
  const position = EMPTY.clone();
  const { board } = position;
  position.turn = turn ? "black" : "white";
  for (let slot = 0; slot < squares.length; slot++) {
    const piece = material.pieces[slot]!;
    const square = SquareSet.fromSquare(squares[slot]!);
    const role = ROLES[roleOf(piece) - 1]!;
    board[role] = board[role].union(square);
    if (sideOf(piece)) board.black = board.black.union(square);
    else board.white = board.white.union(square);
  }
  board.occupied = board.white.union(board.black);
  return position;
}
