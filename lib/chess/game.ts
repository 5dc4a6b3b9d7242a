/** One line of play with its history, which decides repetitions, the 50-move rule and the result. */
import type { Chess } from "chessops/chess";
import { after, isNullMove, type Move } from "./moves.ts";
import { FIFTY_MOVES, isSamePosition } from "./position.ts";
import { sanOf } from "./san.ts";

export const STATUSES = [
  "ongoing",
  "checkmate",
  "stalemate",
  "insufficient-material",
  "fifty-moves",
  "threefold-repetition",
] as const;
export type Status = (typeof STATUSES)[number];

export const RESULTS = ["1-0", "0-1", "1/2-1/2", "*"] as const;
export type Result = (typeof RESULTS)[number];

/** A start position and the moves played from it. A ply is the number of moves played so far. */
export class Game {
  readonly moves: Move[] = [];
  private readonly positions: Chess[];
  /** For each ply, how often its position has occurred so far. It is counted on demand, as most plies never need it. */
  private readonly visits: number[] = [];
  private readonly nullMovePlies: number[] = [];
  private readonly sans: string[] = [];

  constructor(readonly start: Chess) {
    this.positions = [start];
  }

  get position(): Chess {
    return this.positionAt(this.moves.length);
  }

  positionAt(ply: number): Chess {
    return this.positions[ply] as Chess;
  }

  /** The SAN of the move that was played at this ply. */
  sanAt(ply: number): string {
    this.sans[ply] ??= sanOf(this.positionAt(ply), this.moves[ply] as Move);
    return this.sans[ply];
  }

  play(move: Move): void {
    this.positions.push(after(this.position, move));
    const ply = this.moves.push(move);
    if (isNullMove(move)) this.nullMovePlies.push(ply);
  }

  /** How often a position has occurred up to a ply, counting only the times that matter for a repetition. */
  visitsTo(position: Chess, upTo = this.moves.length): number {
    let visits = 0;
    for (let ply = upTo, first = this.earliestToMatter(ply); ply >= first; ply--) {
      if (isSamePosition(position, this.positionAt(ply))) visits++;
    }
    return visits;
  }

  private visitsAt(ply: number): number {
    this.visits[ply] ??= this.visitsTo(this.positionAt(ply), ply);
    return this.visits[ply];
  }

  /** A new game that stands at this ply and knows the same repetitions, for trying out other moves. */
  fork(ply = this.moves.length): Game {
    const first = this.earliestToMatter(ply);
    const fork = new Game(this.positionAt(first));
    for (const move of this.moves.slice(first, ply)) fork.play(move);
    return fork;
  }

  /** The positions that have occurred twice by this ply and can still occur again. */
  repeatedBy(ply: number): Chess[] {
    const repeated: Chess[] = [];
    for (let earlier = ply, first = this.earliestToMatter(ply); earlier >= first; earlier--) {
      const position = this.positionAt(earlier);
      if (this.visitsAt(earlier) === 1 || repeated.some((other) => isSamePosition(other, position))) continue;
      repeated.push(position);
    }
    return repeated;
  }

  /** A caller that has listed the legal moves can say whether there are any. */
  status(canMove = this.position.hasDests()): Status {
    const { position } = this;
    if (!canMove) return position.isCheck() ? "checkmate" : "stalemate";
    if (position.isInsufficientMaterial()) return "insufficient-material";
    if (position.halfmoves >= FIFTY_MOVES) return "fifty-moves";
    return this.visitsAt(this.moves.length) >= 3 ? "threefold-repetition" : "ongoing";
  }

  result(): Result {
    const status = this.status();
    if (status === "checkmate") return this.position.turn === "white" ? "0-1" : "1-0";
    return status === "ongoing" ? "*" : "1/2-1/2";
  }

  /**
   * The first ply whose position can count towards a repetition at this ply. No position before a capture or pawn
   * move can recur, and fifty moves after one the game is drawn anyway. Positions before a null move do not count.
   */
  earliestToMatter(ply: number): number {
    const lastNullMove = this.nullMovePlies.findLast((earlier) => earlier <= ply) ?? 0;
    return Math.max(lastNullMove, ply - Math.min(this.positionAt(ply).halfmoves, FIFTY_MOVES));
  }
}
