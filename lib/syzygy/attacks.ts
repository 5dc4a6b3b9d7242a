import type { Square } from "chessops/types";
import type { Board } from "./board.ts";
import { BLACK, Code, type Piece, type Side } from "./material.ts";

type Step = readonly [files: number, ranks: number];

const turned = ([files, ranks]: Step): Step[] => [
  [files, ranks],
  [-ranks, files],
  [-files, -ranks],
  [ranks, -files],
];
const STRAIGHT = turned([1, 0]);
const DIAGONAL = turned([1, 1]);
const AROUND = [...STRAIGHT, ...DIAGONAL];
const STEPS_BY_ROLE = [[], DIAGONAL, [...turned([1, 2]), ...turned([2, 1])], DIAGONAL, STRAIGHT, AROUND, AROUND];

/** By `from * 64 + to`: a bit for each piece that attacks so on an empty board, and the step that leads there. */
const ATTACKERS = new Uint16Array(64 * 64);
const STEP_TOWARDS = new Int8Array(64 * 64);

const rays: (Square[][] | undefined)[] = new Array(16 * 64).fill(undefined);

/** The squares that a piece attacks on an empty board, by direction and nearest first. */
export function raysOf(piece: Piece, from: Square): readonly (readonly Square[])[] {
  return rays[piece * 64 + from] ?? trace(piece, from);
}

/** Done when first needed, as all pieces on all squares would slow a cold start. */
function trace(piece: Piece, from: Square): Square[][] {
  const role = piece % BLACK;
  const reach = role >= Code.bishop && role <= Code.queen ? 7 : 1;
  const found: Square[][] = [];
  for (const [files, ranks] of STEPS_BY_ROLE[role]!) {
    if (role === Code.pawn && ranks !== (piece < BLACK ? 1 : -1)) continue;
    const ray: Square[] = [];
    for (let file = (from & 7) + files, rank = (from >> 3) + ranks; ray.length < reach; file += files, rank += ranks) {
      if ((file | rank) & ~7) break;
      const to = rank * 8 + file;
      ray.push(to);
      ATTACKERS[from * 64 + to]! |= 1 << piece;
      STEP_TOWARDS[from * 64 + to] = ranks * 8 + files;
    }
    if (ray.length > 0) found.push(ray);
  }
  rays[piece * 64 + from] = found;
  return found;
}

export function isOccupied(squares: readonly Square[], square: Square): boolean {
  for (let slot = 0; slot < squares.length; slot++) if (squares[slot] === square) return true;
  return false;
}

export function attacks({ material, squares }: Board, slot: number, to: Square): boolean {
  const piece = material.pieces[slot]!;
  const from = squares[slot]!;
  raysOf(piece, from);
  if ((ATTACKERS[from * 64 + to]! & (1 << piece)) === 0) return false;
  const step = STEP_TOWARDS[from * 64 + to]!;
  for (let square = from + step; square !== to; square += step) if (isOccupied(squares, square)) return false;
  return true;
}

export function isInCheck(board: Board, side: Side): boolean {
  const { firsts, kings } = board.material;
  const king = board.squares[kings[side]!]!;
  for (let slot = firsts[side ^ 1]!; slot <= kings[side ^ 1]!; slot++) if (attacks(board, slot, king)) return true;
  return false;
}
