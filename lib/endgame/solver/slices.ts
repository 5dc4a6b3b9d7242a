import {
  Code,
  FLIP_FILES,
  FLIP_RANKS,
  type Material,
  type Placement,
  pieceIn,
  roleOf,
  Slot,
  sideOf,
  squareIn,
  WHITE,
} from "../placement.ts";

/**
 * All positions with the pawns on given squares. Only a capture or a pawn move leaves a slice, so each is
 * solved by itself, once those with pawns further advanced are done.
 */
export interface Slice {
  /** The placements of slots A and B. */
  readonly pieces: readonly Placement[];
  readonly whiteKings: readonly number[];
}

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const PAWN_SQUARES = SQUARES.slice(8, 56);

/** Gives the mirror image that is solved: the pawn on files a to d or, with no pawn, White's king inside a1 to d4. */
export function mirrorer(material: Material): (placement: Placement) => Placement {
  const pawns = roleOf(pieceIn(material, Slot.a)) === Code.pawn;
  const anchor = pawns ? Slot.a : Slot.whiteKing;
  const occupiedSlots = pieceIn(material, Slot.b) === 0 ? 0o77007777 : 0o77777777;
  const flips = Int32Array.from(
    SQUARES,
    (square) => (((square & 7) > 3 ? FLIP_FILES : 0) | (!pawns && square > 31 ? FLIP_RANKS : 0)) & occupiedSlots,
  );
  return (placement) => placement ^ flips[squareIn(placement, anchor)]!;
}

export function slicesOf(material: Material): Slice[] {
  const [pieceA, pieceB] = [pieceIn(material, Slot.a), pieceIn(material, Slot.b)];
  const place = (a: number, squaresOfB: number[]) =>
    pieceB === 0 ? [a << Slot.a] : squaresOfB.map((b) => (a << Slot.a) | (b << Slot.b));
  const queenside = (square: number) => (square & 7) < 4;
  const advancedFirst = (side: number) => (side === WHITE ? PAWN_SQUARES.toReversed() : PAWN_SQUARES);

  if (roleOf(pieceA) !== Code.pawn) {
    return [{ pieces: SQUARES.flatMap((a) => place(a, SQUARES)), whiteKings: SQUARES.slice(0, 32).filter(queenside) }];
  }
  const choicesOfB = roleOf(pieceB) === Code.pawn ? advancedFirst(sideOf(pieceB)).map((b) => [b]) : [SQUARES];
  return advancedFirst(WHITE)
    .filter(queenside)
    .flatMap((a) => choicesOfB.map((squaresOfB) => ({ pieces: place(a, squaresOfB), whiteKings: SQUARES })));
}
