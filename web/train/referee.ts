import { type Category, nextMove, play } from "../api.ts";
import { errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { gradeLine, isPending } from "../grading.ts";
import { positionAfter } from "../rules.ts";
import { type Training, upTo } from "../session.ts";
import { newAnalysis } from "../start.ts";
import { open } from "../store.ts";
import { change, now } from "./attempt.ts";
import { isPlayersTurn, keeps, lastOwnPly, outcomeOf, spoils } from "./outcome.ts";

/** A reply that comes with no pause at all is hard to tell from one's own move. */
const PAUSE_MS = 250;

/** Asks for whatever the game still lacks. So a reload, Back and Retry all carry on alike. */
export function resumeTraining(): void {
  const training = now();
  const { line, proof } = training;
  errands.board.cancel();
  if (outcomeOf(training, positionAfter(line))) return;
  if (!isPlayersTurn(training)) askForReply();
  else if (line.moves.length > 0) gradeLastMove(training);
  else if (proof !== "proven") proveGoal();
}

function askForReply(): void {
  errands.board.run("Lucena is thinking…", "Your move stands, but has no answer yet.", async (signal) => {
    const { line, grades, proof } = now();
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const [{ next, review }] = await Promise.all([play({ ...line, press: true }, signal), pause]);
    signal.throwIfAborted();
    if (next.moves.length === line.moves.length) throw new Failure("Lucena found no move.", { passing: true });
    if (review && line.moves.length === 1 && !settleGoal(review.before)) return;
    change({ line: next, grades: [...grades.with(-1, review), null], proof: review ? "proven" : proof });
    resumeTraining();
  });
}

/** A reply may come without a grade, because the tables were slow or because there are none. */
function gradeLastMove(training: Training): void {
  const ply = lastOwnPly(training);
  if (training.proof === "no-tables" || !isPending(training.grades[ply] ?? null)) return;
  errands.board.run("Grading your move…", "Your move is not graded yet.", (signal) => {
    const onlyThis = Array.from({ length: ply + 1 }, (_, index) => (index === ply ? null : "not-covered"));
    return gradeLine(upTo(training.line, ply + 1), onlyThis, signal, (graded) => {
      const grade = graded[ply] ?? null;
      change({ grades: now().grades.with(ply, grade), proof: grade === "not-covered" ? "no-tables" : now().proof });
    });
  });
}

/** A link may claim any goal, and a classic may need tables that are not there. */
function proveGoal(): void {
  errands.board.run("Looking the position up…", "The goal is not checked yet.", async (signal) => {
    try {
      settleGoal((await nextMove({ ...now().line, exact: true }, signal)).category);
    } catch (error) {
      const code = error instanceof Failure && error.code;
      if (signal.aborted || (code !== "not-covered" && code !== "tablebase-unavailable")) throw error;
      change({ proof: "no-tables" });
    }
  });
}

/** Makes the goal what the verdict on the start allows. A lost position is no exercise, and opens as an analysis. */
function settleGoal(category: Category): boolean {
  const { task, line } = now();
  if (spoils("draw", category)) {
    open(newAnalysis(line), { replaces: true });
    return false;
  }
  const goal = keeps("win", category) ? "win" : spoils("win", category) ? "draw" : task.goal;
  change({ proof: "proven", task: { ...task, goal } });
  return true;
}
