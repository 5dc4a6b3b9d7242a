import { type Line, nextMove, type Review, type Verdicts } from "../api.ts";
import { isBlunder } from "../rules.ts";

const MOST_KEPT = 500;

const kept = new Map<string, Verdicts>();

/** The whole line is the key, because repetition makes a verdict depend on the moves that came before. */
const keyOf = (line: Line): string => JSON.stringify(line);

export const knownVerdicts = (line: Line): Verdicts | undefined => kept.get(keyOf(line));

export async function fetchVerdicts(line: Line, signal: AbortSignal): Promise<void> {
  const verdicts = await nextMove(line, signal);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(keyOf(line), verdicts);
}

/** Where every move's verdict is at hand and beyond doubt, grading one of them takes no request. */
export function reviewFrom(verdicts: Verdicts | undefined, uci: string): Review | undefined {
  if (!verdicts?.exact || verdicts.reason) return undefined;
  const [best, played] = [verdicts.moves[0], verdicts.moves.find((move) => move.uci === uci)];
  if (!best || !played) return undefined;
  const [before, after] = [best.category, played.category];
  const measure = best.dtm && played.dtm ? "dtm" : "dtz";
  if (before === after && best[measure] === played[measure]) return { grade: "best", better: null, before, after };
  return { grade: isBlunder(before, after) ? "blunder" : "slower", better: best.san, before, after };
}
