import { arrow, circle, type Scene, showPosition } from "../board.ts";
import { button, byId, fill, reveal } from "../dom.ts";
import { errands } from "../errand.ts";
import { showMoves } from "../move-list.ts";
import { showHeading, showMessage, showNote } from "../panel.ts";
import { type Position, playedMoves, positionAfter, SIDE_NAMES } from "../rules.ts";
import { type Training, upTo } from "../session.ts";
import { capitalised, howToGetTables } from "../words.ts";
import { analyseTraining, mayMove, playInTraining, showHint, takeBack } from "./actions.ts";
import { classicOf } from "./classics.ts";
import { coach } from "./coach.ts";
import { nameOfTask, nextExercise } from "./next.ts";
import { lastOwnPly, type Outcome, outcomeOf } from "./outcome.ts";

function marksOf(training: Training, outcome: Outcome | undefined): Scene["marks"] {
  const { hint, line } = training;
  const blunder = outcome === "missed" && line.moves[lastOwnPly(training)];
  if (blunder) return [arrow(blunder, "red")];
  if (hint?.shown === "piece") return [circle(hint.uci)];
  return hint?.shown === "move" ? [arrow(hint.uci, hint.exact ? "green" : "yellow")] : [];
}

function actionsOf(training: Training, outcome: Outcome | undefined): HTMLElement[] {
  const { hint, line } = training;
  const primary = { className: "primary" };
  if (outcome === "solved")
    return [button("Next exercise", nextExercise, primary), button("Analyse it", analyseTraining)];
  if (outcome === "missed") {
    return [button("Try again", takeBack, primary), button("Show why", analyseTraining), button("Next", nextExercise)];
  }
  const offer = (label: string, action: () => void, enabled: boolean): HTMLElement =>
    button(label, () => enabled && action(), { ariaDisabled: String(!enabled) });
  return [
    offer(
      hint && hint.shown !== "nothing" ? "Show move" : "Hint",
      showHint,
      mayMove(training) && hint?.shown !== "move",
    ),
    offer("Take back", takeBack, line.moves.length > 0),
    button("Skip", nextExercise),
  ];
}

function noteOn({ task, proof, hint }: Training, { ending }: Position, outcome: Outcome | undefined): string {
  const idea = outcome === "solved" || (hint && hint.shown !== "nothing") ? classicOf(task)?.idea : undefined;
  if (idea) return `The idea: ${idea}`;
  if (proof !== "no-tables" || outcome) return "";
  return `This ending cannot be graded here, so you are playing the engine. ${howToGetTables(ending)}`;
}

export function showTraining(training: Training): void {
  const { task, line, grades, orientation } = training;
  const [start, position, moves] = [positionAfter(upTo(line, 0)), positionAfter(line), playedMoves(line)];
  const outcome = outcomeOf(training, position);
  const onMove = (uci: string): void => errands.move.attempt(() => playInTraining(uci));

  showHeading(
    `${task.goal === "win" ? "Win" : "Hold the draw"} with ${SIDE_NAMES[start.turn]}`,
    [nameOfTask(task), task.difficulty && capitalised(task.difficulty)].filter(Boolean).join(" · "),
  );
  showPosition({
    position,
    orientation,
    marks: marksOf(training, outcome),
    onMove: mayMove(training) ? onMove : undefined,
  });
  const news = showMessage(coach(training, position, moves));
  fill("actions", ...actionsOf(training, outcome));
  showNote("note", noteOn(training, position, outcome));
  showMoves(moves, grades);
  if (news && moves.length > 0) reveal(byId(outcome ? "coach" : "message"));
}
