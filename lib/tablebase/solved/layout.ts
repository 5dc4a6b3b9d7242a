// Gives each position its index in a solved table. docs/solved-tables.md lists the digits of an index.
//
// A table holds one ending for one side to move, seen as if that side were White. Its entries are ordered by the men of
// the side to move, then the other side's pawns, the two kings and the other side's pieces. A move changes only the last
// digits in the table that it leads to, so the positions after all of a position's moves lie in few blocks.

import { canonical, type Ending } from "../../chess/ending.ts";
import { ROLE, roleOf, type Side, sideOf, stepTowards, WHITE } from "../../chess/men.ts";
import { aboveDiagonal, MIRROR_FILES, MIRROR_RANKS, TRANSPOSE, transform } from "../../chess/symmetry.ts";
import { once } from "../../once.ts";
import {
  BLACK_KING,
  endingOfMaterial,
  manIn,
  type PackedMaterial,
  type Placement,
  slotsOf,
  squareIn,
  transformAll,
  WHITE_KING,
} from "./placement.ts";

export const EXTENSION = "lucena";

export const fileNameOf = (ending: Ending): string => `${ending}.${EXTENSION}`;

const kingsWithPawns = once(() => new KingPairs(true));
const kingsWithoutPawns = once(() => new KingPairs(false));

/** Like men, which can change places and so share one entry. */
interface Group {
  readonly slots: readonly number[];
  /** The first square that they can stand on. */
  readonly first: number;
  readonly stride: number;
}

export class Layout {
  /** The canonical ending, whose file has this table. */
  readonly ending: Ending;
  readonly fileName: string;
  /** Which of the file's tables this is: 0 where the ending's first army is to move, and otherwise 1. */
  readonly table: number;
  readonly size: number;
  readonly kingStride: number;
  /** The length of a run of entries that differ only in the kings and in the pieces of the side that has just moved. */
  readonly runLength: number;
  private readonly kings: KingPairs;
  private readonly groups: Group[] = [];

  constructor(
    material: PackedMaterial,
    private readonly turn: Side,
  ) {
    const seen = endingOfMaterial(material, turn);
    this.ending = canonical(seen);
    this.fileName = fileNameOf(this.ending);
    this.table = this.ending === seen ? 0 : 1;
    this.kings = seen.includes("P") ? kingsWithPawns() : kingsWithoutPawns();

    let size = 1;
    const place = (side: Side, roles: readonly number[]) => {
      for (const role of roles) {
        const slots = slotsOf(material).filter(
          (slot) => sideOf(manIn(material, slot)) === side && roleOf(manIn(material, slot)) === role,
        );
        if (slots.length > 0) this.groups.push({ slots, first: role === ROLE.pawn ? 8 : 0, stride: size });
        size *= binomial(role === ROLE.pawn ? 48 : 64, slots.length);
      }
    };
    place(turn ^ 1, PIECES);
    this.kingStride = size;
    size *= this.kings.count;
    this.runLength = size;
    place(turn ^ 1, [ROLE.pawn]);
    place(turn, [...PIECES, ROLE.pawn]);
    this.size = size;
  }

  /** The position must be legal. */
  indexOf(placement: Placement): number {
    const pair = this.kingPair(squareIn(placement, WHITE_KING), squareIn(placement, BLACK_KING));
    return (pair >> 3) * this.kingStride + this.indexOfMen(placement, pair & 7);
  }

  /** The pair's number times 8, plus the symmetry that turns the position into the stored one. */
  kingPair(whiteKing: number, blackKing: number): number {
    return this.kings.of(whiteKing, blackKing, this.turn);
  }

  /** The part of an index that the kings do not give. */
  indexOfMen(placement: Placement, symmetry: number): number {
    const mirrored = transformAll(placement, symmetry);
    let index = 0;
    for (let at = 0; at < this.groups.length; at++) {
      const { slots, first, stride } = this.groups[at]!;
      index += stride * (slots.length === 1 ? squareIn(mirrored, slots[0]!) - first : rankOf(mirrored, slots, first));
    }
    return index;
  }
}

/** The order of the pieces' digits in an index, from the least significant to the most. */
const PIECES = [ROLE.queen, ROLE.rook, ROLE.bishop, ROLE.knight];

/** The ways to choose squares for up to three like men. */
function binomial(squares: number, men: number): number {
  if (men < 2) return men === 0 ? 1 : squares;
  const pairs = (squares * (squares - 1)) >> 1;
  return men === 2 ? pairs : ((pairs * (squares - 2)) / 3) | 0;
}

/** The number of a choice of squares, whatever their order. */
function rankOf(placement: Placement, slots: readonly number[], first: number): number {
  let rank = 0;
  for (const slot of slots) {
    const square = squareIn(placement, slot);
    let place = 0;
    for (const other of slots) if (squareIn(placement, other) <= square) place++;
    rank += binomial(square - first, place);
  }
  return rank;
}

const layouts = new Map<number, Layout>();

export function layoutOf(material: PackedMaterial, turn: Side): Layout {
  const key = material * 2 + turn;
  return layouts.get(key) ?? (layouts.set(key, new Layout(material, turn)).get(key) as Layout);
}

/** Numbers the placements of the two kings. Symmetry leaves 1,806 of them with pawns, and 462 without. */
class KingPairs {
  readonly count: number;
  /** The number of each stored pair lies at `mover * 64 + other`. */
  private readonly numbers = new Int16Array(64 * 64);
  /** The results of `of`, worked out when first needed, as all of them would slow a cold start. */
  private readonly known = new Int16Array(2 * 64 * 64).fill(-1);

  constructor(private readonly hasPawns: boolean) {
    let count = 0;
    for (let king = 0; king < 64; king++) {
      if (this.symmetryOf(king, king) !== 0) continue;
      const onAxis = !hasPawns && aboveDiagonal(king) === 0;
      for (let other = 0; other < 64; other++) {
        const isLegal = other !== king && stepTowards(ROLE.king, king, other) === 0;
        if (isLegal && !(onAxis && aboveDiagonal(other) > 0)) this.numbers[king * 64 + other] = count++;
      }
    }
    this.count = count;
  }

  /** The pair's number times 8, plus the symmetry that turns the position into the stored one, in which White is to move. */
  of(whiteKing: number, blackKing: number, turn: Side): number {
    const at = (turn * 64 + whiteKing) * 64 + blackKing;
    if (this.known[at]! < 0) this.known[at] = this.compute(whiteKing, blackKing, turn);
    return this.known[at]!;
  }

  private compute(whiteKing: number, blackKing: number, turn: Side): number {
    const [mover, other] = turn === WHITE ? [whiteKing, blackKing] : [blackKing ^ 56, whiteKing ^ 56];
    const symmetry = this.symmetryOf(mover, other);
    const number = this.numbers[transform(mover, symmetry) * 64 + transform(other, symmetry)]!;
    return number * 8 + (turn === WHITE ? symmetry : symmetry ^ MIRROR_RANKS);
  }

  /** The symmetry that puts the mover's king on files a to d or, without pawns, into the triangle a1, d1, d4. */
  private symmetryOf(king: number, other: number): number {
    const acrossFiles = king & 4 ? MIRROR_FILES : 0;
    if (this.hasPawns) return acrossFiles;
    const mirror = acrossFiles | (king & 32 ? MIRROR_RANKS : 0);
    const above = aboveDiagonal(transform(king, mirror)) || aboveDiagonal(transform(other, mirror));
    return above > 0 ? mirror | TRANSPOSE : mirror;
  }
}
