/**
 * Remembers the positions whose answer the player has lately seen, in a hint or in the analysis.
 * It is stored, so that restarting an exercise or reloading the page does not make a solution unaided.
 */
import { readItem, writeItem } from "../state/storage.ts";

const KEY = "seen";
const MOST_POSITIONS = 200;

/** The move counters are left out, because they do not change what the player has seen. */
const withoutCounters = (fen: string): string => fen.split(" ").slice(0, 4).join(" ");

export function markSeen(fen: string): void {
  const position = withoutCounters(fen);
  const others = Object.entries(readItem(KEY)).filter(([other]) => other !== position);
  writeItem(KEY, Object.fromEntries([...others, [position, Date.now()]].slice(-MOST_POSITIONS)));
}

/** When the answer to any of these positions was last seen, in milliseconds since 1970. It is 0 if none was. */
export function lastSeen(fens: readonly string[]): number {
  const times = readItem(KEY);
  return Math.max(0, ...fens.map((fen) => Number(times[withoutCounters(fen)]) || 0));
}
