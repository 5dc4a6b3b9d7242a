import type { Chess } from "chessops/chess";
import type { Role } from "chessops/types";
import type { Budget } from "../analysis/budget.ts";
import { fitsTables, type Tablebase } from "../analysis/tablebase.ts";
import { bestOf, DRAW as DRAWN, type Value as Worth } from "../analysis/value.ts";
import type { Move } from "../chess/moves.ts";
import { isInCheck } from "./geometry.ts";
import { afterDoubleStep, enPassantValue, type Lookup, MOST_MOVES, quietMoves, zeroingMoves } from "./moves.ts";
import {
  BLACK,
  BLACK_TO_MOVE,
  Code,
  kingSlot,
  type Material,
  type Placement,
  pieceOf,
  Slot,
  squareOrOffBoard,
  turnOf,
  WHITE,
  withPiece,
  withSquare,
} from "./placement.ts";
import { openTables } from "./reader.ts";
import { DRAW, isWin, matePlies, type Value, zeroingPlies } from "./value.ts";

const MOST_PIECES = 4;

export interface EmbeddedTablebase extends Tablebase {
  /** For a position of up to four pieces. Throws where a table is damaged. */
  exactValue(position: Chess): Worth;
}

/** The tables in a folder. */
export function embeddedTablebase(folder: string): EmbeddedTablebase {
  const lookup = openTables(folder);
  const read = ({ material, placement, doubleStepped }: TablePosition): Worth =>
    unpack(doubleStepped ? afterDoubleStep(material, placement, doubleStepped, lookup) : lookup(material, placement));
  return {
    source: "embedded",
    isLocal: true,
    exactValue: (position) => read(pack(position)),
    value: (position, budget) => attempt(position, budget, read),
    facts: (position, moves, budget) =>
      attempt(position, budget, (root) => {
        const after = moves.map((move) => read(play(root, move)));
        // The moves prove the position's own value, which saves reading a second block.
        return { own: bestOf(moves, after), after };
      }),
    drawingReplies: (position, move, limit, budget) =>
      attempt(position, budget, (root) => drawingMoves(play(root, move), limit, lookup)) ?? limit,
  };
}

function attempt<Result>(position: Chess, budget: Budget, read: (root: TablePosition) => Result): Result | undefined {
  if (!fitsTables(position, MOST_PIECES)) return undefined;
  try {
    return read(pack(position));
  } catch (error) {
    budget.observer.warn("An embedded table cannot be read", error);
    return undefined;
  }
}

/** A position in the tables' terms. `doubleStepped` is the slot of a pawn that may be taken en passant. */
interface TablePosition {
  material: Material;
  placement: Placement;
  doubleStepped: number | undefined;
}

const scratch = new Int32Array(MOST_MOVES);

function drawingMoves({ material, placement, doubleStepped }: TablePosition, limit: number, lookup: Lookup): number {
  const side = turnOf(placement);
  let count = 0;
  for (let left = quietMoves(material, placement, scratch); left > 0; left--) {
    const next = scratch[left - 1]!;
    if (!isInCheck(material, next, side) && lookup(material, next) === DRAW && ++count >= limit) return limit;
  }
  for (let left = zeroingMoves(material, placement, lookup, scratch); left > 0; left--) {
    if (scratch[left - 1] === DRAW) count++;
  }
  if (doubleStepped && enPassantValue(material, placement, doubleStepped, lookup) === DRAW) count++;
  return Math.min(count, limit);
}

function pack({ board, turn, epSquare }: Chess): TablePosition {
  const packed: TablePosition = {
    material: 0,
    placement: turn === "white" ? 0 : BLACK_TO_MOVE,
    doubleStepped: undefined,
  };
  for (const square of board.occupied) {
    const side = board.white.has(square) ? WHITE : BLACK;
    const role = board.getRole(square) as Role;
    const slot = role === "king" ? kingSlot(side) : packed.material === 0 ? Slot.a : Slot.b;
    if (role !== "king") packed.material = withPiece(packed.material, slot, pieceOf(side, Code[role]));
    packed.placement |= square << slot;
    if (epSquare === (square ^ 8)) packed.doubleStepped = slot;
  }
  return packed;
}

function play(root: TablePosition, { from, to, piece: role, captured, promotion }: Move): TablePosition {
  let { material, placement } = root;
  const side = turnOf(placement);
  const a = squareOrOffBoard(material, placement, Slot.a);
  const slot = role === "king" ? kingSlot(side) : from === a ? Slot.a : Slot.b;
  if (captured) {
    const victim = role === "king" ? (to === a ? Slot.a : Slot.b) : Slot.a + Slot.b - slot;
    material = withPiece(material, victim, 0);
    placement = withSquare(placement, victim, 0);
  }
  if (promotion) material = withPiece(material, slot, pieceOf(side, Code[promotion]));
  const doubleStepped = role === "pawn" && Math.abs(to - from) === 16 ? slot : undefined;
  return { material, placement: withSquare(placement, slot, to) ^ BLACK_TO_MOVE, doubleStepped };
}

function unpack(value: Value): Worth {
  if (value === DRAW) return DRAWN;
  const dtz = { plies: zeroingPlies(value), precision: "exact" } as const;
  return { outcome: isWin(value) ? "win" : "loss", dtz, dtm: matePlies(value) };
}
