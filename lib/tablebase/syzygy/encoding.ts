// Gives each position its index in a Syzygy table.
//
// The file's header puts the men in an order. The first few are the leading group: the lead pawns or, without pawns,
// the two kings or three unique pieces. The board is mirrored so that this group stands in a small part of it, and each
// way for it to stand there has a number. The other men form groups of like men. Each such group is numbered by its
// choice among the squares that earlier groups leave free. These numbers are the digits of the index.

import type { Square } from "chessops/types";
import { type Man, ROLE, recoloured, roleOf } from "../../chess/men.ts";
import { aboveDiagonal } from "../../chess/symmetry.ts";

/** Men that are numbered together. They are those from `start` up to `end`, in the file's order. */
interface Group {
  readonly start: number;
  readonly end: number;
  /** The lowest square that they can stand on. */
  readonly firstSquare: number;
  readonly placements: number;
  /** What their number is multiplied by in the index. */
  factor: number;
}

/** The encoding of one subtable. An index can pass 2³², so no bit operator may touch it. */
export class Encoding {
  readonly size: number;
  private readonly leadCount: number;
  private readonly hasPawns: boolean;
  /** The slot on a board of each of the file's men: first with the file's colours, and then with them swapped. */
  private readonly slots: readonly (readonly number[])[];
  private readonly groups: readonly Group[];
  private readonly mirrored: Int32Array;

  /** `order` says which digit is the leading group's and, where both sides have pawns, which is the other pawns'. */
  constructor(men: readonly Man[], order: readonly number[], pawnFile: number) {
    this.hasPawns = roleOf(men[0]!) === ROLE.pawn;
    this.groups = groupsOf(men, pawnFile);
    this.leadCount = this.groups[0]!.end;
    this.slots = [slotsOf(men), slotsOf(men.map(recoloured))];
    this.mirrored = new Int32Array(men.length);
    const others = this.groups.slice(order.length);
    let size = 1;
    for (let digit = 0; digit < this.groups.length; digit++) {
      const group = this.groups[order.indexOf(digit)] ?? others.shift();
      if (!group) throw new RangeError("its pieces are in no valid order");
      group.factor = size;
      size *= group.placements;
    }
    this.size = size;
  }

  /** The file, from 0 for a or h to 3, of the lead pawn that is nearest to an edge. It is 0 without pawns. */
  pawnFileOf(squares: readonly Square[], swap: number): number {
    if (!this.hasPawns) return 0;
    let file = 3;
    for (let at = 0; at < this.leadCount; at++) file = Math.min(file, edgeDistance(squares[this.slots[swap]![at]!]!));
    return file;
  }

  /** `swap` is 1 where the board's colours are the opposite of the file's, and otherwise 0. */
  indexOf(squares: readonly Square[], swap: number): number {
    const { mirrored, groups, leadCount } = this;
    const slots = this.slots[swap]!;
    for (let at = 0; at < mirrored.length; at++) mirrored[at] = squares[slots[at]!]! ^ (swap * 56);
    const lead = this.hasPawns ? encodeLeadPawns(mirrored, leadCount) : encodeLeadPieces(mirrored, leadCount);
    let index = lead * groups[0]!.factor;
    for (let group = 1; group < groups.length; group++) {
      const { start, end, firstSquare, factor } = groups[group]!;
      for (let at = start; at < end; at++) {
        const square = mirrored[at]!;
        let freeBelow = square - firstSquare;
        let nth = 1;
        for (let other = 0; other < start; other++) freeBelow -= Number(mirrored[other]! < square);
        for (let other = start; other < end; other++) nth += Number(mirrored[other]! < square);
        index += binomial(freeBelow, nth) * factor;
      }
    }
    return index;
  }
}

function groupsOf(men: readonly Man[], pawnFile: number): Group[] {
  const groups: Group[] = [];
  for (let start = 0; start < men.length; start = groups.at(-1)!.end) {
    const isPawn = roleOf(men[start]!) === ROLE.pawn;
    let end = start + 1;
    while (men[end] === men[start]) end++;
    let placements: number;
    if (start > 0) placements = binomial((isPawn ? 48 : 64) - start, end - start);
    else if (isPawn) placements = leadPawnPlacements(end, pawnFile);
    else {
      const unique = men.filter((man) => men.indexOf(man) === men.lastIndexOf(man));
      [end, placements] = unique.length > 2 ? [3, TRIPLES] : [2, KING_PAIRS];
    }
    groups.push({ start, end, firstSquare: isPawn ? 8 : 0, placements, factor: 0 });
  }
  return groups;
}

/** A board keeps its men in ascending order, so a man's slot is the number of men that sort before it. */
function slotsOf(men: readonly Man[]): number[] {
  return men.map((man, at) => men.filter((other, its) => other < man || (other === man && its < at)).length);
}

const BINOMIALS = new Int32Array(6 * 64).fill(1, 0, 64);
for (let at = 64; at < BINOMIALS.length; at++) if (at % 64) BINOMIALS[at] = BINOMIALS[at - 1]! + BINOMIALS[at - 65]!;

/** The number of ways to choose k things out of n, for k up to 5 and n up to 63. */
const binomial = (n: number, k: number): number => BINOMIALS[k * 64 + n]!;

const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const indexesIn = (list: readonly Square[]): Int8Array => Int8Array.from(SQUARES, (square) => list.indexOf(square));

/** The triangle a1, d1, d4. Its squares are b1, c1, d1, c2, d2 and d3, and then those of the diagonal. */
const TRIANGLE = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const TRIANGLE_INDEX = indexesIn(TRIANGLE);
const BELOW_DIAGONAL_INDEX = indexesIn(SQUARES.filter((square) => aboveDiagonal(square) < 0));

const KING_PAIRS = 462;
const TRIPLES = 31_332;

/** The number of each pair of kings, at `first * 64 + second`. The pairs with both on the diagonal come last. */
const KING_PAIR_INDEX = new Int16Array(28 * 64);
let pairs = 0;
for (const onDiagonal of [false, true]) {
  for (const first of TRIANGLE) {
    for (const second of SQUARES) {
      const touch = Math.abs((first & 7) - (second & 7)) < 2 && Math.abs((first >> 3) - (second >> 3)) < 2;
      if (touch || (aboveDiagonal(first) === 0 && aboveDiagonal(second) > 0)) continue;
      if (onDiagonal === (aboveDiagonal(first) === 0 && aboveDiagonal(second) === 0))
        KING_PAIR_INDEX[first * 64 + second] = pairs++;
    }
  }
}

/** Mirrors all `squares` so that the first is in the triangle, and numbers the two or three leading pieces. */
function encodeLeadPieces(squares: Int32Array, count: number): number {
  const mirror = (squares[0]! & 4 ? 7 : 0) | (squares[0]! & 32 ? 56 : 0);
  // The first leading piece that is off the diagonal must end up below it.
  let above = 0;
  for (let at = 0; at < count && above === 0; at++) above = aboveDiagonal(squares[at]! ^ mirror);
  for (let at = 0; at < squares.length; at++) {
    const square = squares[at]! ^ mirror;
    squares[at] = above > 0 ? (square >> 3) | ((square & 7) << 3) : square;
  }
  if (count === 2) return KING_PAIR_INDEX[squares[0]! * 64 + squares[1]!]!;
  return encodeTriple(squares[0]!, squares[1]!, squares[2]!);
}

/** The numbers come in four ranges: the first, the second, the third or no piece is the first off the diagonal. */
function encodeTriple(first: Square, second: Square, third: Square): number {
  const belowSecond = Number(first < second);
  const belowThird = Number(first < third) + Number(second < third);
  if (aboveDiagonal(first)) return (TRIANGLE_INDEX[first]! * 63 + second - belowSecond) * 62 + third - belowThird;
  if (aboveDiagonal(second))
    return (6 * 63 + (first >> 3) * 28 + BELOW_DIAGONAL_INDEX[second]!) * 62 + third - belowThird;
  const start = (6 * 63 + 4 * 28) * 62;
  const both = (first >> 3) * 7 + (second >> 3) - belowSecond;
  if (aboveDiagonal(third)) return start + both * 28 + BELOW_DIAGONAL_INDEX[third]!;
  return start + 4 * 7 * 28 + both * 6 + (third >> 3) - belowThird;
}

const edgeDistance = (square: Square): number => Math.min(square & 7, 7 - (square & 7));

/** The pawn twist counts down from 47 over a2, h2, a3, h3 and so on inwards. The pawn with the highest comes first. */
const PAWN_TWIST = Int8Array.from(
  SQUARES,
  (square) => 47 - 12 * edgeDistance(square) - 2 * ((square >> 3) - 1) - (square & 4 ? 1 : 0),
);

/** Counts the ways for the lead pawns to stand with the first of them on this file and below this rank. */
function leadPawnPlacements(count: number, file: number, rank = 7): number {
  let placements = 0;
  for (let square = 8 + file; square < rank * 8; square += 8) placements += binomial(PAWN_TWIST[square]!, count - 1);
  return placements;
}

/** Mirrors all `squares` so that the first lead pawn is on files a to d, and numbers the lead pawns. */
function encodeLeadPawns(squares: Int32Array, count: number): number {
  let first = squares[0]!;
  for (let at = 1; at < count; at++) if (PAWN_TWIST[squares[at]!]! > PAWN_TWIST[first]!) first = squares[at]!;
  if (first & 4) {
    first ^= 7;
    for (let at = 0; at < squares.length; at++) squares[at]! ^= 7;
  }
  let index = leadPawnPlacements(count, first & 7, first >> 3);
  for (let at = 0; at < count; at++) {
    if (squares[at] === first) continue;
    const twist = PAWN_TWIST[squares[at]!]!;
    let nth = 1;
    for (let other = 0; other < count; other++) if (PAWN_TWIST[squares[other]!]! < twist) nth++;
    index += binomial(twist, nth);
  }
  return index;
}
