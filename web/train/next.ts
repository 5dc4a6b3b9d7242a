import { exercise } from "../api.ts";
import { cancelOpenings, type Errand, errands } from "../errand.ts";
import { Failure } from "../failure.ts";
import { pieceCount, positionAfter } from "../rules.ts";
import type { Task, Training } from "../session.ts";
import { newTraining } from "../start.ts";
import { open, session } from "../store.ts";
import { capitalised, howToGetTables, nameOfEnding } from "../words.ts";
import { type Choice, currentChoice } from "./choice.ts";
import { CLASSICS, classicOf } from "./classics.ts";
import { type Entry, progress } from "./progress.ts";

const BUILT_IN_PIECES = 4;

/** For a classic or a missed exercise. Its goal is known, but larger endings may have no tables here. */
export function knownTraining({ fen, goal, difficulty }: Task): Training {
  const builtIn = pieceCount(positionAfter({ fen, moves: [] }).ending) <= BUILT_IN_PIECES;
  return newTraining({ fen, goal, difficulty }, builtIn ? "proven" : "wanted");
}

const again = ({ task }: Entry): Training => ({ ...knownTraining(task), repeated: true });

/** It needs no answer from the service: a missed exercise, or the next classic that the built-in tables hold. */
export function firstTraining(): Training {
  const due = progress.due().map(({ task }) => task);
  const task = [...due.slice(0, 1), ...CLASSICS.filter((classic) => !progress.resultOf(classic))].find(
    (candidate) => knownTraining(candidate).proof === "proven",
  );
  return { ...knownTraining(task ?? CLASSICS[0]), repeated: task !== undefined && task === due[0] };
}

function explain({ parameter }: Failure, { ending, goal }: Choice): string {
  if (!ending) return "No ending has such an exercise.";
  const name = nameOfEnding(ending);
  if (parameter === "ending") return `Lucena has no tables for ${name}. ${howToGetTables(ending)}`;
  return `${capitalised(name)} has no ${goal} to practise. Choose another goal or ending.`;
}

export function drawExercise(errand: Errand): void {
  cancelOpenings();
  errand.run("Finding an exercise…", "No new exercise.", async (signal) => {
    const choice = currentChoice();
    const { fen, goal, difficulty, solution } = await exercise(choice, signal).catch((error) => {
      throw error instanceof Failure && error.code === "not-covered" ? new Failure(explain(error, choice)) : error;
    });
    const [first] = solution.moves;
    const hint = first && ({ ...first, exact: true, shown: "nothing" } as const);
    open({ ...newTraining({ fen, goal, difficulty }, "proven"), hint });
  });
}

function otherThanCurrent(entries: Entry[]): Entry | undefined {
  const { task } = session() as Training;
  return entries.find((entry) => entry.task.fen !== task.fen);
}

/** Missed exercises take turns with new ones. */
export function nextExercise(): void {
  const due = (session() as Training).repeated ? undefined : otherThanCurrent(progress.due());
  if (due) open(again(due));
  else drawExercise(errands.next);
}

export function practiseMissed(): void {
  const missed = progress.toPractise();
  const entry = otherThanCurrent(missed) ?? missed[0];
  if (entry) open(again(entry));
}

export const nameOfTask = (task: Task): string =>
  classicOf(task)?.name ?? capitalised(nameOfEnding(positionAfter({ fen: task.fen, moves: [] }).ending));
