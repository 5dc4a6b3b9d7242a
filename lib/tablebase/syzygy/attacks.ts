import type { Square } from "chessops/types";
import { type Side, stepTowards } from "../../chess/men.ts";
import type { Board } from "./board.ts";

export function isOccupied(squares: readonly Square[], square: Square): boolean {
  for (let slot = 0; slot < squares.length; slot++) if (squares[slot] === square) return true;
  return false;
}

export function attacks({ material, squares }: Board, slot: number, to: Square): boolean {
  const from = squares[slot]!;
  const step = stepTowards(material.pieces[slot]!, from, to);
  if (step === 0) return false;
  for (let square = from + step; square !== to; square += step) if (isOccupied(squares, square)) return false;
  return true;
}

export function isInCheck(board: Board, side: Side): boolean {
  const { firsts, kings } = board.material;
  const king = board.squares[kings[side]!]!;
  for (let slot = firsts[side ^ 1]!; slot <= kings[side ^ 1]!; slot++) if (attacks(board, slot, king)) return true;
  return false;
}
