import { Chessground } from "@lichess-org/chessground";
import type { Color, Key } from "@lichess-org/chessground/types";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import { byId } from "./dom.ts";

export const turnOf = (fen: string): Color => (fen.includes(" w ") ? "white" : "black");

const squaresOf = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

/** `onMove` gets the UCI of a move made with the pointer, or nothing where a promotion was called off. */
export function createBoard(onMove: (uci: string | undefined) => void) {
  const ground = Chessground(byId("board"), {
    premovable: { enabled: false },
    movable: { rookCastle: false, events: { after: async (from, to) => onMove(await completeMove(from, to)) } },
  });

  async function completeMove(from: Key, to: Key): Promise<string | undefined> {
    if (ground.state.pieces.get(to)?.role !== "pawn" || !/[18]/.test(to)) return from + to;
    const dialog = byId<HTMLDialogElement>("promotion");
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    return dialog.returnValue ? from + to + dialog.returnValue : undefined;
  }

  return {
    /** Without the legal moves any move may be tried, and the service judges it. */
    show(game: PlayAnswer, orientation: Color, legalMoves: readonly string[] | undefined): void {
      const last = game.moves.at(-1);
      const dests = new Map<Key, Key[]>();
      for (const [from, to] of legalMoves?.map(squaresOf) ?? []) dests.set(from, [...(dests.get(from) ?? []), to]);
      const turnColor = turnOf(game.fen);
      ground.set({
        fen: game.fen,
        orientation,
        turnColor,
        lastMove: last && squaresOf(last.uci),
        check: /[+#]$/.test(last?.san ?? ""),
        movable: { color: turnColor, free: legalMoves === undefined, dests },
      });
      const pieces = [...ground.state.pieces].map(([square, { color, role }]) => `${color} ${role} ${square}`);
      byId("board").ariaLabel = `Chess board, ${turnColor} to move: ${pieces.join(", ")}`;
    },
  };
}
