/** An attempt whose first result goes into the stored progress, and counts as helped if the answer was seen lately. */
import { fenOf } from "../../lib/chess/fen.ts";
import { linkOf, replay } from "../chess/line.ts";
import { type Attempt, lineWithRefutation, outcomeOf, plyToRetry } from "../exercise/attempt.ts";
import type { Link } from "../link.ts";
import { isForgotten } from "./progress.ts";
import type { Result } from "./schedule.ts";
import { lastSeen, markSeen } from "./seen.ts";

export interface Playing {
  attempt: Attempt;
  /** The attempt's first result, which is the only one that counts. */
  recorded?: Result;
}

/** Whether the player still knows the answer to a position of this attempt, from an earlier try or the analysis. */
function remembersAnswer({ line }: Attempt): boolean {
  const game = replay(line);
  return !isForgotten(lastSeen(line.moves.map((_, ply) => fenOf(game.positionAt(ply)))));
}

/** Every change to an attempt goes through here, so that its first result is always recorded. */
export function withChanges(playing: Playing, changes: Partial<Attempt>, record: (result: Result) => void): Playing {
  const attempt = { ...playing.attempt, ...changes };
  const outcome = outcomeOf(attempt);
  if (outcome === "missed" || (attempt.hint && attempt.helped)) markSeen(attempt.exercise.fen);
  if (!outcome || playing.recorded) return { attempt, recorded: playing.recorded };
  attempt.helped ||= outcome === "solved" && remembersAnswer(attempt);
  const recorded = outcome === "solved" && attempt.helped ? "helped" : outcome;
  record(recorded);
  return { attempt, recorded };
}

/** The analysis of a missed exercise opens where the player went wrong. */
export function analysisLink(attempt: Attempt): Link {
  const ply = outcomeOf(attempt) === "missed" ? String(plyToRetry(attempt)) : undefined;
  return { ...linkOf(lineWithRefutation(attempt)), ply, orientation: attempt.orientation, from: "exercise" };
}
