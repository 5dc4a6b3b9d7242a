import type { Chess } from "chessops/chess";
import { COLORS, type Color, ROLES, type Square } from "chessops/types";
import { opposite, squareFile, squareRank } from "chessops/util";
import { after, isZeroing, legalMoves, type Move } from "../chess/moves.ts";
import { FIFTY_MOVES, isSamePosition } from "../chess/position.ts";
import type { Budget } from "./budget.ts";
import { lookUp } from "./look-up.ts";
import type { Tablebase } from "./tablebase.ts";
import { type Decisive, isDecisive, isMated, mostPlies, through, type Value } from "./value.ts";

/** A position that has stood twice, with its value in the tables where that is known. */
export interface Repeated {
  readonly position: Chess;
  readonly value: Value | undefined;
}

export class Unproven extends Error {
  constructor(readonly doubt: "time" | "not-covered") {
    super(doubt);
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
    private readonly budget: Budget,
  ) {}

  /** With a doubt, the plies are a lower bound. A detour of over fifty moves counts as none: the game is drawn by then. */
  async measure(
    position: Chess,
    value: Decisive,
  ): Promise<{ plies: number; rounded: boolean; doubt?: Unproven["doubt"] }> {
    const node = this.nodeOf(position, value);
    const longest = this.pliesOf(value) + FIFTY_MOVES;
    try {
      while (node.least < node.most && node.least <= longest) await this.winsWithin(node, node.least);
      return { plies: node.least > longest ? NEVER : node.least, rounded: this.rounded };
    } catch (error) {
      if (!(error instanceof Unproven)) throw error;
      return { plies: node.least, rounded: this.rounded, doubt: error.doubt };
    }
  }

  private async winsWithin(node: Node, plies: number): Promise<boolean> {
    while (node.open && node.least <= plies && plies < node.most) {
      const { open } = node;
      open.steps ??= await this.stepsFrom(open.position, open.winnerMoves);
      const { position, steps, winnerMoves } = open;
      const least = (step: Step) => 1 + (step.node?.least ?? this.pliesAfter(step));
      const most = (step: Step) => 1 + (step.node?.most ?? NEVER);
      const pick = winnerMoves ? Math.min : Math.max;
      node.least = Math.max(node.least, pick(...steps.map(least)));
      node.most = Math.max(node.least, pick(...steps.map(most)));
      if (node.least === node.most) node.open = undefined;
      if (node.least > plies || plies >= node.most) break;

      const step = winnerMoves
        ? steps.reduce((best, other) => (least(other) < least(best) ? other : best))
        : (steps.find((other) => most(other) > plies) as Step);
      step.node ??= this.nodeAfter(position, step);
      await this.winsWithin(step.node, winnerMoves ? node.least - 1 : plies - 1);
    }
    return node.most <= plies;
  }

  /** The winner's winning moves, or all of the loser's. */
  private async stepsFrom(position: Chess, winnerMoves: boolean): Promise<Step[]> {
    if (++this.expanded % POSITIONS_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
    if (this.budget.timeLeft() <= 0 || this.expanded > MOST_POSITIONS) throw new Unproven("time");
    const moves = legalMoves(position);
    const { facts, obstacle } = await lookUp(position, moves, this.tablebases, this.budget);
    const steps: Step[] = [];
    moves.forEach((move, index) => {
      const next = facts.after[index];
      if (isDecisive(next) && (next.outcome === "loss") === winnerMoves) steps.push({ move, next });
    });
    const unmeasured = this.metric === "dtm" && steps.some(({ next }) => next.dtm === undefined);
    if (obstacle || unmeasured || steps.length === 0) throw new Unproven("not-covered");
    return steps;
  }

  private nodeAfter(position: Chess, step: Step): Node {
    if (!isZeroing(step.move) && !isMated(step.next)) return this.nodeOf(after(position, step.move), step.next);
    return { least: this.pliesAfter(step), most: this.pliesAfter(step) };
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

  private pliesAfter({ move, next }: Step): number {
    return this.pliesOf(through(move, next)) - 1;
  }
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
