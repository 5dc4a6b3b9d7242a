import { canonical, type Ending } from "../../chess/ending.ts";
import { ROLE, roleOf, type Side, sideOf } from "../../chess/men.ts";
import { once } from "../../once.ts";
import { KingPairs } from "./king-pairs.ts";
import {
  BLACK_KING,
  endingOfMaterial,
  type Material,
  manIn,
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

/**
 * Where a position lies in its table. A table holds one ending for one side to move, seen as if that side were White.
 *
 * Entries are ordered by the men of the side to move, the other side's pawns, the two kings and the other side's
 * pieces. A move shifts only what comes last in the table that it leads to, so a position's children lie together.
 */
export class Layout {
  /** The canonical ending, whose file has this table. */
  readonly ending: Ending;
  readonly fileName: string;
  /** 0 where the ending's first army is to move, and else 1. */
  readonly table: number;
  readonly size: number;
  readonly kingStride: number;
  private readonly kings: KingPairs;
  private readonly groups: Group[] = [];

  constructor(
    material: Material,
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
        size *= choose(role === ROLE.pawn ? 48 : 64, slots.length);
      }
    };
    place(turn ^ 1, PIECES);
    this.kingStride = size;
    size *= this.kings.count;
    place(turn ^ 1, [ROLE.pawn]);
    place(turn, [...PIECES, ROLE.pawn]);
    this.size = size;
  }

  /** For a legal position. */
  indexOf(placement: Placement): number {
    const pair = this.kingPair(squareIn(placement, WHITE_KING), squareIn(placement, BLACK_KING));
    return (pair >> 3) * this.kingStride + this.indexOfMen(placement, pair & 7);
  }

  /** The pair's number times 8, plus the symmetry that leads to the stored twin. */
  kingPair(whiteKing: number, blackKing: number): number {
    return this.kings.of(whiteKing, blackKing, this.turn);
  }

  /** The part of an index that the kings do not give. */
  indexOfMen(placement: Placement, symmetry: number): number {
    const twin = transformAll(placement, symmetry);
    let index = 0;
    for (let at = 0; at < this.groups.length; at++) {
      const { slots, first, stride } = this.groups[at]!;
      index += stride * (slots.length === 1 ? squareIn(twin, slots[0]!) - first : rankOf(twin, slots, first));
    }
    return index;
  }
}

/** From the entries that lie next to each other to those that lie furthest apart. */
const PIECES = [ROLE.queen, ROLE.rook, ROLE.bishop, ROLE.knight];

function choose(squares: number, men: number): number {
  return men === 0 ? 1 : (choose(squares - 1, men - 1) * squares) / men;
}

/** The number of a choice of squares, whatever their order. */
function rankOf(placement: Placement, slots: readonly number[], first: number): number {
  let rank = 0;
  for (const slot of slots) {
    const square = squareIn(placement, slot);
    let place = 0;
    for (const other of slots) if (squareIn(placement, other) <= square) place++;
    rank += choose(square - first, place);
  }
  return rank;
}

const layouts = new Map<number, Layout>();

export function layoutOf(material: Material, turn: Side): Layout {
  const key = material * 2 + turn;
  return layouts.get(key) ?? (layouts.set(key, new Layout(material, turn)).get(key) as Layout);
}
