import { nextMove, play } from "../api.ts";
import { cancelOpenings, errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { positionAfter, readMove } from "../rules.ts";
import { cut, extended, type Training } from "../session.ts";
import { newAnalysis } from "../start.ts";
import { open, session, update } from "../store.ts";
import { isPlayersTurn, keeps, outcomeOf, plyToRetry, spoils } from "./outcome.ts";
import { progress } from "./progress.ts";

/** A reply that comes with no pause at all is hard to tell from one's own move. */
const PAUSE_MS = 250;

const now = (): Training => session() as Training;

function change(changes: Partial<Training>): void {
  const next = { ...now(), ...changes };
  const outcome = outcomeOf(next, positionAfter(next.line));
  if (outcome && !next.recorded) progress.record(next.task, outcome === "solved" && next.helped ? "helped" : outcome);
  update({ ...next, recorded: next.recorded || Boolean(outcome), helped: next.helped || outcome === "missed" });
}

export function mayMove(training: Training): boolean {
  return isPlayersTurn(training) && !outcomeOf(training, positionAfter(training.line));
}

/** Asks for whatever the game still lacks. So a reload, Back and Retry all carry on alike. */
export function resumeTraining(): void {
  const training = now();
  errands.board.cancel();
  if (outcomeOf(training, positionAfter(training.line))) return;
  if (!isPlayersTurn(training)) askForReply();
  else if (training.proof !== "proven" && training.line.moves.length === 0) proveGoal();
}

function askForReply(): void {
  errands.board.run("Lucena is thinking…", "Your move stands, but has no answer yet.", async (signal) => {
    const { line, grades } = now();
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const [{ next, review }] = await Promise.all([play({ ...line, press: true }, signal), pause]);
    signal.throwIfAborted();
    if (next.moves.length === line.moves.length) throw new Failure("Lucena found no move.", { passing: true });
    change({ line: next, grades: [...grades.with(-1, review), null], proof: review ? "proven" : "no-tables" });
  });
}

/** A link may claim any goal, and a classic may need tables that are not there. */
function proveGoal(): void {
  errands.board.run("Looking the position up…", "The goal is not checked yet.", async (signal) => {
    const { line, task } = now();
    try {
      const { category } = await nextMove({ ...line, exact: true }, signal);
      if (spoils("draw", category)) return open(newAnalysis(line), { replaces: true });
      const goal = keeps("win", category) ? "win" : spoils("win", category) ? "draw" : task.goal;
      change({ proof: "proven", task: { ...task, goal } });
    } catch (error) {
      const code = error instanceof Failure && error.code;
      if (signal.aborted || (code !== "not-covered" && code !== "tablebase-unavailable")) throw error;
      change({ proof: "no-tables" });
    }
  });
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
