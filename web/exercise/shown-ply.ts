/** Decides which position of an attempt is on the board: the latest, one that the player picks, or a refutation's. */
import { useEffect, useState } from "preact/hooks";
import type { Game } from "../../lib/chess/game.ts";

/** The mistake stays on the board for longer, because its arrows and its reason need reading. */
const PAUSE_MS = { mistake: 1600, move: 900 };

/**
 * Returns how many of the game's moves are on the board, and the function that picks another number.
 * With `playFrom`, the moves from that ply on play by themselves until the player picks one.
 */
export function useShownPly(game: Game, playFrom: number | undefined): [number, (ply: number) => void] {
  const { length } = game.moves;
  const key = `${playFrom} ${game.moves.map(({ uci }) => uci)}`;
  const initial = { key, ply: playFrom ?? length, playing: playFrom !== undefined };
  const [chosen, choose] = useState(initial);
  const { ply, playing } = chosen.key === key ? chosen : initial;
  useEffect(() => {
    if (chosen.key !== key) choose(initial);
    if (!playing || ply >= length) return undefined;
    const pause = ply === playFrom ? PAUSE_MS.mistake : PAUSE_MS.move;
    const timer = setTimeout(() => choose({ key, ply: ply + 1, playing }), pause);
    return () => clearTimeout(timer);
  }, [key, ply, playing]);
  return [ply, (picked) => choose({ key, ply: picked, playing: false })];
}
