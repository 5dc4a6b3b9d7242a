/** Mirror images and colour swaps of a position, which all have the same value and so can share a cache entry. */
import { Board } from "chessops/board";
import type { Chess } from "chessops/chess";
import type { Setup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Square } from "chessops/types";
import { opposite } from "chessops/util";
import { writeEpd } from "./fen.ts";
import { type Move, SQUARE_NAMES, twoSquareStep } from "./moves.ts";
import { hasChess960Rights, positionOf } from "./position.ts";

/** A symmetry of the board is a sum of these flags. A position with pawns allows only the first. */
export const MIRROR_FILES = 1;
export const MIRROR_RANKS = 2;
export const TRANSPOSE = 4;

export function transform(square: Square, symmetry: number): Square {
  const mirrored = square ^ (symmetry & MIRROR_FILES ? 7 : 0) ^ (symmetry & MIRROR_RANKS ? 56 : 0);
  return symmetry & TRANSPOSE ? (mirrored >> 3) | ((mirrored & 7) << 3) : mirrored;
}

/** The one position that stands for all the mirror images and colour swaps of another. */
export interface CanonicalPosition {
  /** Its FEN without clocks. White is to move. */
  readonly key: string;
  /** The position itself, with a halfmove clock of 0. */
  position(): Chess;
  /** The UCI that a move of the original has on this board. */
  uciOf(move: Move): string;
}

export function canonicalPosition(position: Chess): CanonicalPosition {
  const original = position.toSetup();
  const swap = original.turn === "black" ? MIRROR_RANKS : 0;
  const symmetries = original.castlingRights.nonEmpty() ? 1 : original.board.pawn.nonEmpty() ? 2 : 8;
  const images = Array.from({ length: symmetries }, (_, index) => {
    const symmetry = index ^ swap;
    const setup = withWhiteToMove(original, symmetry);
    return { symmetry, setup, key: writeEpd(setup) };
  });
  const { symmetry, setup, key } = images.reduce((least, image) => (image.key < least.key ? image : least));
  const name = (square: Square) => SQUARE_NAMES[transform(square, symmetry)];
  // A position of Chess960 whose rights are all standard shares its key with standard chess.
  const target = ({ from, to, castles }: Move) => (castles && !hasChess960Rights(setup) ? twoSquareStep(from, to) : to);
  return {
    key,
    position: () => positionOf(setup),
    uciOf: (move) => `${name(move.from)}${name(target(move))}${move.uci.slice(4)}`,
  };
}

export function transformBoard(original: Board, symmetry: number, swapsColors: boolean): Board {
  const board = Board.empty();
  for (const [square, { color, role }] of original) {
    board.set(transform(square, symmetry), { color: swapsColors ? opposite(color) : color, role });
  }
  return board;
}

/** How far a square is above the a1-h8 diagonal. It is negative below it. */
export const aboveDiagonal = (square: Square): number => (square >> 3) - (square & 7);

function withWhiteToMove(original: Setup, symmetry: number): Setup {
  const board = transformBoard(original.board, symmetry, original.turn === "black");
  let castlingRights = SquareSet.empty();
  for (const rook of original.castlingRights) castlingRights = castlingRights.with(transform(rook, symmetry));
  const epSquare = original.epSquare === undefined ? undefined : transform(original.epSquare, symmetry);
  return { ...original, board, turn: "white", castlingRights, epSquare, halfmoves: 0, fullmoves: 1 };
}
