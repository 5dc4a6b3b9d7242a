/** The Train view: an exercise, and the cards from which the player picks the next one. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { treeOf } from "../../lib/pgn/tree.ts";
import { gameInLink, linkOf, replay } from "../chess/line.ts";
import { capitalised, nameOfEnding } from "../chess/wording.ts";
import { Button } from "../components/controls.tsx";
import { CopyCard } from "../components/copy-card.tsx";
import { type Request, RequestStatus, useRequest } from "../components/request.tsx";
import { type Attempt, type Exercise, GOALS, newAttempt, outcomeOf, plyToRetry } from "../exercise/attempt.ts";
import { ExercisePlayer } from "../exercise/player.tsx";
import { type Link, oneOf } from "../state/link.ts";
import { follow, open, type View } from "../state/navigation.ts";
import { dueEntries, type Entry, unsolvedEntries } from "../state/progress.ts";
import { ChoiceCard } from "./choice.tsx";
import { classicOf } from "./classics.ts";
import { ClassicsCard, ProgressCard } from "./progress-card.tsx";
import {
  changeAttempt,
  drawExercise,
  firstTraining,
  type Loading,
  startKnown,
  type Training,
  training,
} from "./state.ts";

export const trainView: View<Training> = {
  name: "Train",
  slice: training,
  render: (state) => <Train state={state} />,
  enter: (state) => state ?? firstTraining(),
  game: ({ attempt }) => attempt && analysisLink(attempt),
  fromLink,
  toLink,
};

/** Opens a list of exercises, to be played in order from `index`. Its name is shown with each of them. */
export function practise(name: string, exercises: readonly Exercise[], index = 0): void {
  const exercise = exercises[index];
  if (exercise) open(trainView, { ...startKnown(exercise), set: { name, exercises, index } });
}

function fromLink(link: Link): Training | undefined {
  const { fen, moves, ending, goal, difficulty, seed } = link;
  if (moves) return undefined;
  if (!fen) {
    // The service checks these fields, and its message says which one is wrong.
    const parameters = { ending, goal, difficulty, seed: seed && /^\d+$/.test(seed) ? Number(seed) : seed };
    return ending || goal || difficulty || seed ? { parameters: parameters as ExerciseParameters } : undefined;
  }
  const claimed = oneOf(GOALS, goal);
  const game = claimed && gameInLink(link);
  if (!game || game.moves.length > 0) return undefined;
  return { attempt: newAttempt({ fen: fenOf(game.start), goal: claimed }, "unchecked") };
}

/** An exercise's link leaves the moves out, so that it can be passed on unsolved. */
function toLink(state: Training): Link {
  if (state.attempt) return { fen: state.attempt.exercise.fen, goal: state.attempt.exercise.goal };
  const { ending, goal, difficulty, seed } = state.parameters ?? {};
  return { ending, goal, difficulty, seed: seed?.toString() };
}

/** The analysis of a missed exercise opens where the player went wrong. */
function analysisLink(attempt: Attempt): Link {
  const ply = outcomeOf(attempt) === "missed" ? String(plyToRetry(attempt)) : undefined;
  return { ...linkOf(attempt.line), ply, orientation: attempt.orientation, from: "exercise" };
}

const DRAWING = { waiting: "Finding an exercise…", failed: "No new exercise." };

function loadingRequest({ parameters }: Loading): Request {
  return {
    ...DRAWING,
    key: JSON.stringify(parameters ?? {}),
    run: async (signal) => open(trainView, await drawExercise(signal, parameters), { replaces: true }),
  };
}

function Train({ state }: { state: Training }): VNode {
  const { attempt } = state;
  // A move or a take-back drops a request for a new exercise, but Lucena's reply does not.
  const [request, start] = useRequest(attempt && `${attempt.line.fen} ${Math.ceil(attempt.line.moves.length / 2)}`);
  const [askedFrom, setAskedFrom] = useState<"form" | "board">();
  const draw = (from: typeof askedFrom): void => {
    setAskedFrom(from);
    start({ ...DRAWING, run: async (signal) => open(trainView, await drawExercise(signal)) });
  };
  const isAnother = ({ exercise }: Entry): boolean => exercise.fen !== attempt?.exercise.fen;
  const repeat = (entry: Entry | undefined): void => entry && open(trainView, startKnown(entry.exercise, true));

  const cards = (
    <>
      <ChoiceCard onSubmit={() => draw("form")}>
        <RequestStatus id="choice-request" request={askedFrom === "form" ? request : undefined} />
      </ChoiceCard>
      <ClassicsCard onChoose={(classic) => open(trainView, startKnown(classic))} />
      <ProgressCard onPractise={() => repeat(unsolvedEntries().find(isAnother) ?? unsolvedEntries()[0])} />
    </>
  );
  if (!state.attempt) {
    return (
      <div class="stack single-column">
        <h2 id="title">Train</h2>
        <RequestStatus id="next-request" request={loadingRequest(state)} />
        {cards}
      </div>
    );
  }

  const { exercise, line, orientation } = state.attempt;
  const game = replay(line);
  const classic = classicOf(exercise);
  const name =
    exercise.title ?? classic?.name ?? capitalised(nameOfEnding(endingOf(game.start.board, game.start.turn)));
  /** Missed exercises take turns with new ones. */
  const next = (): void => {
    const due = state.repeated ? undefined : dueEntries().find(isAnother);
    const { set } = state;
    if (set?.exercises[set.index + 1]) practise(set.name, set.exercises, set.index + 1);
    else if (due) repeat(due);
    else draw("board");
  };
  const analyseInstead = (): void => {
    follow([linkOf(line)], { replaces: true });
    training.set(undefined);
  };
  return (
    <ExercisePlayer
      attempt={state.attempt}
      subtitle={exercise.difficulty ? `${name} · ${capitalised(exercise.difficulty)}` : name}
      greeting={state.repeated ? "This one got away before." : undefined}
      idea={classic?.idea}
      onChange={changeAttempt}
      onLostStart={analyseInstead}
      onNext={next}
      onAnalyse={() => follow([analysisLink(state.attempt)])}
      tools={
        <Button
          aria-label="New: choose an exercise"
          onClick={() => document.getElementById("choice")?.scrollIntoView()}
        >
          New
        </Button>
      }
      status={<RequestStatus id="next-request" request={askedFrom === "board" ? request : undefined} />}
    >
      {cards}
      <CopyCard game={game} tree={treeOf(game)} orientation={orientation} link={toLink(state)} />
    </ExercisePlayer>
  );
}
