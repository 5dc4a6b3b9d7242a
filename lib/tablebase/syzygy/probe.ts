// Turns what Syzygy files store into true values, and checks the values of files that have not passed their checksum.
//
// The generator leaves out whatever a short search can find, because that compresses better:
// - Where a capture is best, the WDL file may store any result up to the true one. So captures are always searched.
// - Where a capture or pawn move wins, the DTZ file may store any distance. So those moves are tried first.
// - A DTZ file holds one side to move. The other side's distance comes from a search of one ply.
// - No file knows of the right to take en passant.
// https://www.chessprogramming.org/Syzygy_Bases describes the two kinds of file.

import { bestOf, DRAW, type Dtz, isDecisive, MATED, type ProbeResult, type Value } from "../../analysis/value.ts";
import { isZeroing, type Move } from "../../chess/moves.ts";
import {
  ALL_MOVES,
  CAPTURES,
  EN_PASSANT,
  isCheckmate,
  type Material,
  NO_SQUARE,
  type ProbeBoard,
  play,
  QUIET_MOVES,
  someMove,
  successors,
  ZEROING_MOVES,
} from "../board.ts";
import { TableFileError } from "../files/page-cache.ts";
import { CURSED_WIN, LOSS, type Plies, ROUNDED, type Table, type Wdl, WIN, zeroingDtz } from "./table.ts";

const WDL_FILE = 0;
const DTZ_FILE = 1;
const fileNames = new Map<Material, readonly [string, string]>();

/** The names of a material's WDL file and DTZ file. They are kept, because a probe asks for them hundreds of times. */
export function wdlAndDtzNames(material: Material): readonly [wdl: string, dtz: string] {
  let names = fileNames.get(material);
  if (!names) {
    names = [`${material.ending}.rtbw`, `${material.ending}.rtbz`];
    fileNames.set(material, names);
  }
  return names;
}

/** Serves one run of one probe. Its methods throw a `TableFileError` where the files contradict themselves. */
export class Prober {
  private hasUsedUnverifiedFile = false;
  /** The last WDL table and the last DTZ table that were used. Most lookups of a probe go to the same two. */
  private readonly lastUsed: ({ material: Material; table: Table | undefined } | undefined)[] = [undefined, undefined];

  constructor(
    private readonly open: (name: string) => Table | undefined,
    /** Gives the value of a board that needs no Syzygy file. */
    private readonly known: (board: ProbeBoard) => Value | undefined,
  ) {}

  probeValue(board: ProbeBoard): Value | undefined {
    const known = this.known(board);
    if (known) return known;
    const wdl = this.probeWdl(board, WIN);
    const plies = wdl ? this.probeDtz(board, wdl, 0) : 0;
    if (this.hasUsedUnverifiedFile) {
      this.checkWdl(board);
      if (wdl) this.checkDtz(board, wdl);
    }
    return wdl === LOSS && plies < 2 && isCheckmate(board) ? MATED : toValue(wdl, plies);
  }

  /** Gives the values after all legal moves. The board's own value must be the best of them, whatever the files are. */
  probeMoves(board: ProbeBoard, moves: readonly Move[]): ProbeResult {
    const after = moves.map((move) => this.probeValue(play(board, move)));
    const wdl = this.probeWdl(board, WIN);
    const winsByZeroing = wdl > 0 && after.some((next, at) => next && isZeroing(moves[at]!) && -wdlOf(next) >= wdl);
    // This is read even while some moves are unknown, so that a slow store fetches its page along with theirs.
    const stored = wdl && !winsByZeroing ? this.storedDtz(board, wdl) : undefined;
    if (after.includes(undefined) || Number.isNaN(wdl + (stored ?? 0))) {
      if (after.some((next) => next && -Math.sign(wdlOf(next)) > Math.sign(wdl))) throw this.contradiction(board);
      return { own: this.probeValue(board), after };
    }
    const best = bestOf(moves, after)!;
    if (wdlOf(best) !== wdl) throw this.contradiction(board);
    if (stored === undefined || !isDecisive(best)) return { own: best, after };
    const plies = this.reconcile(board, stored, pliesOf(best.dtz));
    return { own: { outcome: best.outcome, dtz: toDtz(plies), dtm: best.dtm }, after };
  }

  /** The result is exact if it is below `beta`. Otherwise the true result may be better still. */
  private probeWdl(board: ProbeBoard, beta: Wdl): Wdl {
    const known = this.known(board);
    if (known) return wdlOf(known);
    // Without its right to take en passant, such a board is a stalemate or a mate, and that is what the file stores.
    const mustTakeEnPassant = canTakeEnPassant(board) && !hasMove(board, ALL_MOVES & ~EN_PASSANT);
    const stored = mustTakeEnPassant ? LOSS : (this.table(board, WDL_FILE)?.storedWdl(board) ?? Number.NaN);
    if (stored >= beta) return stored;
    let isKnown = !Number.isNaN(stored);
    let best = isKnown ? stored : LOSS;
    for (const next of successors(board, CAPTURES)) {
      const wdl = 0 - this.probeWdl(next, 0 - best);
      if (wdl >= beta) return wdl;
      if (wdl > best) best = wdl;
      isKnown &&= !Number.isNaN(wdl);
    }
    return isKnown ? best : Number.NaN;
  }

  /** The board must be won or lost. The distance is exact if it is above `alpha`. Otherwise it may be shorter still. */
  private probeDtz(board: ProbeBoard, wdl: Wdl, alpha: Plies): Plies {
    const stored = this.storedDtz(board, wdl);
    if (stored !== undefined && stored <= alpha) return stored;
    const zeroing = wdl > 0 ? this.bestZeroingWdl(board, wdl) : LOSS;
    if (wdl > 0 && zeroing >= wdl) return zeroingDtz(wdl);
    if (Number.isNaN(zeroing)) return Number.NaN;
    if (stored === undefined) return this.searchDtz(board, wdl);
    if (stored >= (Math.abs(wdl) === WIN ? 101 : Infinity)) throw this.contradiction(board);
    return stored;
  }

  private storedDtz(board: ProbeBoard, wdl: Wdl): Plies | undefined {
    const table = this.table(board, DTZ_FILE);
    if (!table) return Number.NaN;
    return canTakeEnPassant(board) ? undefined : table.storedDtz(board, wdl);
  }

  /** Returns at least `wdl` if a capture or pawn move keeps that win, and otherwise less. */
  private bestZeroingWdl(board: ProbeBoard, wdl: Wdl): Wdl {
    let best = LOSS;
    for (const next of successors(board, ZEROING_MOVES)) {
      const reached = 0 - this.probeWdl(next, 1 - wdl);
      if (reached >= wdl) return reached;
      best = Math.max(best, reached);
    }
    return best;
  }

  /** Works out a distance from the boards one ply deeper. No capture or pawn move may win. */
  private searchDtz(board: ProbeBoard, wdl: Wdl): Plies {
    return wdl > 0 ? this.quickestWin(board, wdl) : this.slowestLoss(board, wdl);
  }

  private quickestWin(board: ProbeBoard, wdl: Wdl): Plies {
    let least = Infinity;
    for (const next of successors(board, QUIET_MOVES)) {
      const theirs = this.probeWdl(next, 1 - wdl);
      if (theirs > -wdl) continue;
      const plies = Number.isNaN(theirs) ? theirs : this.probeDtz(next, theirs, 0);
      if (plies < 2 && isCheckmate(next)) return 1;
      least = Math.min(least, plies + 1);
    }
    if (least === Infinity) throw this.contradiction(board);
    return least;
  }

  private slowestLoss(board: ProbeBoard, wdl: Wdl): Plies {
    let most = zeroingDtz(wdl);
    for (const next of successors(board, QUIET_MOVES)) {
      const theirs = wdl === LOSS ? WIN : this.probeWdl(next, WIN);
      if (theirs <= 0) throw this.contradiction(board);
      most = Math.max(most, Number.isNaN(theirs) ? theirs : this.probeDtz(next, theirs, most - 1) + 1);
    }
    return most;
  }

  /** A board's result must be the best of its moves' results, as far as those are known. */
  private checkWdl(board: ProbeBoard): void {
    if (this.known(board)) return;
    // A result may rest on a capture, and so on another file.
    for (const next of successors(board, CAPTURES)) this.checkWdl(next);
    if (this.table(board, WDL_FILE)?.isVerified !== false) return;
    const wdl = this.probeWdl(board, WIN);
    let best = hasMove(board, ALL_MOVES) || isCheckmate(board) ? LOSS : 0;
    let isKnown = true;
    const tryMoves = (kinds: number): boolean =>
      someMove(board, kinds, (next) => {
        let reached = 0 - this.probeWdl(next, WIN);
        // One more quiet ply can push a win past the 50-move rule.
        if (kinds === QUIET_MOVES && Math.abs(wdl) === CURSED_WIN && Math.abs(reached) === WIN) {
          const plies = this.probeDtz(next, -reached, 0);
          if (Number.isNaN(plies)) reached = plies;
          else if (plies >= 100) reached = Math.sign(reached) * CURSED_WIN;
        }
        if (reached > best) best = reached;
        isKnown &&= !Number.isNaN(reached);
        return best === WIN;
      });
    if (!tryMoves(ZEROING_MOVES)) tryMoves(QUIET_MOVES);
    if (best > wdl || (best < wdl && isKnown)) throw this.contradiction(board);
  }

  /** A stored distance must be the one that the board's moves give. */
  private checkDtz(board: ProbeBoard, wdl: Wdl): void {
    const stored = this.storedDtz(board, wdl);
    if (stored === undefined) return;
    if (wdl < 0 || this.bestZeroingWdl(board, wdl) < wdl) this.reconcile(board, stored, this.searchDtz(board, wdl));
  }

  /** Two distances of a board must overlap. What they have in common may be more exact than either. */
  private reconcile(board: ProbeBoard, stored: Plies, searched: Plies): Plies {
    const least = Math.floor(Math.max(stored, searched));
    const most = Math.ceil(Math.min(stored, searched));
    if (least > most) throw this.contradiction(board);
    return (least + most) / 2;
  }

  /** Nobody can tell which of an ending's two files is wrong, so both are blamed. */
  private contradiction({ material }: ProbeBoard): TableFileError {
    const files = wdlAndDtzNames(material).flatMap((name) => this.open(name)?.file.stored ?? []);
    return new TableFileError(files, "damaged", "a position's value is not the best of its moves'");
  }

  private table({ material }: ProbeBoard, kind: typeof WDL_FILE | typeof DTZ_FILE): Table | undefined {
    const last = this.lastUsed[kind];
    if (last?.material === material) return last.table;
    const table = this.open(wdlAndDtzNames(material)[kind]);
    this.lastUsed[kind] = { material, table };
    if (table && !table.isVerified) this.hasUsedUnverifiedFile = true;
    return table;
  }
}

const hasMove = (board: ProbeBoard, kinds: number): boolean => someMove(board, kinds, () => true);
const canTakeEnPassant = (board: ProbeBoard): boolean => board.epSquare !== NO_SQUARE && hasMove(board, EN_PASSANT);

function toValue(wdl: Wdl, plies: Plies): Value | undefined {
  if (wdl === 0) return DRAW;
  if (Number.isNaN(wdl + plies)) return undefined;
  return { outcome: wdl > 0 ? "win" : "loss", dtz: toDtz(plies), dtm: undefined };
}

function toDtz(plies: Plies): Dtz {
  return { plies: Math.floor(plies), precision: Number.isInteger(plies) ? "exact" : "rounded" };
}

const pliesOf = ({ plies, precision }: Dtz): Plies => plies + (precision === "exact" ? 0 : ROUNDED);

function wdlOf(value: Value): Wdl {
  if (value.outcome === "draw") return 0;
  return (value.outcome === "win" ? 1 : -1) * (value.dtz.plies > 100 ? CURSED_WIN : WIN);
}
