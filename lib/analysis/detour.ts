// Proves that a win survives the drawn positions by playing it out. The winner tries the quickest moves first, and
// every defence is followed until no drawn position can be reached any more. Most defences get there at once, so this
// is usually far cheaper than a retrograde analysis. But it finds some way to win, and not always the quickest.

import type { Chess } from "chessops/chess";
import { after, isZeroing, legalMoves } from "../chess/moves.ts";
import { NEVER, positionKey, type TableProbes } from "./retrograde.ts";
import { type Decisive, isDecisive, isMated, valueOfMove } from "./value.ts";

/** A search gives up after this many positions, as a retrograde analysis may then be quicker. */
const MOST_POSITIONS = 300;

export interface Obstacles extends TableProbes {
  includes(position: Chess): boolean;
  /** Whether best play by DTZ from a position may run into a drawn one. */
  areInTheWay(position: Chess, value: Decisive): boolean;
}

/** An upper bound on a position's DTZ that is at most `limit`. It is `NEVER` if the search finds no such proof. */
export function boundByDetour(start: Chess, startValue: Decisive, limit: number, drawn: Obstacles): Promise<number> {
  /** A position counts as `NEVER` while it is being searched, so that no proof goes round in a circle. */
  const bounds = new Map<number, number>();

  async function bound(position: Chess, value: Decisive, pliesLeft: number): Promise<number> {
    if (value.dtz.plies > pliesLeft || drawn.includes(position)) return NEVER;
    if (!drawn.areInTheWay(position, value)) return value.dtz.plies;
    const key = positionKey(position);
    if (!bounds.has(key) && bounds.size < MOST_POSITIONS) {
      bounds.set(key, NEVER);
      bounds.set(key, await (value.outcome === "win" ? someWin : everyDefence)(position, pliesLeft));
    }
    const plies = bounds.get(key) ?? NEVER;
    return plies <= pliesLeft ? plies : NEVER;
  }

  async function someWin(position: Chess, pliesLeft: number): Promise<number> {
    const wins = (await drawn.winningMoves(position))
      .map(({ move, next }) => ({ move, next, tablePlies: valueOfMove(move, next).dtz.plies }))
      .sort((a, b) => a.tablePlies - b.tablePlies);
    for (const { move, next, tablePlies } of wins) {
      const isFinal = isZeroing(move) || isMated(next);
      const plies = isFinal ? tablePlies : 1 + (await bound(after(position, move), next, pliesLeft - 1));
      if (plies <= pliesLeft) return plies;
    }
    return NEVER;
  }

  /** The position is lost by the tables, so the loser's captures and pawn moves lose, and they end the count. */
  async function everyDefence(position: Chess, pliesLeft: number): Promise<number> {
    let longest = 1;
    for (const move of legalMoves(position)) {
      if (isZeroing(move) || longest === NEVER) continue;
      const next = after(position, move);
      const value = await drawn.value(next);
      longest = Math.max(longest, isDecisive(value) ? 1 + (await bound(next, value, pliesLeft - 1)) : NEVER);
    }
    return longest;
  }

  return bound(start, startValue, limit);
}
