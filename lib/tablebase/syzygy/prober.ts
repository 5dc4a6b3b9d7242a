import { MATED, type Value } from "../../analysis/value.ts";
import { TableFileError } from "../files/page-cache.ts";
import type { Board } from "./board.ts";
import { CURSED_WIN, LOSS, type Plies, valueFrom, type Wdl, WIN, wdlOf, zeroingPlies } from "./score.ts";
import { afterCaptures, afterEnPassant, afterPushes, afterQuietMoves, countMoves, isCheckmate } from "./successors.ts";
import type { Table } from "./table.ts";

/**
 * Turns what the files store into true values. To compress better, they store any result up to the true one where a
 * capture is best, and any distance where a capture or pawn move wins. They know nothing of en passant.
 */
export class Prober {
  /** Whether a file that has not passed its checksum has been used. */
  hasReadUnverified = false;

  constructor(
    private readonly open: (name: string) => Table | undefined,
    /** The value of a board that needs no file. */
    private readonly known: (board: Board) => Value | undefined,
  ) {}

  private table(name: string): Table | undefined {
    const table = this.open(name);
    if (table && !table.isVerified) this.hasReadUnverified = true;
    return table;
  }

  /** Throws unless the board's result is the best of its moves' results, as far as those are known. */
  checkWdl(board: Board): void {
    if (this.known(board)) return;
    // A result may rest on a capture, and so on another file.
    const captures = afterCaptures(board);
    for (const next of captures) this.checkWdl(next);
    if (this.table(board.material.wdlFile)?.isVerified !== false) return;
    const wdl = this.wdl(board, WIN);
    const zeroing = captures.concat(afterPushes(board));
    const moves = zeroing.concat(afterQuietMoves(board));
    let best = moves.length > 0 || isCheckmate(board) ? LOSS : 0;
    let isComplete = true;
    for (let at = 0; at < moves.length && best < WIN; at++) {
      let reached = 0 - this.wdl(moves[at]!, WIN);
      // One more ply can push a win past the 50-move rule.
      if (Math.abs(wdl) === CURSED_WIN && Math.abs(reached) === WIN && at >= zeroing.length) {
        const plies = this.dtz(moves[at]!, -reached, 0);
        if (!(plies < 100)) reached = Number.isNaN(plies) ? plies : Math.sign(reached);
      }
      if (reached > best) best = reached;
      isComplete &&= !Number.isNaN(reached);
    }
    if (best > wdl || (best < wdl && isComplete)) throw this.contradiction(board);
  }

  /** Throws unless the board's stored distance is the one that its moves give. */
  checkDtz(board: Board): void {
    if (this.known(board)) return;
    const wdl = this.wdl(board, WIN);
    if (!wdl || (wdl > 0 && !(this.bestZeroing(board, wdl) < wdl))) return;
    const stored = this.storedDtz(board, wdl);
    if (stored === undefined) return;
    const searched = wdl > 0 ? this.quickestWin(board, wdl) : this.slowestLoss(board, wdl);
    if (Math.floor(Math.max(stored, searched)) > Math.ceil(Math.min(stored, searched))) throw this.contradiction(board);
  }

  value(board: Board): Value | undefined {
    const known = this.known(board);
    if (known) return known;
    const wdl = this.wdl(board, WIN);
    const plies = wdl ? this.dtz(board, wdl, 0) : 0;
    return wdl === LOSS && plies < 2 && isCheckmate(board) ? MATED : valueFrom(wdl, plies);
  }

  /** Exact below `enough`. From there up, the true result may be better still. */
  wdl(board: Board, enough: Wdl): Wdl {
    const known = this.known(board);
    if (known) return wdlOf(known);
    // Without its only moves it would be a stalemate, and that is what is stored.
    const mustTakeEnPassant = hasEnPassant(board) && afterEnPassant(board).length === countMoves(board);
    const stored = mustTakeEnPassant ? LOSS : (this.table(board.material.wdlFile)?.wdl(board) ?? Number.NaN);
    if (stored >= enough) return stored;
    let isSure = !Number.isNaN(stored);
    let best = isSure ? stored : LOSS;
    for (const next of afterCaptures(board)) {
      const wdl = 0 - this.wdl(next, 0 - best);
      if (wdl >= enough) return wdl;
      if (wdl > best) best = wdl;
      isSure &&= !Number.isNaN(wdl);
    }
    return isSure ? best : Number.NaN;
  }

  /** The file's own word on a board whose best move leaves the clock running. Nothing where it has none. */
  storedDtz(board: Board, wdl: Wdl): Plies | undefined {
    const table = this.table(board.material.dtzFile);
    if (!table) return Number.NaN;
    return hasEnPassant(board) ? undefined : table.dtz(board, wdl);
  }

  /** For a board that is won or lost. Exact above `ignored`. Up to there, the true distance may be shorter. */
  private dtz(board: Board, wdl: Wdl, ignored: Plies): Plies {
    const stored = this.storedDtz(board, wdl);
    if (stored !== undefined && stored <= ignored) return stored;
    const zeroing = wdl > 0 ? this.bestZeroing(board, wdl) : LOSS;
    if (wdl > 0 && zeroing >= wdl) return zeroingPlies(wdl);
    if (Number.isNaN(zeroing)) return Number.NaN;
    if (stored === undefined) return wdl > 0 ? this.quickestWin(board, wdl) : this.slowestLoss(board, wdl);
    if (stored >= (Math.abs(wdl) === WIN ? 101 : Infinity)) throw this.contradiction(board);
    return stored;
  }

  /** `wdl` if a capture or pawn move keeps that win, and otherwise less. */
  private bestZeroing(board: Board, wdl: Wdl): Wdl {
    let best = LOSS;
    for (const next of afterCaptures(board).concat(afterPushes(board))) {
      const reached = 0 - this.wdl(next, 1 - wdl);
      if (reached >= wdl) return reached;
      best = Math.max(best, reached);
    }
    return best;
  }

  private quickestWin(board: Board, wdl: Wdl): Plies {
    let least = Infinity;
    for (const next of afterQuietMoves(board)) {
      const theirs = this.wdl(next, 1 - wdl);
      if (theirs > -wdl) continue;
      const plies = Number.isNaN(theirs) ? theirs : this.dtz(next, theirs, 0);
      if (plies < 2 && isCheckmate(next)) return 1;
      least = Math.min(least, plies + 1);
    }
    if (least === Infinity) throw this.contradiction(board);
    return least;
  }

  private slowestLoss(board: Board, wdl: Wdl): Plies {
    let most = zeroingPlies(wdl);
    for (const next of afterQuietMoves(board)) {
      const theirs = wdl === LOSS ? WIN : this.wdl(next, WIN);
      if (theirs <= 0) throw this.contradiction(board);
      most = Math.max(most, Number.isNaN(theirs) ? theirs : this.dtz(next, theirs, most - 1) + 1);
    }
    return most;
  }

  /** Nobody can tell which of an ending's two files is wrong. */
  contradiction({ material }: Board): TableFileError {
    const files = [material.wdlFile, material.dtzFile].flatMap((name) => this.table(name)?.file.stored ?? []);
    return new TableFileError(files, "damaged", "a position's value is not the best of its moves'");
  }
}

function hasEnPassant(board: Board): boolean {
  return board.passed >= 0 && afterEnPassant(board).length > 0;
}
