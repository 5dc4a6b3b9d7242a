// The board that the readers of table files probe, with its move generator and its attack test.
//
// One answer looks at hundreds of positions, and chessops makes positions too slowly for that. A board here is only a
// short list of squares, one for each man. It has no castling rights and no clocks, because no table has them.

import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { canonical, type Ending, endingOfMen } from "../chess/ending.ts";
import {
  BLACK,
  forwardOf,
  isLastRank,
  isPawnHome,
  type Man,
  manOf,
  PROMOTIONS,
  ROLE,
  raysOf,
  roleOf,
  type Side,
  stepTowards,
  WHITE,
} from "../chess/men.ts";
import type { Move } from "../chess/moves.ts";
import { roleOn } from "../chess/position.ts";

/** The men on a board. Equal materials are the same object, so `===` compares them. */
export interface Material {
  /** The men in ascending order, so each side starts with its pawns and ends with its king. An index here is a slot. */
  readonly men: readonly Man[];
  /** Each side's first slot, and the slot of its king. */
  readonly firstSlots: readonly number[];
  readonly kingSlots: readonly number[];
  /** The name of its table files, which serve both colours. */
  readonly ending: Ending;
}

export interface ProbeBoard {
  readonly material: Material;
  /** The square of the man in each slot. */
  readonly squares: readonly Square[];
  readonly turn: Side;
  /** The square that a pawn has just passed over, or `NO_SQUARE`. */
  readonly epSquare: Square;
}

export const NO_SQUARE = -1;

const materials = new Map<number, Material>();

/** The men must be in ascending order. */
export function materialOf(men: readonly Man[]): Material {
  let key = 0;
  for (let slot = 0; slot < men.length; slot++) key = key * 16 + men[slot]!;
  let material = materials.get(key);
  if (!material) {
    const whiteKing = men.indexOf(ROLE.king);
    const ending = canonical(endingOfMen(men));
    material = { men, firstSlots: [0, whiteKing + 1], kingSlots: [whiteKing, men.length - 1], ending };
    materials.set(key, material);
  }
  return material;
}

export function boardOf({ board, turn, epSquare = NO_SQUARE }: Chess): ProbeBoard {
  const men: Man[] = [];
  const squares: Square[] = [];
  for (let left = board.occupied; left.nonEmpty(); left = left.withoutFirst()) {
    const square = left.first()!;
    insertMan(men, squares, manOf(board.black.has(square) ? BLACK : WHITE, ROLE[roleOn(board, square)]), square);
  }
  return { material: materialOf(men), squares, turn: turn === "white" ? WHITE : BLACK, epSquare };
}

/** Adds a man and its square to two lists, and keeps the men in ascending order. */
function insertMan(men: Man[], squares: Square[], man: Man, square: Square): void {
  let slot = men.length;
  for (; slot > 0 && men[slot - 1]! > man; slot--) {
    men[slot] = men[slot - 1]!;
    squares[slot] = squares[slot - 1]!;
  }
  men[slot] = man;
  squares[slot] = square;
}

/** The board after a legal move. */
export function play(board: ProbeBoard, { from, to, piece, captured, promotion }: Move): ProbeBoard {
  const slot = board.squares.indexOf(from);
  if (!captured && !promotion) return afterStep(board, slot, to);
  const victim = piece === "pawn" && to === board.epSquare ? to ^ 8 : to;
  return afterConversion(board, slot, to, ROLE[promotion ?? piece], victim);
}

/** The board after a move that keeps the material. */
function afterStep({ material, squares, turn }: ProbeBoard, slot: number, to: Square): ProbeBoard {
  const next = squares.slice();
  next[slot] = to;
  const isDoubleStep = roleOf(material.men[slot]!) === ROLE.pawn && Math.abs(to - squares[slot]!) === 16;
  return { material, squares: next, turn: turn ^ 1, epSquare: isDoubleStep ? to ^ 8 : NO_SQUARE };
}

/** The board after a capture or promotion. The mover arrives as `role`, and any man on `victim` is taken. */
function afterConversion(board: ProbeBoard, mover: number, to: Square, role: number, victim: Square): ProbeBoard {
  const men: Man[] = [];
  const squares: Square[] = [];
  for (let slot = 0; slot < board.squares.length; slot++) {
    if (slot === mover) insertMan(men, squares, manOf(board.turn, role), to);
    else if (board.squares[slot] !== victim) insertMan(men, squares, board.material.men[slot]!, board.squares[slot]!);
  }
  return { material: materialOf(men), squares, turn: board.turn ^ 1, epSquare: NO_SQUARE };
}

function isOccupied(squares: readonly Square[], square: Square): boolean {
  for (let slot = 0; slot < squares.length; slot++) if (squares[slot] === square) return true;
  return false;
}

function attacks({ material, squares }: ProbeBoard, slot: number, to: Square): boolean {
  const from = squares[slot]!;
  const step = stepTowards(material.men[slot]!, from, to);
  if (step === 0) return false;
  for (let square = from + step; square !== to; square += step) if (isOccupied(squares, square)) return false;
  return true;
}

function isInCheck(board: ProbeBoard, side: Side): boolean {
  const { firstSlots, kingSlots } = board.material;
  const king = board.squares[kingSlots[side]!]!;
  for (let slot = firstSlots[side ^ 1]!; slot <= kingSlots[side ^ 1]!; slot++)
    if (attacks(board, slot, king)) return true;
  return false;
}

export function isCheckmate(board: ProbeBoard): boolean {
  return isInCheck(board, board.turn) && !someMove(board, ALL_MOVES, () => true);
}

// Tables treat these kinds of move differently. Kinds are combined with `|`.
export const EN_PASSANT = 1;
const OTHER_CAPTURES = 2;
export const CAPTURES = EN_PASSANT | OTHER_CAPTURES;
export const PAWN_PUSHES = 4;
/** The moves that leave the 50-move clock running. */
export const QUIET_MOVES = 8;
export const ZEROING_MOVES = CAPTURES | PAWN_PUSHES;
export const ALL_MOVES = ZEROING_MOVES | QUIET_MOVES;

type Test = (next: ProbeBoard) => boolean;

/** The boards after the legal moves of these kinds. */
export function successors(board: ProbeBoard, kinds: number): ProbeBoard[] {
  const found: ProbeBoard[] = [];
  someMove(board, kinds, (next) => {
    found.push(next);
    return false;
  });
  return found;
}

/** Whether the board after some legal move of these kinds passes a test. It stops at the first that does. */
export function someMove(board: ProbeBoard, kinds: number, test: Test): boolean {
  return (
    ((kinds & EN_PASSANT) !== 0 && board.epSquare !== NO_SQUARE && someEnPassant(board, test)) ||
    ((kinds & OTHER_CAPTURES) !== 0 && someCapture(board, test)) ||
    ((kinds & PAWN_PUSHES) !== 0 && somePush(board, test)) ||
    ((kinds & QUIET_MOVES) !== 0 && someQuietMove(board, test))
  );
}

function someEnPassant(board: ProbeBoard, test: Test): boolean {
  const { material, turn, epSquare } = board;
  for (let slot = material.firstSlots[turn]!; roleOf(material.men[slot]!) === ROLE.pawn; slot++) {
    if (!attacks(board, slot, epSquare)) continue;
    if (passes(afterConversion(board, slot, epSquare, ROLE.pawn, epSquare ^ 8), test)) return true;
  }
  return false;
}

function someCapture(board: ProbeBoard, test: Test): boolean {
  const { material, squares, turn } = board;
  for (let victim = material.firstSlots[turn ^ 1]!; victim < material.kingSlots[turn ^ 1]!; victim++) {
    for (let slot = material.firstSlots[turn]!; slot <= material.kingSlots[turn]!; slot++) {
      if (attacks(board, slot, squares[victim]!) && someConversion(board, slot, squares[victim]!, test)) return true;
    }
  }
  return false;
}

function somePush(board: ProbeBoard, test: Test): boolean {
  const { material, squares, turn } = board;
  const forward = forwardOf(turn);
  for (let slot = material.firstSlots[turn]!; roleOf(material.men[slot]!) === ROLE.pawn; slot++) {
    const to = squares[slot]! + forward;
    if (isOccupied(squares, to)) continue;
    if (isLastRank(to) ? someConversion(board, slot, to, test) : passes(afterStep(board, slot, to), test)) return true;
    const mayStepTwice = isPawnHome(squares[slot]!, turn) && !isOccupied(squares, to + forward);
    if (mayStepTwice && passes(afterStep(board, slot, to + forward), test)) return true;
  }
  return false;
}

function someQuietMove(board: ProbeBoard, test: Test): boolean {
  const { material, squares, turn } = board;
  for (let slot = material.firstSlots[turn]!; slot <= material.kingSlots[turn]!; slot++) {
    const man = material.men[slot]!;
    if (roleOf(man) === ROLE.pawn) continue;
    for (const ray of raysOf(man, squares[slot]!)) {
      for (let step = 0; step < ray.length && !isOccupied(squares, ray[step]!); step++) {
        if (passes(afterStep(board, slot, ray[step]!), test)) return true;
      }
    }
  }
  return false;
}

function someConversion(board: ProbeBoard, slot: number, to: Square, test: Test): boolean {
  const role = roleOf(board.material.men[slot]!);
  if (role !== ROLE.pawn || !isLastRank(to)) return passes(afterConversion(board, slot, to, role, to), test);
  return PROMOTIONS.some((promotion) => passes(afterConversion(board, slot, to, promotion, to), test));
}

/** A move that leaves its own king in check is never tested. */
const passes = (next: ProbeBoard, test: Test): boolean => !isInCheck(next, next.turn ^ 1) && test(next);
