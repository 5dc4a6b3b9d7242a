import { positionAfter } from "../rules.ts";
import type { Training } from "../session.ts";
import { session, update } from "../store.ts";
import { outcomeOf } from "./outcome.ts";
import { progress } from "./progress.ts";

export const now = (): Training => session() as Training;

/** Every change to a game goes through here, so its first result is always recorded. */
export function change(changes: Partial<Training>): void {
  const next = { ...now(), ...changes };
  const outcome = outcomeOf(next, positionAfter(next.line));
  if (outcome && !next.recorded) progress.record(next.task, outcome === "solved" && next.helped ? "helped" : outcome);
  update({ ...next, recorded: next.recorded || Boolean(outcome), helped: next.helped || outcome === "missed" });
}
