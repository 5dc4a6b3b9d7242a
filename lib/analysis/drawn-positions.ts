// Proves what moves are worth when some positions count as draws. It does no more work than the question needs.
//
// Every move starts with the tables' distance as a lower bound. Where best play cannot reach a drawn position, that
// distance stands. For the other moves, a retrograde analysis (retrograde.ts) narrows the bounds ply by ply.

import type { Chess } from "chessops/chess";
import type { Color, Square } from "chessops/types";
import { opposite } from "chessops/util";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { isSamePosition } from "../chess/position.ts";
import { sleep } from "../clock.ts";
import { type RequestContext, whyLate } from "./context.ts";
import { boundByDetour, type Obstacles } from "./detour.ts";
import { findValue, lookUp } from "./lookup.ts";
import { kingSteps } from "./placement.ts";
import { type Bounds, NEVER, positionKey, Retrograde, type WinningMove } from "./retrograde.ts";
import type { Tablebase } from "./tablebase.ts";
import { type Decisive, isDecisive, isMated, mostPlies, type Value, valueOfMove } from "./value.ts";

/** What kept a proof from being finished. */
export type UnprovenReason = ReturnType<typeof whyLate> | "not-covered";

export type Distance = "dtz" | "dtm";

/** A position that counts as a draw, with its value in the tables where that is known. */
export interface DrawnPosition {
  readonly position: Chess;
  readonly value: Value | undefined;
}

/** A move that the tables call won or lost. Its bounds count the move itself, and narrow as the proof goes on. */
export interface Candidate extends Record<Distance, Bounds> {
  readonly move: Move;
  readonly winner: Color;
  /** The position after the move, and its value in the tables. */
  readonly position: Chess;
  readonly value: Decisive;
}

/** Most analyses end within this many probes, and then every distance is exact. */
const CHEAP_PROBES = 1000;
const MS_BETWEEN_PAUSES = 5;

class ProofStopped extends Error {
  constructor(readonly reason: UnprovenReason) {
    super(reason);
  }
}

export function isExact({ least, most }: Bounds): boolean {
  return least === most;
}

/** The drawn positions and what has been worked out from them. The later plies of a game can reuse it. */
export class DrawnPositions implements Obstacles {
  /** Whether some distance came from a table that rounds, so that the corrected ones may be a ply short too. */
  rounded = false;
  private readonly analyses = new Map<`${Color} ${Distance}`, Retrograde>();
  private readonly values = new Map<number, Value>();
  private readonly wins = new Map<number, WinningMove[]>();
  private context!: RequestContext;
  private pauseAt = 0;

  /** `mostPositions` bounds the memory and the time of all proofs together. */
  constructor(
    readonly drawn: readonly DrawnPosition[],
    private readonly localTablebases: readonly Tablebase[],
    private readonly mostPositions: number,
  ) {}

  includes(position: Chess): boolean {
    return this.drawn.some((drawn) => isSamePosition(drawn.position, position));
  }

  areInTheWay(position: Chess, value: Decisive): boolean {
    return this.drawn.some((drawn) => mayReach(drawn, position, value, "dtz"));
  }

  /** What is known of a move without any analysis. `value` is the tables' value of the position after it. */
  candidate(before: Chess, move: Move, value: Decisive): Candidate {
    const position = after(before, move);
    const candidate = { move, position, value, winner: value.outcome === "win" ? position.turn : before.turn };
    this.rounded ||= value.dtz.precision === "rounded";
    const isFinal = isZeroing(move) || isMated(value);
    if (!isFinal && this.isDrawnAtOnce(position, value)) return { ...candidate, dtz: DRAWN, dtm: DRAWN };
    const boundsBy = (distance: Distance): Bounds => {
      const least = PLIES_OF[distance](valueOfMove(move, value));
      const stands = isFinal || !this.drawn.some((drawn) => mayReach(drawn, position, value, distance));
      return { least, most: stands ? least : NEVER };
    };
    return { ...candidate, dtz: boundsBy("dtz"), dtm: boundsBy("dtm") };
  }

  /** Runs a proof. If it has to stop, the candidates keep the bounds reached so far, and the reason is returned. */
  async prove(context: RequestContext, proof: () => Promise<void>): Promise<UnprovenReason | undefined> {
    this.context = context;
    this.pauseAt = Date.now() + MS_BETWEEN_PAUSES;
    try {
      await proof();
      return undefined;
    } catch (error) {
      if (error instanceof ProofStopped) return error.reason;
      throw error;
    }
  }

  /** Finds the exact distances of one side's wins. Once that is no longer cheap, it stops as soon as `isEnough`. */
  async findDistances(candidates: readonly Candidate[], distance: Distance, isEnough: () => boolean): Promise<void> {
    const open = candidates.filter((candidate) => !isExact(candidate[distance]));
    if (!open[0]) return;
    const name = `${open[0].winner} ${distance}` as const;
    const analysis =
      this.analyses.get(name) ?? this.analyse(open[0].winner, distance === "dtz" ? PLIES_OF.dtz : knownDtm);
    this.analyses.set(name, analysis);
    for (;;) {
      for (const candidate of open) {
        const { least, most } = analysis.bounds(candidate.position, candidate.value);
        candidate[distance] = { least: least + 1, most: Math.min(most + 1, candidate[distance].most) };
      }
      if (open.every((candidate) => isExact(candidate[distance]))) return;
      if (analysis.probes > CHEAP_PROBES && isEnough()) return;
      await analysis.deepen(this);
    }
  }

  /** Tries a quick proof that a move wins or loses within `limit` plies. Returns whether its result is now known. */
  async findDetour(candidate: Candidate, limit: number): Promise<boolean> {
    const { least, most } = candidate.dtz;
    if (least > limit || most < limit) return true;
    // The move itself takes a ply, and one is kept to spare for rounding.
    const plies = await boundByDetour(candidate.position, candidate.value, limit - 2, this);
    candidate.dtz = { least, most: Math.min(most, plies + 1) };
    return plies !== NEVER;
  }

  /** Decides for each of one side's wins whether it takes at most `limit` plies to a capture, pawn move or mate. */
  async findResults(candidates: readonly Candidate[], limit: number): Promise<void> {
    // The ply to spare allows for rounding.
    const isOpen = ({ dtz }: Candidate) => dtz.least <= limit && dtz.most >= limit && !isExact(dtz);
    await this.findDistances(candidates, "dtz", () => true);
    await this.boundFromAbove(candidates.filter(isOpen), limit - 1);
    await this.findDistances(candidates, "dtz", () => !candidates.some(isOpen));
  }

  /**
   * Proves wins without their exact distances. The tables' distances are stretched until the slowest move just
   * fits the limit. A stretched distance soon absorbs a short delay, so the analysis need not follow it further.
   */
  private async boundFromAbove(candidates: readonly Candidate[], limit: number): Promise<void> {
    if (!candidates[0]) return;
    const { winner } = candidates[0];
    const nearest = Math.min(...this.drawnWinsOf(winner).map(({ value }) => value.dtz.plies));
    const farthest = Math.max(...candidates.map(({ value }) => value.dtz.plies));
    const [room, needed] = [limit - 1 - nearest, farthest - nearest];
    if (needed <= 0 || room <= needed) return;
    const stretched = ({ dtz: { plies } }: Decisive) =>
      plies <= nearest ? plies : nearest + Math.floor(((plies - nearest) * room) / needed);
    const analysis = this.analyse(winner, stretched);
    while (analysis.depth < limit) await analysis.deepen(this);
    for (const candidate of candidates) {
      candidate.dtz = {
        least: candidate.dtz.least,
        most: analysis.bounds(candidate.position, candidate.value).most + 1,
      };
    }
  }

  private analyse(winner: Color, pliesOf: (value: Decisive) => number): Retrograde {
    return new Retrograde(winner, this.drawnWinsOf(winner), pliesOf);
  }

  /** The drawn positions that this side wins by the tables. Only those can stand in its way. */
  private drawnWinsOf(winner: Color): { position: Chess; value: Decisive }[] {
    return this.drawn.flatMap(({ position, value }) => {
      if (!value) throw new ProofStopped("not-covered");
      return isDecisive(value) && (value.outcome === "win") === (position.turn === winner) ? { position, value } : [];
    });
  }

  /** Whether the position counts as a draw, or its loser can move to one that does. */
  private isDrawnAtOnce(position: Chess, value: Decisive): boolean {
    if (this.includes(position)) return true;
    return value.outcome === "loss" && legalMoves(position).some((reply) => this.includes(after(position, reply)));
  }

  async value(position: Chess): Promise<Value> {
    await this.checkpoint();
    const key = positionKey(position);
    let value = this.values.get(key);
    if (!value) {
      value = this.checked((await findValue(position, this.localTablebases, this.context))?.value);
      this.values.set(key, value);
    }
    return value;
  }

  async winningMoves(position: Chess): Promise<WinningMove[]> {
    await this.checkpoint();
    const key = positionKey(position);
    let wins = this.wins.get(key);
    if (!wins) {
      const moves = legalMoves(position);
      const { probed } = await lookUp(position, moves, this.localTablebases, this.context);
      wins = moves.flatMap((move, index) => {
        const next = this.checked(probed.after[index]);
        return next.outcome === "loss" ? { move, next } : [];
      });
      this.wins.set(key, wins);
    }
    return wins;
  }

  private checked(value: Value | undefined): Value {
    if (!value || (isDecisive(value) && value.dtz.precision === "at-least")) throw new ProofStopped("not-covered");
    this.rounded ||= isDecisive(value) && value.dtz.precision === "rounded";
    return value;
  }

  /** Local probes never wait, so a long proof has to let other requests and the abort signal through by itself. */
  private async checkpoint(): Promise<void> {
    if (Date.now() >= this.pauseAt) {
      await sleep(0);
      this.pauseAt = Date.now() + MS_BETWEEN_PAUSES;
    }
    if (this.context.timeLeft() <= 0 || this.values.size > this.mostPositions) {
      throw new ProofStopped(whyLate(this.context));
    }
  }
}

const DRAWN: Bounds = { least: NEVER, most: NEVER };

const PLIES_OF: Record<Distance, (value: Decisive) => number> = {
  dtz: ({ dtz }) => dtz.plies,
  // An unknown distance counts as the shortest possible, so that it rules nothing out.
  dtm: ({ dtm }) => dtm ?? 1,
};

/** A table without distances to mate may stand in for a damaged one in the middle of an analysis. */
function knownDtm({ dtm }: Decisive): number {
  if (dtm === undefined) throw new ProofStopped("not-covered");
  return dtm;
}

/** Under the winner's best play the distance falls with every ply, which limits how far the pieces can travel. */
function mayReach(drawn: DrawnPosition, position: Chess, value: Decisive, distance: Distance): boolean {
  const there = drawn.value;
  const sameTurn = drawn.position.turn === position.turn;
  if (there && (!isDecisive(there) || (there.outcome === value.outcome) !== sameTurn)) return false;
  const plies = distance === "dtz" ? mostPlies(value.dtz) : PLIES_OF.dtm(value);
  const needed = (color: Color) => 2 * fewestMoves(color, position, drawn.position);
  const fewestPlies = Math.max(needed(position.turn) - 1, needed(opposite(position.turn)), 1);
  return plies - (there ? PLIES_OF[distance](there) : 1) >= fewestPlies;
}

/** A lower bound on the moves that take one side's pieces from one position to the other. */
function fewestMoves(color: Color, { board: from }: Chess, { board: to }: Chess): number {
  const [king, goal] = [from.kingOf(color) as Square, to.kingOf(color) as Square];
  return kingSteps(king, goal) + from[color].without(king).diff(to[color].without(goal)).size();
}
