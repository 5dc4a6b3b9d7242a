import { Chessground } from "@lichess-org/chessground";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Color, Key, Piece } from "@lichess-org/chessground/types";
import { byId } from "./dom.ts";
import { askPromotion } from "./promotion.ts";
import type { Position } from "./rules.ts";

const squaresOf = (uci: string): [Key, Key] => [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];

export function arrow(uci: string, brush: "green" | "red" | "yellow"): DrawShape {
  const [orig, dest] = squaresOf(uci);
  return { orig, dest, brush };
}

export const circle = (uci: string): DrawShape => ({ orig: squaresOf(uci)[0], brush: "green" });

const ground = Chessground(byId("board"), {
  premovable: { enabled: false },
  movable: { rookCastle: false },
  animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
});

// chessground remembers where it stands, and does not notice when text above it pushes it along.
byId("board").addEventListener("pointerdown", () => ground.state.dom.bounds.clear(), { capture: true });

let drawn = "";

function describe(opening: string): void {
  const pieces = [...ground.state.pieces].map(([square, { color, role }]) => `${color} ${role} ${square}`);
  byId("board").ariaLabel = `${opening}: ${pieces.join(", ")}`;
}

export interface Scene {
  position: Position;
  orientation: Color;
  marks: DrawShape[];
  /** Without it, no piece moves. */
  onMove: ((uci: string) => void) | undefined;
}

export function showPosition(scene: Scene): void {
  const { position, orientation, marks, onMove } = scene;
  const { fen, turn, check, lastMove, legalMoves } = position;
  ground.setAutoShapes(marks);
  // An answer that leaves the position alone must not disturb a piece in the player's hand.
  const wanted = [fen, orientation, lastMove, Boolean(onMove)].join();
  if (wanted === drawn) return;
  drawn = wanted;

  const dests = new Map<Key, Key[]>();
  for (const [from, to] of legalMoves.map(squaresOf)) dests.set(from, [...(dests.get(from) ?? []), to]);
  const after = async (from: Key, to: Key): Promise<void> => {
    const piece = legalMoves.includes(from + to) ? "" : await askPromotion(turn);
    if (drawn !== wanted) return;
    drawn = "";
    if (piece !== undefined) onMove?.(from + to + piece);
    // The move was called off or refused, so its piece goes back.
    if (drawn === "") showPosition(scene);
  };
  ground.cancelMove();
  ground.set({
    fen,
    orientation,
    turnColor: turn,
    check,
    lastMove: lastMove ? squaresOf(lastMove) : undefined,
    autoCastle: true,
    movable: { color: onMove && turn, free: false, dests, events: { after } },
    draggable: { deleteOnDropOff: false },
    events: { change: undefined, select: undefined },
  });
  describe(`Chess board, ${turn} to move`);
}

/** What a tap on a square does while a position is set up. */
export type Tool = Piece | "move" | "erase";

export function showDraft(placement: string, orientation: Color, tool: Tool, onChange: (to: string) => void): void {
  const change = (): void => onChange(ground.getFen());
  const select = (square: Key): void => {
    if (tool === "move") return;
    const there = ground.state.pieces.get(square);
    const placed = tool === "erase" || (there?.role === tool.role && there.color === tool.color) ? undefined : tool;
    const changes = new Map<Key, Piece | undefined>();
    for (const [other, { role, color }] of ground.state.pieces) {
      if (role === "king" && placed?.role === role && placed.color === color) changes.set(other, undefined);
    }
    ground.setPieces(changes.set(square, placed));
    change();
  };
  drawn = "draft";
  ground.setAutoShapes([]);
  ground.cancelMove();
  ground.set({
    fen: placement,
    orientation,
    check: false,
    lastMove: undefined,
    autoCastle: false,
    movable: {
      color: tool === "move" ? "both" : undefined,
      free: true,
      dests: undefined,
      events: { after: undefined },
    },
    draggable: { deleteOnDropOff: true },
    events: { change, select },
  });
  describe("Chess board, being set up");
}
