import type { Square } from "chessops/types";
import { forwardOf, isLastRank, isPawnHome, PROMOTIONS, ROLE, raysOf, roleOf } from "../../chess/men.ts";
import { attacks, isInCheck, isOccupied } from "./attacks.ts";
import { type Board, converted, NOWHERE, shifted } from "./board.ts";

// The boards after the legal moves, in the three kinds that the files treat differently.

export function afterCaptures(board: Board): Board[] {
  const { material, squares, turn } = board;
  const found = afterEnPassant(board);
  for (let victim = material.firsts[turn ^ 1]!; victim < material.kings[turn ^ 1]!; victim++) {
    for (let slot = material.firsts[turn]!; slot <= material.kings[turn]!; slot++) {
      if (attacks(board, slot, squares[victim]!)) addConversions(found, board, slot, squares[victim]!);
    }
  }
  return found;
}

export function afterEnPassant(board: Board): Board[] {
  const { material, turn, passed } = board;
  const found: Board[] = [];
  if (passed === NOWHERE) return found;
  for (let slot = material.firsts[turn]!; roleOf(material.pieces[slot]!) === ROLE.pawn; slot++) {
    if (attacks(board, slot, passed)) addIfLegal(found, converted(board, slot, passed, ROLE.pawn, passed ^ 8));
  }
  return found;
}

export function afterPushes(board: Board): Board[] {
  const { material, squares, turn } = board;
  const forward = forwardOf(turn);
  const found: Board[] = [];
  for (let slot = material.firsts[turn]!; roleOf(material.pieces[slot]!) === ROLE.pawn; slot++) {
    const to = squares[slot]! + forward;
    if (isOccupied(squares, to)) continue;
    if (isLastRank(to)) addConversions(found, board, slot, to);
    else addIfLegal(found, shifted(board, slot, to));
    if (isPawnHome(squares[slot]!, turn) && !isOccupied(squares, to + forward))
      addIfLegal(found, shifted(board, slot, to + forward));
  }
  return found;
}

/** Those that leave the clock running. */
export function afterQuietMoves(board: Board): Board[] {
  const { material, squares, turn } = board;
  const found: Board[] = [];
  for (let slot = material.firsts[turn]!; slot <= material.kings[turn]!; slot++) {
    const piece = material.pieces[slot]!;
    if (roleOf(piece) === ROLE.pawn) continue;
    for (const ray of raysOf(piece, squares[slot]!)) {
      for (let step = 0; step < ray.length && !isOccupied(squares, ray[step]!); step++) {
        addIfLegal(found, shifted(board, slot, ray[step]!));
      }
    }
  }
  return found;
}

export function countMoves(board: Board): number {
  return afterCaptures(board).length + afterPushes(board).length + afterQuietMoves(board).length;
}

export function isCheckmate(board: Board): boolean {
  return isInCheck(board, board.turn) && countMoves(board) === 0;
}

function addConversions(found: Board[], board: Board, slot: number, to: Square): void {
  const role = roleOf(board.material.pieces[slot]!);
  if (role !== ROLE.pawn || !isLastRank(to)) addIfLegal(found, converted(board, slot, to, role, to));
  else for (const promotion of PROMOTIONS) addIfLegal(found, converted(board, slot, to, promotion, to));
}

function addIfLegal(found: Board[], next: Board): void {
  if (!isInCheck(next, next.turn ^ 1)) found.push(next);
}
