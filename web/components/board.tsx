/** The board of a game. It takes legal moves only, and asks for the piece when a pawn promotes. */
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Color } from "chessops/types";
import { roleToChar } from "chessops/util";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fenOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { isNullMove, legalMoves, PROMOTIONS } from "../../lib/chess/moves.ts";
import { capitalised } from "../../lib/wording.ts";
import { Chessground, PieceIcon } from "./chessground.tsx";
import { Button } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";
import { mapClasses, type ResultMap } from "./map.tsx";

const squaresOf = (uci: string): [Key, Key] => [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];

export function arrow(uci: string, brush: "green" | "red" | "yellow"): DrawShape {
  const [orig, dest] = squaresOf(uci);
  return { orig, dest, brush };
}

/** A circle around the piece that makes the move. */
export const circle = (uci: string): DrawShape => ({ orig: squaresOf(uci)[0], brush: "green" });

/** What shows an idea on the board: the names of squares, and arrows as the API writes them, such as Ge2e4. */
export interface Marks {
  squares?: readonly string[];
  arrows?: readonly string[];
}

const BRUSHES: Record<string, string> = { G: "green", R: "red", Y: "yellow", B: "blue" };

function shapesOf({ squares = [], arrows = [] }: Marks): DrawShape[] {
  return [...squares, ...arrows].map((mark) => {
    const [orig, dest] = mark.match(/[a-h][1-8]/g) as [Key, Key?];
    return { orig, dest: dest === orig ? undefined : dest, brush: BRUSHES[mark.charAt(0)] ?? "blue" };
  });
}

interface BoardProps {
  game: Game;
  orientation: Color;
  shapes?: DrawShape[];
  marks?: Marks;
  /** `MapLegend` says what its colours mean. */
  map?: ResultMap;
  /** Receives each square that the player presses. */
  onSelect?(square: Key): void;
  /** Receives a legal move in UCI. Without it, no piece can be moved. */
  onMove?(uci: string): void;
}

export function Board({ game, orientation, shapes = [], marks, map, onSelect, onMove }: BoardProps): VNode {
  const { position } = game;
  const { turn } = position;
  const fen = fenOf(position);
  const legal = legalMoves(position).map(({ uci }) => uci);
  const last = game.moves.at(-1);
  const [promotion, setPromotion] = useState<{ fen: string; squares: string }>();

  const dests = new Map<Key, Key[]>();
  for (const [from, to] of legal.map(squaresOf)) dests.set(from, [...(dests.get(from) ?? []), to]);
  const move = (from: Key, to: Key): void => {
    if (legal.includes(from + to)) onMove?.(from + to);
    else if (legal.includes(`${from}${to}q`)) setPromotion({ fen, squares: from + to });
  };
  const promote = (uci: string): void => {
    setPromotion(undefined);
    onMove?.(uci);
  };

  return (
    <>
      <Chessground
        label={`Chess board, ${turn} to move`}
        config={{
          fen,
          orientation,
          turnColor: turn,
          check: position.isCheck(),
          lastMove: last && !isNullMove(last) ? squaresOf(last.uci) : undefined,
          movable: { color: onMove && turn, free: false, dests },
        }}
        shapes={[...shapesOf(marks ?? {}), ...shapes]}
        squareClasses={map && mapClasses(map)}
        onSelect={onSelect}
        onMove={move}
      />
      {promotion?.fen === fen && (
        <Dialog title="Promote to" onCancel={() => setPromotion(undefined)}>
          <div class="row promotions">
            {PROMOTIONS.map((role) => (
              <Button
                key={role}
                aria-label={capitalised(role)}
                onClick={() => promote(promotion.squares + roleToChar(role))}
              >
                <PieceIcon color={turn} role={role} />
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
