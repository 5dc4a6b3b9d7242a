import type { Chess } from "chessops/chess";
import { COLORS, type Color, ROLES, type Square } from "chessops/types";
import { opposite, squareFile, squareRank } from "chessops/util";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES, isSamePosition } from "../chess/position.ts";
import { type RequestContext, whyLate } from "./context.ts";
import { lookUp } from "./lookup.ts";
import type { Tablebase } from "./tablebase.ts";
import { type Decisive, isDecisive, isMated, mostPlies, through, type Value } from "./value.ts";

/** A position that has stood twice, with its value in the tables where that is known. */
export interface Repeated {
  readonly position: Chess;
  readonly value: Value | undefined;
}

export class Unproven extends Error {
  constructor(readonly unproven: "time" | "over-budget" | "not-covered") {
    super(unproven);
  }
}

/** What is known of the plies that the winner needs from a position. */
interface Node {
  least: number;
  most: number;
  /** Dropped once the bounds meet, which keeps a long search small. */
  open?: { readonly position: Chess; readonly winnerMoves: boolean; steps?: Step[] } | undefined;
}

interface Step {
  readonly move: Move;
  readonly next: Decisive;
  /** The plies after it, by the tables. */
  readonly least: number;
  node?: Node;
}

const NEVER = Number.POSITIVE_INFINITY;
/** Bounds a search's memory, where its time has no limit. */
const MOST_POSITIONS = 500_000;
const POSITIONS_BETWEEN_PAUSES = 512;

/**
 * Measures how long a win takes if it must go round the repeated positions.
 *
 * A detour is never shorter, so the tables' distance is a lower bound. The search tries to keep to that bound,
 * with the winner's best move and every defence, and raises it where a repeated position is in the way. It stops
 * at a capture or pawn move, and wherever best play can meet no repeated position any more.
 */
export class DetourSearch {
  private readonly nodes = new Map<number, Node>();
  private expanded = 0;
  private rounded = false;

  constructor(
    private readonly metric: "dtz" | "dtm",
    private readonly repeated: readonly Repeated[],
    private readonly tablebases: readonly Tablebase[],
    private readonly context: RequestContext,
  ) {}

  /** With a doubt, the plies are a lower bound. A detour of over fifty moves counts as none: the game is drawn by then. */
  async measure(
    position: Chess,
    value: Decisive,
  ): Promise<{ plies: number; rounded: boolean; unproven?: Unproven["unproven"] }> {
    const node = this.nodeOf(position, value);
    const longest = this.pliesOf(value) + FIFTY_MOVES;
    try {
      while (node.least < node.most && node.least <= longest) await this.settle(node, node.least);
      return { plies: node.least > longest ? NEVER : node.least, rounded: this.rounded };
    } catch (error) {
      if (!(error instanceof Unproven)) throw error;
      return { plies: node.least, rounded: this.rounded, unproven: error.unproven };
    }
  }

  /** Works on a node until it is known whether the winner needs more than these plies. */
  private async settle(node: Node, plies: number): Promise<void> {
    while (node.open && node.least <= plies && plies < node.most) {
      const { open } = node;
      open.steps ??= await this.stepsFrom(open.position, open.winnerMoves);
      const { position, steps, winnerMoves } = open;
      if (winnerMoves) {
        const next = this.mostPromising(position, steps, node.least - 1);
        if (next) await this.settle(next, node.least - 1);
      } else {
        for (const step of steps) {
          step.node ??= this.nodeAfter(position, step);
          if (step.node.open) await this.settle(step.node, plies - 1);
          if (step.node.least >= plies) break;
        }
      }
      tighten(node, steps, winnerMoves ? Math.min : Math.max);
    }
  }

  /** Of the winner's moves that may be quick enough, one that is proven already is best. */
  private mostPromising(position: Chess, steps: Step[], plies: number): Node | undefined {
    let first: Node | undefined;
    for (const step of steps) {
      if (step.least <= plies) step.node ??= this.nodeAfter(position, step);
      if (!step.node || step.node.least > plies) continue;
      if (step.node.most <= plies) return step.node;
      first ??= step.node;
    }
    return first;
  }

  /** The winner's winning moves, or all of the loser's. */
  private async stepsFrom(position: Chess, winnerMoves: boolean): Promise<Step[]> {
    if (++this.expanded % POSITIONS_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
    if (this.context.timeLeft() <= 0 || this.expanded > MOST_POSITIONS) throw new Unproven(whyLate(this.context));
    const moves = legalMoves(position);
    const { probed, problem } = await lookUp(position, moves, this.tablebases, this.context);
    const steps: Step[] = [];
    moves.forEach((move, index) => {
      const next = probed.after[index];
      if (isDecisive(next) && (next.outcome === "loss") === winnerMoves) {
        steps.push({ move, next, least: this.pliesOf(through(move, next)) - 1 });
      }
    });
    const unmeasured = this.metric === "dtm" && steps.some(({ next }) => next.dtm === undefined);
    if (problem || unmeasured || steps.length === 0) throw new Unproven("not-covered");
    return steps;
  }

  private nodeAfter(position: Chess, step: Step): Node {
    if (!isZeroing(step.move) && !isMated(step.next)) return this.nodeOf(after(position, step.move), step.next);
    return { least: step.least, most: step.least };
  }

  private nodeOf(position: Chess, value: Decisive): Node {
    if (this.repeated.some((other) => isSamePosition(other.position, position))) return { least: NEVER, most: NEVER };
    const least = this.pliesOf(value);
    this.rounded ||= value.dtz.precision === "rounded";
    if (!this.repeated.some((other) => this.mayMeet(other, position, value))) return { least, most: least };
    const key = keyOf(position);
    const node = this.nodes.get(key) ?? {
      least,
      most: NEVER,
      open: { position, winnerMoves: value.outcome === "win" },
    };
    this.nodes.set(key, node);
    return node;
  }

  /** Under the winner's best play the distance falls with every ply, which limits how far the pieces can go. */
  private mayMeet(repeated: Repeated, position: Chess, value: Decisive): boolean {
    const there = repeated.value;
    const sameTurn = repeated.position.turn === position.turn;
    if (there && (!isDecisive(there) || (there.outcome === value.outcome) !== sameTurn)) return false;
    const plies = this.metric === "dtz" ? mostPlies(value.dtz) : this.pliesOf(value);
    const needed = (color: Color) => 2 * fewestMoves(color, position, repeated.position);
    const fewestPlies = Math.max(needed(position.turn) - 1, needed(opposite(position.turn)), 1);
    return plies - (there ? this.pliesOf(there) : 1) >= fewestPlies;
  }

  private pliesOf(value: Decisive): number {
    return this.metric === "dtz" ? value.dtz.plies : (value.dtm ?? 1);
  }
}

function tighten(node: Node, steps: readonly Step[], pick: (a: number, b: number) => number): void {
  const least = steps.map((step) => step.node?.least ?? step.least).reduce((a, b) => pick(a, b));
  const most = steps.map((step) => step.node?.most ?? NEVER).reduce((a, b) => pick(a, b));
  node.least = Math.max(node.least, least + 1);
  node.most = Math.max(node.least, most + 1);
  if (node.least === node.most) node.open = undefined;
}

/** A lower bound on the moves that take one side's pieces from one position to the other. */
function fewestMoves(color: Color, { board: from }: Chess, { board: to }: Chess): number {
  const [king, goal] = [from.kingOf(color) as Square, to.kingOf(color) as Square];
  const steps = Math.max(Math.abs(squareFile(king) - squareFile(goal)), Math.abs(squareRank(king) - squareRank(goal)));
  return steps + from[color].without(king).diff(to[color].without(goal)).size();
}

/** Tells apart positions that have the same material and pawns. Eight pieces fit. */
function keyOf({ board, turn }: Chess): number {
  let key = turn === "white" ? 0 : 1;
  for (const color of COLORS) {
    for (const role of ROLES) {
      if (role !== "pawn" && board[role].nonEmpty())
        for (const square of board.pieces(color, role)) key = key * 64 + square;
    }
  }
  return key;
}
