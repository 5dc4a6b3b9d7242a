/** Measures the board as endgame books do: in king steps, and in ranks as counted from a pawn's own side. */
import type { Board } from "chessops/board";
import { SquareSet } from "chessops/squareSet";
import type { Color, Role, Square } from "chessops/types";
import { opposite, squareFile } from "chessops/util";
import { endingOf } from "../../chess/ending.ts";
import { filesApart, kingSteps, relativeRank } from "../placement.ts";

export const kingOf = (board: Board, color: Color): Square => board.kingOf(color) as Square;

/** The square of a man that the ending is known to have. */
export const squareOf = (board: Board, color: Color, role: Role): Square => board.pieces(color, role).first() as Square;

export const squaresWhere = (test: (square: Square) => boolean): Square[] => [...SquareSet.full()].filter(test);

export const isLight = (square: Square): boolean => SquareSet.lightSquares().has(square);

/** The corner that a square is in or next to. */
export function cornerNear(square: Square): Square | undefined {
  return [...SquareSet.corners()].find((corner) => kingSteps(corner, square) <= 1);
}

export const isPawnEnding = (board: Board): boolean => board.occupied.equals(board.king.union(board.pawn));

export class Pawn {
  constructor(
    readonly square: Square,
    readonly color: Color,
  ) {}

  /** The pawn's rank as its owner counts it, from 2 to 7. */
  get rank(): number {
    return this.rankOf(this.square);
  }

  get queeningSquare(): Square {
    return squareFile(this.square) + (this.color === "white" ? 56 : 0);
  }

  /** The double step counts as one move. */
  get movesToQueen(): number {
    return 8 - Math.max(this.rank, 3);
  }

  get kind(): "rook" | "knight" | "bishop" | "centre" {
    const file = squareFile(this.square);
    return (["rook", "knight", "bishop"] as const)[Math.min(file, 7 - file)] ?? "centre";
  }

  /** Any square's rank as the pawn's owner counts it, from 1 to 8. */
  rankOf(square: Square): number {
    return relativeRank(this.color, square) + 1;
  }

  /** The square on the pawn's file and on a rank as its owner counts it. */
  onRank(rank: number): Square {
    return squareFile(this.square) + 8 * (this.color === "white" ? rank - 1 : 8 - rank);
  }

  /** Whether a square is ahead of the pawn, on its file or up to `files` beside it. */
  hasAhead(square: Square, files = 0): boolean {
    return filesApart(square, this.square) <= files && this.rankOf(square) > this.rank;
  }

  /** The rule of the square: whether a king is near enough to stop the pawn, given who is to move. */
  isCaughtBy(king: Square, turn: Color): boolean {
    return kingSteps(king, this.queeningSquare) <= this.movesToQueen + Number(turn !== this.color);
  }
}

/** The most advanced pawn comes first. */
export function passedPawns(board: Board, color: Color): Pawn[] {
  const enemies = [...board.pieces(opposite(color), "pawn")];
  return [...board.pieces(color, "pawn")]
    .map((square) => new Pawn(square, color))
    .filter((pawn) => !enemies.some((enemy) => pawn.hasAhead(enemy, 1)))
    .sort((a, b) => b.rank - a.rank);
}

/** The men of an ending with one pawn. `king` is that of the side with the pawn. */
export interface PawnAndKings {
  readonly pawn: Pawn;
  readonly king: Square;
  readonly enemyKing: Square;
}

/** Finds the men, if the board has this ending. The army of `owner`, who has the pawn, is named first. */
export function menOf(board: Board, owner: Color, ending: string): PawnAndKings | undefined {
  if (board.occupied.size() !== ending.length - 1 || endingOf(board, owner) !== ending) return undefined;
  const pawn = new Pawn(squareOf(board, owner, "pawn"), owner);
  return { pawn, king: kingOf(board, owner), enemyKing: kingOf(board, opposite(owner)) };
}

/** Finds the men of rook and pawn against rook. */
export function rookEnding(
  board: Board,
  owner: Color,
): (PawnAndKings & { rook: Square; enemyRook: Square }) | undefined {
  const men = menOf(board, owner, "KRPvKR");
  return men && { ...men, rook: squareOf(board, owner, "rook"), enemyRook: squareOf(board, opposite(owner), "rook") };
}
