import { nextMove } from "../api.ts";
import { cancelOpenings, errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { positionAfter, readMove } from "../rules.ts";
import { cut, extended, type Training } from "../session.ts";
import { newAnalysis } from "../start.ts";
import { open } from "../store.ts";
import { change, now } from "./attempt.ts";
import { isPlayersTurn, outcomeOf, plyToRetry } from "./outcome.ts";
import { resumeTraining } from "./referee.ts";

export function mayMove(training: Training): boolean {
  return isPlayersTurn(training) && !outcomeOf(training, positionAfter(training.line));
}

export function playInTraining(written: string): void {
  const training = now();
  if (!mayMove(training)) {
    const over = outcomeOf(training, positionAfter(training.line));
    throw new Failure(over ? "This game is over." : "It is Lucena's move.");
  }
  const uci = readMove(training.line, written);
  cancelOpenings();
  change({ ...extended(training, uci), hint: undefined });
  resumeTraining();
}

function returnTo(ply: number): void {
  cancelOpenings();
  change({ ...cut(now(), ply), hint: undefined });
  resumeTraining();
}

export const takeBack = (): void => returnTo(plyToRetry(now()));

/** The first hint shows the piece, and the second the move. */
export function showHint(): void {
  const { hint, line } = now();
  if (hint) {
    change({ hint: { ...hint, shown: hint.shown === "nothing" ? "piece" : "move" }, helped: true });
    return;
  }
  errands.board.run("Finding a hint…", "There is no hint yet.", async (signal) => {
    const { move, exact } = await nextMove(line, signal);
    if (move) change({ hint: { uci: move.uci, san: move.san, exact, shown: "piece" }, helped: true });
  });
}

/** The analysis shows the answer, which counts as help. It opens where a missed game went wrong. */
export function analyseTraining(): void {
  const training = now();
  const { line, grades, orientation } = training;
  const outcome = outcomeOf(training, positionAfter(line));
  if (!outcome) change({ helped: true });
  const ply = outcome === "missed" ? plyToRetry(training) : undefined;
  open(newAnalysis(line, { orientation, lines: [{ line, grades }], ply }));
}
