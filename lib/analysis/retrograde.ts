// Corrects the tables' distances for a game in which some positions count as draws.
//
// Few values rest on any one position, so the analysis works backwards from the drawn ones and visits only those.
// Like the solver, it goes through the distances in rising order. A position is *delayed* if the winner can no
// longer finish in the plies that the tables give. Its predecessors are then examined in turn, and it gets its new
// distance when the analysis reaches that number of plies. A position that never gets one is a draw.
// See https://www.chessprogramming.org/Retrograde_Analysis.

import { attacks } from "chessops/attacks";
import type { Chess } from "chessops/chess";
import { COLORS, type Color, type Piece, ROLES, type Square } from "chessops/types";
import { opposite } from "chessops/util";
import { after, isZeroing, type Move } from "../chess/moves.ts";
import { type Decisive, isDecisive, isMated, type Value, valueOfMove } from "./value.ts";

/** The distance of a win that the drawn positions prevent. */
export const NEVER = Number.POSITIVE_INFINITY;

/** What is known of a distance in plies. */
export interface Bounds {
  readonly least: number;
  readonly most: number;
}

/** A winning move, with the opponent's value after it. */
export interface WinningMove {
  readonly move: Move;
  readonly next: Decisive;
}

/** How the analysis reads the tables. Either method may throw, and the analysis can be resumed afterwards. */
export interface TableProbes {
  value(position: Chess): Promise<Value>;
  winningMoves(position: Chess): Promise<WinningMove[]>;
}

interface Node {
  readonly position: Chess;
  readonly tablePlies: number;
  /** This is set when the position is examined, at its distance in the tables. */
  isDelayed?: boolean;
  /** The corrected distance, once it is known. */
  plies?: number | undefined;
  /** With the loser to move: the delayed positions that a move leads to. */
  readonly delayedSuccessors: Node[];
  /** With the winner to move: the moves that win by the tables. */
  wins?: Edge[];
}

interface Edge {
  readonly move: Move;
  /** The tables' distance, with this move counted. */
  readonly tablePlies: number;
  /** False for a capture, pawn move or mate, after which no drawn position can come again. */
  readonly canBeDelayed: boolean;
  /** The key of the position after the move, once it is needed. */
  key?: number;
}

/** The analysis of one side's wins, among positions that have the same material and pawns. */
export class Retrograde {
  /** Every distance up to this many plies is final. */
  depth = -1;
  /** How many positions have been probed. */
  probes = 0;
  /** No distance can change at a depth beyond this one, so the analysis is finished when it gets there. */
  private horizon = 0;
  private readonly nodes = new Map<number, Node>();
  /** By the tables' distance: the positions that may be delayed. */
  private readonly candidates: Node[][] = [];
  /** By the tables' distance: the delayed positions whose predecessors are still to be found. */
  private readonly frontier: Node[][] = [];
  /** The delayed positions that have no new distance yet. */
  private unresolved: Node[] = [];

  /** `pliesOf` reads a distance from a table's value. If it overstates distances, the results are upper bounds. */
  constructor(
    private readonly winner: Color,
    drawn: readonly { position: Chess; value: Decisive }[],
    private readonly pliesOf: (value: Decisive) => number,
  ) {
    for (const { position, value } of drawn) {
      const node = { position, tablePlies: pliesOf(value), isDelayed: true, plies: NEVER, delayedSuccessors: [] };
      this.nodes.set(positionKey(position), node);
      this.schedule(this.frontier, node.tablePlies, node);
    }
  }

  /** What is known so far of the distance of a position that the winner wins by the tables. */
  bounds(position: Chess, value: Decisive): Bounds {
    const node = this.nodes.get(positionKey(position));
    const isFinished = this.depth > this.horizon;
    if (node?.isDelayed)
      return { least: node.plies ?? (isFinished ? NEVER : this.depth + 1), most: node.plies ?? NEVER };
    const tablePlies = this.pliesOf(value);
    return { least: tablePlies, most: isFinished || this.isPast(value) ? tablePlies : NEVER };
  }

  /** Settles the distances of one more ply. */
  async deepen(tables: TableProbes): Promise<void> {
    const frontier = this.frontier[this.depth] ?? [];
    for (; frontier.length > 0; frontier.pop()) await this.addPredecessors(frontier.at(-1) as Node, tables);
    const candidates = this.candidates[this.depth + 1] ?? [];
    for (const node of candidates) {
      if (node.position.turn === this.winner) node.wins ??= await this.edgesFrom(node.position, tables);
    }

    this.depth++;
    const waiting = this.unresolved.concat(candidates);
    for (const node of waiting) node.plies = node.wins ? this.quickestWin(node, node.wins) : this.slowestLoss(node);
    this.unresolved = waiting.filter(({ plies }) => plies === undefined);
    if (this.unresolved.length < waiting.length) this.horizon = Math.max(this.horizon, this.depth + 1);
    for (const node of candidates) {
      node.isDelayed = node.plies !== node.tablePlies;
      if (node.isDelayed) this.schedule(this.frontier, this.depth, node);
    }
  }

  private async addPredecessors(delayed: Node, tables: TableProbes): Promise<void> {
    const winnerMoved = delayed.position.turn !== this.winner;
    for (const position of predecessors(delayed.position)) {
      const key = positionKey(position);
      let node = this.nodes.get(key);
      if (!node) {
        this.probes++;
        const value = await tables.value(position);
        if (!isDecisive(value) || (value.outcome === "win") !== winnerMoved) continue;
        // The winner has a quicker move here, so this one does not matter.
        if (winnerMoved && this.isPast(value)) continue;
        node = { position, tablePlies: this.pliesOf(value), delayedSuccessors: [] };
        this.nodes.set(key, node);
        this.schedule(this.candidates, Math.max(node.tablePlies, this.depth + 1), node);
      } else if (!winnerMoved && node.plies === this.depth) {
        // A rounded distance was a ply short, so this position was settled before its slowest move was examined.
        node.plies = undefined;
        this.schedule(this.candidates, this.depth + 1, node);
      }
      if (!winnerMoved) node.delayedSuccessors.push(delayed);
    }
  }

  private async edgesFrom(position: Chess, tables: TableProbes): Promise<Edge[]> {
    return (await tables.winningMoves(position)).map(({ move, next }) => {
      const canBeDelayed = !isZeroing(move) && !isMated(next);
      const tablePlies = canBeDelayed ? this.pliesOf(next) + 1 : this.pliesOf(valueOfMove(move, next));
      this.horizon = Math.max(this.horizon, tablePlies);
      return { move, tablePlies, canBeDelayed };
    });
  }

  /** The winner needs one move that finishes in time. */
  private quickestWin({ position, tablePlies }: Node, wins: readonly Edge[]): number | undefined {
    let quickest = NEVER;
    let drawing = 0;
    for (const edge of wins) {
      if (edge.tablePlies > this.depth) continue;
      if (edge.canBeDelayed) edge.key ??= positionKey(after(position, edge.move));
      const next = edge.key === undefined ? undefined : this.nodes.get(edge.key);
      quickest = Math.min(quickest, next ? (next.plies ?? NEVER) + 1 : edge.tablePlies);
      if (next?.plies === NEVER) drawing++;
    }
    if (quickest <= this.depth) return Math.max(quickest, tablePlies);
    return drawing === wins.length ? NEVER : undefined;
  }

  /** The loser holds out for as long as any move does. Only the delayed ones can outlast the tables' distance. */
  private slowestLoss({ delayedSuccessors }: Node): number | undefined {
    if (delayedSuccessors.some(({ plies }) => plies === NEVER)) return NEVER;
    return delayedSuccessors.every(({ plies = NEVER }) => plies < this.depth) ? this.depth : undefined;
  }

  /** Whether the analysis has passed a value's distance. A rounded distance may be a ply longer than it says. */
  private isPast(value: Decisive): boolean {
    return this.pliesOf(value) + Number(value.dtz.precision === "rounded") <= this.depth;
  }

  private schedule(byDepth: Node[][], depth: number, node: Node): void {
    byDepth[depth] ??= [];
    byDepth[depth].push(node);
    this.horizon = Math.max(this.horizon, depth + 1);
  }
}

/** The legal positions from which a move that is no capture or pawn move leads to this one. */
function predecessors(position: Chess): Chess[] {
  const { board, turn } = position;
  const mover = opposite(turn);
  const king = board.kingOf(turn) as Square;
  const found: Chess[] = [];
  for (const to of board[mover].diff(board.pawn)) {
    const piece = board.get(to) as Piece;
    for (const from of attacks(piece, to, board.occupied).diff(board.occupied)) {
      const before = position.clone();
      before.board.take(to);
      before.board.set(from, piece);
      before.turn = mover;
      before.epSquare = undefined;
      if (before.kingAttackers(king, mover, before.board.occupied).isEmpty()) found.push(before);
    }
  }
  return found;
}

/** A number that tells apart positions with the same material and pawns. Eight pieces fit into it. */
export function positionKey({ board, turn }: Chess): number {
  let key = turn === "white" ? 0 : 1;
  for (const role of ROLES) {
    if (role === "pawn" || board[role].isEmpty()) continue;
    for (const color of COLORS) {
      for (let left = board.pieces(color, role); left.nonEmpty(); left = left.withoutFirst()) {
        key = key * 64 + (left.first() as Square);
      }
    }
  }
  return key;
}
