import type { Square } from "chessops/types";
import { type Man, ROLE, recoloured, roleOf } from "../../chess/men.ts";
import { choose, KING_PAIRS, pawnPlacements, placePawns, placePieces, TRIPLES } from "./leaders.ts";

/** Pieces that are numbered together: the leaders, or like pieces. Each group is one digit of an index. */
interface Group {
  readonly start: number;
  readonly end: number;
  /** How many squares come before the first that it can stand on. */
  readonly skipped: number;
  readonly ways: number;
  weight: number;
}

/** Gives each position of one part of a file its index. These pass 2³², so no bit operator may touch them. */
export class Numbering {
  readonly size: number;
  readonly leaders: number;
  readonly hasPawns: boolean;
  /** For each of the file's pieces, its slot on a board: with the file's colours, and with them swapped. */
  readonly slots: readonly (readonly number[])[];
  private readonly groups: readonly Group[];
  private readonly placed: Int32Array;

  /** `digits` say which digit is the leaders' and, where both sides have pawns, which is the other pawns'. */
  constructor(pieces: readonly Man[], digits: readonly number[], pawnFile: number) {
    this.hasPawns = roleOf(pieces[0]!) === ROLE.pawn;
    this.groups = groupsOf(pieces, pawnFile);
    this.leaders = this.groups[0]!.end;
    this.slots = [slotsOf(pieces), slotsOf(pieces.map(recoloured))];
    this.placed = new Int32Array(pieces.length);
    const others = this.groups.slice(digits.length);
    let size = 1;
    for (let digit = 0; digit < this.groups.length; digit++) {
      const group = this.groups[digits.indexOf(digit)] ?? others.shift();
      if (!group) throw new RangeError("its pieces are in no valid order");
      group.weight = size;
      size *= group.ways;
    }
    this.size = size;
  }

  /** `swap` is 1 where the board's colours are the opposite of the file's. */
  indexOf(squares: readonly Square[], swap: number): number {
    const { placed, groups, leaders } = this;
    const slots = this.slots[swap]!;
    for (let at = 0; at < placed.length; at++) placed[at] = squares[slots[at]!]! ^ (swap * 56);
    let index = (this.hasPawns ? placePawns(placed, leaders) : placePieces(placed, leaders)) * groups[0]!.weight;
    for (let group = 1; group < groups.length; group++) {
      const { start, end, skipped, weight } = groups[group]!;
      for (let at = start; at < end; at++) {
        const square = placed[at]!;
        let free = square - skipped;
        let nth = 1;
        for (let other = 0; other < start; other++) free -= Number(placed[other]! < square);
        for (let other = start; other < end; other++) nth += Number(placed[other]! < square);
        index += choose(free, nth) * weight;
      }
    }
    return index;
  }
}

function groupsOf(pieces: readonly Man[], pawnFile: number): Group[] {
  const groups: Group[] = [];
  for (let start = 0; start < pieces.length; start = groups.at(-1)!.end) {
    const isPawn = roleOf(pieces[start]!) === ROLE.pawn;
    let end = start + 1;
    while (pieces[end] === pieces[start]) end++;
    let ways: number;
    if (start > 0) ways = choose((isPawn ? 48 : 64) - start, end - start);
    else if (isPawn) ways = pawnPlacements(end, pawnFile);
    else {
      const singles = pieces.filter((piece) => pieces.indexOf(piece) === pieces.lastIndexOf(piece));
      [end, ways] = singles.length > 2 ? [3, TRIPLES] : [2, KING_PAIRS];
    }
    groups.push({ start, end, skipped: isPawn ? 8 : 0, ways, weight: 0 });
  }
  return groups;
}

function slotsOf(pieces: readonly Man[]): number[] {
  return pieces.map(
    (piece, at) => pieces.filter((other, its) => other < piece || (other === piece && its < at)).length,
  );
}
