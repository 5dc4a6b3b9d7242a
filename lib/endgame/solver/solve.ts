import { type Lookup, MOST_MOVES, zeroingMoves } from "../moves.ts";
import { BLACK_TO_MOVE, type Material, type Placement, Slot } from "../placement.ts";
import { bestValue, DRAW, isWin, matePlies, NO_VALUE, packValue, type Value } from "../value.ts";
import { Queue } from "./queue.ts";
import { ROWS, surveyRow } from "./rows.ts";
import { mirrorer, type Slice, slicesOf } from "./slices.ts";
import { knownAt, LOST, NOT_WON, Sweep } from "./sweep.ts";

/** Solves one ending, given the smaller ones. The result gives `NO_VALUE` for an illegal placement. */
export function solve(material: Material, smallerEndings: Lookup): (placement: Placement) => Value {
  const solver = new Solver(material, smallerEndings);
  for (const slice of slicesOf(material)) solver.solveSlice(slice);
  return (placement) => solver.valueAt(placement);
}

type Metric = "mate" | "zeroing";

const LONGEST_MATE = 127;
const TURNS = [0, BLACK_TO_MOVE];

/** A set's word is `row * 2` or the one after, which is the placement's upper bits. */
const wordOf = (placement: Placement): number => placement >> 5;
const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/**
 * Retrograde analysis, a ply at a time: a position is won once a move leads to a lost one, and lost once
 * every move leads to a won one. Captures and pawn moves are exits, whose values are known beforehand.
 */
class Solver {
  private readonly values = new Uint16Array(ROWS * 64);
  private readonly legal = new Int32Array(ROWS * 2);
  private readonly exitless = new Int32Array(ROWS * 2);
  /** The positions whose value is still sought. */
  private readonly open = new Int32Array(ROWS * 2);
  /** The positions that no exit saves, by the current ply. */
  private readonly cornered = new Int32Array(ROWS * 2);
  /** By plies to mate: the positions whose best exit wins, or loses, in that many. */
  private readonly exits = Array.from({ length: LONGEST_MATE }, () => new Queue());
  /** What the current ply has found, as a word, its wins and its losses. */
  private readonly found = new Queue();
  private readonly openKings = new Uint8Array(64);
  private readonly exitValues = new Int32Array(MOST_MOVES);
  private readonly mirror: (placement: Placement) => Placement;
  private readonly sweep: Sweep;
  private readonly lookup: Lookup;

  constructor(
    private readonly material: Material,
    smallerEndings: Lookup,
  ) {
    this.mirror = mirrorer(material);
    this.sweep = new Sweep(material, this.mirror);
    this.lookup = (next, placement) => (next === material ? this.valueAt(placement) : smallerEndings(next, placement));
  }

  valueAt(placement: Placement): Value {
    return this.values[this.mirror(placement)]!;
  }

  solveSlice(slice: Slice): void {
    for (const queue of this.exits) queue.clear();
    forEachRow(slice, (first) => this.seedRow(first));
    this.measure(slice, "mate");
    this.measure(slice, "zeroing");
  }

  private seedRow(first: Placement): void {
    const { legal, mayZero } = surveyRow(this.material, first);
    this.seedWord(wordOf(first), legal.lo, mayZero.lo);
    this.seedWord(wordOf(first) + 1, legal.hi, mayZero.hi);
  }

  private seedWord(word: number, legal: number, mayZero: number): void {
    const { exitValues } = this;
    let exitless = legal;
    for (let bits = ~legal; bits !== 0; bits &= bits - 1) this.values[word * 32 + lowestBit(bits)] = NO_VALUE;
    for (let bits = legal & mayZero; bits !== 0; bits &= bits - 1) {
      const placement = word * 32 + lowestBit(bits);
      let exit = NO_VALUE;
      for (let left = zeroingMoves(this.material, placement, this.lookup, exitValues); left > 0; left--) {
        exit = bestValue(exit, exitValues[left - 1]!);
      }
      if (exit !== NO_VALUE) exitless ^= bits & -bits;
      if (exit !== NO_VALUE && exit !== DRAW) this.exits[matePlies(exit)]!.push(placement);
    }
    this.legal[word] = legal;
    this.exitless[word] = exitless;
  }

  private measure(slice: Slice, metric: Metric): void {
    forEachRow(slice, (first) => {
      this.resetWord(wordOf(first));
      this.resetWord(wordOf(first) + 1);
    });
    const lastExit = metric === "mate" ? this.exits.findLastIndex((queue) => queue.length > 0) : 1;
    // A side needs another look only after something has changed for its opponent, or for its own exits.
    let stirred = 0b11;
    for (let ply = 0; stirred !== 0 || ply <= lastExit; ply++) {
      this.exits.forEach((queue, plies) => {
        if (ply === (metric === "mate" ? plies : 1)) stirred |= this.takeExits(queue, isWin(packValue(plies, 1)));
      });
      for (let side = 0; side < 2; side++) {
        if (stirred & (1 << side)) for (const pieces of slice.pieces) this.advance(pieces | TURNS[side]!, slice, ply);
      }
      stirred = this.commit(metric === "mate" ? packValue(ply, 0) : packValue(0, Math.max(ply, 1)));
    }
  }

  /** What the search for mates left open is drawn, so the second search starts without it. */
  private resetWord(word: number): void {
    const at = knownAt(word);
    this.open[word] = this.legal[word]! & ~this.open[word]!;
    this.cornered[word] = this.exitless[word]!;
    this.sweep.known[at + NOT_WON] = this.legal[word]!;
    this.sweep.known[at + LOST] = 0;
  }

  /** Returns a bit for each side that needs another look. */
  private takeExits({ items, length }: Queue, winning: boolean): number {
    let stirred = 0;
    for (let index = 0; index < length; index++) {
      const placement = items[index]!;
      const word = wordOf(placement);
      if (winning) this.decide(word, this.open[word]! & (1 << placement), 0);
      else {
        this.cornered[word]! |= 1 << placement;
        stirred |= 1 << (placement >> 24);
      }
    }
    return stirred;
  }

  private advance(pieces: Placement, slice: Slice, ply: number): void {
    const { open, cornered, openKings } = this;
    const { reaches } = this.sweep;
    const firstWord = wordOf(pieces);
    let count = 0;
    for (const king of slice.whiteKings) {
      if (open[firstWord + king * 2]! | open[firstWord + king * 2 + 1]!) openKings[count++] = king;
    }
    if (count === 0) return;
    this.sweep.look(pieces, openKings, count);
    for (let index = 0; index < count * 2; index++) {
      const king = openKings[index >> 1]!;
      const word = firstWord + king * 2 + (index & 1);
      const at = king * 4 + (index & 1);
      let losses = open[word]! & cornered[word]! & ~reaches[at + NOT_WON]!;
      if (ply === 0) {
        // With no move at all, it is mate only in check: where the other side could not be to move.
        const stalemates = losses & this.legal[word ^ wordOf(BLACK_TO_MOVE)]!;
        cornered[word]! ^= stalemates;
        losses ^= stalemates;
      }
      this.decide(word, open[word]! & reaches[at + LOST]!, losses);
    }
  }

  private decide(word: number, wins: number, losses: number): void {
    if ((wins | losses) === 0) return;
    this.open[word]! &= ~(wins | losses);
    this.found.push(word);
    this.found.push(wins);
    this.found.push(losses);
  }

  /** Makes a ply's findings known only now, so that none of them is built on in the same ply. */
  private commit(distance: Value): number {
    const { items, length } = this.found;
    const { known } = this.sweep;
    let stirred = 0;
    for (let index = 0; index < length; index += 3) {
      const [word, wins, losses] = [items[index]!, items[index + 1]!, items[index + 2]!];
      const at = knownAt(word);
      known[at + NOT_WON]! &= ~wins;
      known[at + LOST]! |= losses;
      for (let bits = wins | losses; bits !== 0; bits &= bits - 1)
        this.values[word * 32 + lowestBit(bits)]! |= distance;
      stirred |= word < wordOf(BLACK_TO_MOVE) ? 0b10 : 0b01;
    }
    this.found.clear();
    return stirred;
  }
}

function forEachRow({ pieces, whiteKings }: Slice, visit: (first: Placement) => void): void {
  for (const turn of TURNS) {
    for (const placement of pieces) for (const king of whiteKings) visit(turn | placement | (king << Slot.whiteKing));
  }
}
