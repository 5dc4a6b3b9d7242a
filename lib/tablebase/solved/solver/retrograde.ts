// Solves one slice by retrograde analysis (https://www.chessprogramming.org/Retrograde_Analysis).
//
// The search starts at the mates and goes backwards, one ply at a time. A position is won as soon as one move leads to a
// lost position, and it is lost as soon as every move leads to a won one. An exit joins the search at the ply that its
// known value gives. Whatever is never reached is a draw. The search runs twice: for the DTM, and then for the DTZ.
//
// Each part of the slice is a job for one thread. A job changes only its own part, and of the other parts it reads only
// what earlier plies have decided, so the threads need no locks.

import { MATED, STALEMATED } from "../code.ts";
import type { Placement } from "../placement.ts";
import { KingSquares, lowestBit } from "./bitboards.ts";
import { EXIT_CODES, exitSaves, NO_EXIT } from "./exit.ts";
import type { RowExits } from "./exit-moves.ts";
import { Agenda, append, Frontier, MOST_PLIES } from "./frontier.ts";
import { QuietMoves } from "./quiet-moves.ts";
import { positionSet, type Rows, type Slice } from "./slices.ts";
import type { Team } from "./team.ts";

/** These are the costs of trying to lose a row and of skipping one, where taking back the moves into a row costs 1. */
const COST = { try: 0.25, skip: 0.03 };

export class Retrograde {
  /** The positions whose distance is not known yet. */
  private readonly undecided: Int32Array;
  /** The positions that may be lost, because no exit of theirs wins or draws. */
  private readonly losable: Int32Array;
  /** The positions whose best exit wins or loses. It loses if the position is `losable`. */
  private readonly withExit: Int32Array;
  /** The legal positions that no earlier ply has won, which a defender can therefore move into. */
  private readonly notWon: Int32Array;
  /** The positions that earlier plies have lost. */
  private readonly lost: Int32Array;
  /** The number of rows in each part that have an undecided position. */
  private readonly undecidedRows: Int32Array;
  private readonly winningExits: Agenda;
  private readonly losingExits: Agenda;
  /** Each of these has one frontier for the even plies and one for the odd ones. */
  private readonly wins: readonly Frontier[];
  private readonly losses: readonly Frontier[];

  private readonly quietMoves: QuietMoves;
  private readonly kings = new KingSquares();
  private readonly due: Int32Array;
  /** This lists the positions of a part that the ply may decide. Each step of the work takes some out and returns its new end. */
  private readonly candidates: Int32Array;
  /** The distances that the current search finds. */
  private distances: Uint8Array;
  private ply = 0;

  constructor(
    private readonly rows: Rows,
    private readonly slice: Slice,
    private readonly team: Team,
  ) {
    this.undecided = positionSet(rows, team);
    this.losable = positionSet(rows, team);
    this.withExit = positionSet(rows, team);
    this.notWon = positionSet(rows, team);
    this.lost = positionSet(rows, team);
    this.undecidedRows = team.allocate(Int32Array, rows.parts);
    this.winningExits = new Agenda(rows, team);
    this.losingExits = new Agenda(rows, team);
    this.wins = [new Frontier(rows, team), new Frontier(rows, team)];
    this.losses = [new Frontier(rows, team), new Frontier(rows, team)];
    this.quietMoves = new QuietMoves(rows);
    this.due = new Int32Array(rows.partSize + 1);
    this.candidates = new Int32Array(3 * (rows.partSize + 1));
    this.distances = slice.matePlies;
  }

  /** Every row must be given its exits before `solve`. This leaves `exits.best` empty for the next row. */
  setExits(row: number, { legal, found, best }: RowExits): void {
    const { matePlies, zeroingPlies } = this.slice;
    const isSolved = this.rows.swappedRow(row) >= row;
    if (isSolved) this.slice.clearRow(row);
    for (let half = 0; half < 2; half++) {
      const word = row * 2 + half;
      let saved = 0;
      let decisive = 0;
      for (let bits = half === 0 ? found.low : found.high; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const exit = best[(half << 5) | bit]!;
        const code = EXIT_CODES[exit]!;
        best[(half << 5) | bit] = NO_EXIT;
        matePlies[(word << 5) | bit] = code >> 8;
        zeroingPlies[(word << 5) | bit] = code;
        saved |= exitSaves(exit) << bit;
        // An exit that wins or loses has a DTZ of 1 or 101, so its code is odd.
        decisive |= (code & 1) << bit;
      }
      const squares = half === 0 ? legal.low : legal.high;
      this.slice.legal[word] = squares;
      this.undecided[word] = isSolved ? squares : 0;
      this.losable[word] = ~saved;
      this.withExit[word] = decisive;
    }
  }

  /** Finds the distances of all positions that are no draws. */
  solve(pawns: Placement): void {
    this.quietMoves.placePawns(pawns);
    this.search(this.slice.matePlies);
    this.team.each(this.rows.parts, (part) => this.dropDraws(part));
    this.search(this.slice.zeroingPlies);
  }

  private search(distances: Uint8Array): void {
    const { team, rows } = this;
    this.distances = distances;
    team.each(rows.parts, (part) => this.start(part));
    for (this.ply = 0; team.each(rows.parts, (part) => this.advance(part)); this.ply++) {
      if (this.ply === MOST_PLIES - 1) throw new RangeError("A distance does not fit into a byte.");
      team.each(rows.parts, (part) => this.publish(part));
    }
  }

  private start(part: number): void {
    const { rows, undecided, losable, withExit, notWon, lost, winningExits } = this;
    const { legal } = this.slice;
    winningExits.clear(part);
    this.losingExits.clear(part);
    for (const frontier of [...this.wins, ...this.losses]) frontier.set(part, this.candidates, 0);
    let count = 0;
    for (let row = part * rows.partSize, end = row + rows.partSize; row < end; row++) {
      const low = row * 2;
      const high = low + 1;
      notWon[low] = legal[low]!;
      notWon[high] = legal[high]!;
      lost[low] = lost[high] = 0;
      if (undecided[low]! | undecided[high]!) count++;
      if ((withExit[low]! & ~losable[low]!) | (withExit[high]! & ~losable[high]!)) winningExits.putOff(part, row, 0, 1);
    }
    this.undecidedRows[part] = count;
  }

  /** The first search has told wins, losses and draws apart, which spares the second one much work. */
  private dropDraws(part: number): void {
    const { rows, undecided, losable, withExit, lost } = this;
    const { legal, matePlies, zeroingPlies } = this.slice;
    for (let word = part * rows.partSize * 2, end = word + rows.partSize * 2; word < end; word++) {
      for (let bits = undecided[word]! & withExit[word]!; bits !== 0; bits &= bits - 1) {
        const at = (word << 5) | lowestBit(bits);
        matePlies[at] = zeroingPlies[at] = 0;
      }
      undecided[word] = rows.swappedRow(word >> 1) < word >> 1 ? 0 : legal[word]! & ~undecided[word]!;
      withExit[word]! &= ~losable[word]! | lost[word]!;
      losable[word] = lost[word]!;
    }
  }

  /** Decides a part's positions of the current ply. It returns whether the part may have work for later plies. */
  private advance(part: number): boolean {
    const { ply, wins, losses } = this;
    const [now, before] = [ply & 1, (ply & 1) ^ 1];
    const isFinished = this.undecidedRows[part] === 0;
    this.decide(part, losses[now]!, isFinished ? 0 : this.findLosses(part, wins[before]!));
    this.decide(part, wins[now]!, isFinished ? 0 : this.findWins(part, losses[before]!));
    if (wins[now]!.rowsIn(part) + losses[now]!.rowsIn(part) > 0) return true;
    return !isFinished && (this.winningExits.hasMore(part, ply) || this.losingExits.hasMore(part, ply));
  }

  private findLosses(part: number, justWon: Frontier): number {
    const { quietMoves, candidates, due, losable, withExit } = this;
    let end: number;
    if (this.ply === 0 || this.isCheaperToTry(part, justWon)) end = this.listLosable(part);
    else {
      quietMoves.retract(part, justWon);
      for (let at = 0, count = this.losingExits.listDue(part, this.ply, due); at < count; at++) {
        quietMoves.mark(due[at]! - part * this.rows.partSize, -1, -1);
      }
      end = this.listMarked(part, losable);
    }
    end = quietMoves.removeMovesInto(this.notWon, part, candidates, end);
    let kept = 0;
    for (let item = 0; item < end; item += 3) {
      const word = candidates[item]! << 1;
      let low = candidates[item + 1]!;
      let high = candidates[item + 2]!;
      if (this.ply === 0 || (low & withExit[word]!) | (high & withExit[word | 1]!)) {
        low = this.withoutRespite(part, word, low);
        high = this.withoutRespite(part, word | 1, high);
      }
      kept = append(candidates, kept, word >> 1, low, high);
    }
    return kept;
  }

  private findWins(part: number, justLost: Frontier): number {
    const { quietMoves, candidates, due } = this;
    quietMoves.retract(part, justLost, this.lost);
    const count = this.winningExits.listDue(part, this.ply, due);
    // Reading ahead lets the processor wait for many rows at once. The result is stored only so that the reads are kept.
    for (let at = 0; at < count; at++)
      candidates[at] = this.distances[due[at]! << 6]! + this.distances[(due[at]! << 6) | 63]!;
    for (let at = 0; at < count; at++) this.markWinningExits(part, due[at]!);
    return this.listMarked(part, this.undecided);
  }

  /** Whether trying all undecided rows costs less than finding those that have a move into the frontier. */
  private isCheaperToTry(part: number, frontier: Frontier): boolean {
    const { parts, partSize } = this.rows;
    return frontier.rowsIn((part + parts / 2) % parts) > COST.try * this.undecidedRows[part]! + COST.skip * partSize;
  }

  private listLosable(part: number): number {
    const { rows, undecided, losable, candidates } = this;
    let end = 0;
    for (let word = part * rows.partSize * 2, last = word + rows.partSize * 2; word < last; word += 2) {
      end = append(
        candidates,
        end,
        word >> 1,
        undecided[word]! & losable[word]!,
        undecided[word | 1]! & losable[word | 1]!,
      );
    }
    return end;
  }

  /** Lists the marked positions that are undecided and `among` a set, and clears the marks. */
  private listMarked(part: number, among: Int32Array): number {
    const { marked, touched } = this.quietMoves;
    const { rows, undecided, candidates } = this;
    const firstRow = part * rows.partSize;
    let end = 0;
    if (rows.hasLikePieces) this.quietMoves.mergeSwappedRows();
    for (let group = 0; group < touched.length; group++) {
      for (let bits = touched[group]!; bits !== 0; bits &= bits - 1) {
        const place = (group << 5) | lowestBit(bits);
        const word = (firstRow + place) << 1;
        const low = marked[place << 1]! & undecided[word]! & among[word]!;
        const high = marked[(place << 1) | 1]! & undecided[word | 1]! & among[word | 1]!;
        marked[place << 1] = marked[(place << 1) | 1] = 0;
        end = append(candidates, end, word >> 1, low, high);
      }
      touched[group] = 0;
    }
    return end;
  }

  private decide(part: number, frontier: Frontier, end: number): void {
    const { undecided, candidates } = this;
    let finishedRows = 0;
    for (let item = 0; item < end; item += 3) {
      const word = candidates[item]! << 1;
      undecided[word]! &= ~candidates[item + 1]!;
      undecided[word | 1]! &= ~candidates[item + 2]!;
      finishedRows += Math.clz32(undecided[word]! | undecided[word | 1]!) >> 5;
    }
    this.undecidedRows[part]! -= finishedRows;
    frontier.set(part, candidates, end);
  }

  /** Marks the positions of a row whose exit wins at this ply, and puts the row off until its next such ply. */
  private markWinningExits(part: number, row: number): void {
    const { distances, ply, kings } = this;
    // A wait is the number of plies that lie between now and the exit's. It wraps around to 255 for an exit of this ply.
    let shortestWait = 255;
    for (let word = row * 2; word < row * 2 + 2; word++) {
      let winning = 0;
      for (
        let bits = this.withExit[word]! & this.undecided[word]! & ~this.losable[word]!;
        bits !== 0;
        bits &= bits - 1
      ) {
        const wait = (distances[(word << 5) | lowestBit(bits)]! - ply - 1) | 0;
        winning |= bits & -bits & (wait >> 31);
        const gap = ((wait & 255) - shortestWait) | 0;
        shortestWait = (shortestWait + (gap & (gap >> 31))) | 0;
      }
      kings.set(kings.high, winning);
    }
    this.quietMoves.mark(row - part * this.rows.partSize, kings.low, kings.high);
    if (shortestWait < 255) this.winningExits.putOff(part, row, ply, ply + 1 + shortestWait);
  }

  /** Of positions whose quiet moves all lose, this drops those with an exit that holds out longer, and the stalemates. */
  private withoutRespite(part: number, word: number, trapped: number): number {
    const { distances, ply } = this;
    let lost = trapped;
    for (let bits = trapped & this.withExit[word]!; bits !== 0; bits &= bits - 1) {
      const exitPly = distances[(word << 5) | lowestBit(bits)]!;
      if (exitPly <= ply) continue;
      lost ^= bits & -bits;
      this.losingExits.putOff(part, word >> 1, ply, exitPly);
    }
    if (ply > 0) return lost;
    // These positions have no move. One is no check if it would also be legal with the other side to move.
    const stalemates = lost & this.slice.legal[this.rows.withOtherTurn(word >> 1) * 2 + (word & 1)]!;
    record(this.slice.zeroingPlies, word, stalemates, STALEMATED);
    this.undecided[word]! &= ~stalemates;
    return lost & ~stalemates;
  }

  /** Stores what the ply has decided. This waits until all parts have finished the ply, so that none sees it too early. */
  private publish(part: number): void {
    const { rows, notWon, lost, distances, ply } = this;
    const wins = this.wins[ply & 1]!.itemsOf(part);
    for (let item = 0; item < wins.length; item += 3) {
      const word = wins[item]! << 1;
      const swapped = rows.swappedRow(wins[item]!) << 1;
      notWon[swapped] = notWon[word]! &= ~wins[item + 1]!;
      notWon[swapped | 1] = notWon[word | 1]! &= ~wins[item + 2]!;
      record(distances, word, wins[item + 1]!, ply);
      record(distances, word | 1, wins[item + 2]!, ply);
    }
    const losses = this.losses[ply & 1]!.itemsOf(part);
    const value = ply === 0 && distances === this.slice.zeroingPlies ? MATED : ply;
    for (let item = 0; item < losses.length; item += 3) {
      const word = losses[item]! << 1;
      const swapped = rows.swappedRow(losses[item]!) << 1;
      lost[swapped] = lost[word]! |= losses[item + 1]!;
      lost[swapped | 1] = lost[word | 1]! |= losses[item + 2]!;
      record(distances, word, losses[item + 1]!, value);
      record(distances, word | 1, losses[item + 2]!, value);
    }
  }
}

function record(distances: Uint8Array, word: number, positions: number, plies: number): void {
  for (let bits = positions; bits !== 0; bits &= bits - 1) distances[(word << 5) | lowestBit(bits)] = plies;
}
