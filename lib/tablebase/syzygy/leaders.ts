import type { Square } from "chessops/types";
import { aboveDiagonal } from "../../chess/symmetry.ts";

// The first pieces of a table are its leaders. The board is turned so that they stand in a small part of it, and each
// way for them to stand there has a number.

const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const CHOICES = new Int32Array(6 * 64).fill(1, 0, 64);
for (let at = 64; at < CHOICES.length; at++) if (at % 64) CHOICES[at] = CHOICES[at - 1]! + CHOICES[at - 65]!;

/** The ways to choose up to 5 things of up to 63. */
export const choose = (things: number, chosen: number): number => CHOICES[chosen * 64 + things]!;

function numbered(squares: readonly Square[]): Int8Array {
  return Int8Array.from(SQUARES, (square) => squares.indexOf(square));
}

/** b1, c1, d1, c2, d2 and d3, and then a1, b2, c3 and d4. */
const TRIANGLE = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const IN_TRIANGLE = numbered(TRIANGLE);
const BELOW_DIAGONAL = numbered(SQUARES.filter((square) => aboveDiagonal(square) < 0));

export const KING_PAIRS = 462;
export const TRIPLES = 31_332;

/** By `first * 64 + second`. The pairs with both kings on the diagonal come last. */
const KING_PAIR = new Int16Array(28 * 64);
let pairs = 0;
for (const onDiagonal of [false, true]) {
  for (const first of TRIANGLE) {
    for (const second of SQUARES) {
      const touch = Math.abs((first & 7) - (second & 7)) < 2 && Math.abs((first >> 3) - (second >> 3)) < 2;
      if (touch || (aboveDiagonal(first) === 0 && aboveDiagonal(second) > 0)) continue;
      if (onDiagonal === (aboveDiagonal(first) === 0 && aboveDiagonal(second) === 0))
        KING_PAIR[first * 64 + second] = pairs++;
    }
  }
}

/** Turns all `squares`, and numbers the two kings or the three unlike pieces that lead a table without pawns. */
export function placePieces(squares: Int32Array, leaders: number): number {
  const mirror = (squares[0]! & 4 ? 7 : 0) | (squares[0]! & 32 ? 56 : 0);
  let lean = 0;
  for (let at = 0; at < leaders && lean === 0; at++) lean = aboveDiagonal(squares[at]! ^ mirror);
  for (let at = 0; at < squares.length; at++) {
    const square = squares[at]! ^ mirror;
    squares[at] = lean > 0 ? (square >> 3) | ((square & 7) << 3) : square;
  }
  return leaders === 2 ? KING_PAIR[squares[0]! * 64 + squares[1]!]! : tripleOf(squares[0]!, squares[1]!, squares[2]!);
}

/** In four runs, by how many of the three stand on the diagonal before one leaves it. */
function tripleOf(first: Square, second: Square, third: Square): number {
  const beforeSecond = Number(first < second);
  const beforeThird = Number(first < third) + Number(second < third);
  if (aboveDiagonal(first)) return (IN_TRIANGLE[first]! * 63 + second - beforeSecond) * 62 + third - beforeThird;
  if (aboveDiagonal(second)) return (6 * 63 + (first >> 3) * 28 + BELOW_DIAGONAL[second]!) * 62 + third - beforeThird;
  const start = (6 * 63 + 4 * 28) * 62;
  const both = (first >> 3) * 7 + (second >> 3) - beforeSecond;
  if (aboveDiagonal(third)) return start + both * 28 + BELOW_DIAGONAL[third]!;
  return start + 4 * 7 * 28 + both * 6 + (third >> 3) - beforeThird;
}

export const edgeDistance = (square: Square): number => Math.min(square & 7, 7 - (square & 7));

/** From 47 down for a2, h2, a3, h3 and so on inwards. The pawn with the highest is the first leader. */
const SENIORITY = Int8Array.from(
  SQUARES,
  (square) => 47 - 12 * edgeDistance(square) - 2 * ((square >> 3) - 1) - (square & 4 ? 1 : 0),
);

/** The ways for the leading pawns to stand with the first on this file, below this rank. */
export function pawnPlacements(leaders: number, file: number, rank = 7): number {
  let ways = 0;
  for (let square = 8 + file; square < rank * 8; square += 8) ways += choose(SENIORITY[square]!, leaders - 1);
  return ways;
}

/** Mirrors all `squares`, and numbers the leading pawns among those with the first on the same file. */
export function placePawns(squares: Int32Array, leaders: number): number {
  let first = squares[0]!;
  for (let at = 1; at < leaders; at++) if (SENIORITY[squares[at]!]! > SENIORITY[first]!) first = squares[at]!;
  if (first & 4) {
    first ^= 7;
    for (let at = 0; at < squares.length; at++) squares[at]! ^= 7;
  }
  let index = pawnPlacements(leaders, first & 7, first >> 3);
  for (let at = 0; at < leaders; at++) {
    if (squares[at] === first) continue;
    const seniority = SENIORITY[squares[at]!]!;
    let nth = 1;
    for (let other = 0; other < leaders; other++) if (SENIORITY[squares[other]!]! < seniority) nth++;
    index += choose(seniority, nth);
  }
  return index;
}
