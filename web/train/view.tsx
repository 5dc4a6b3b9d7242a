/** The Train view: an exercise, and the cards from which the player picks the next one. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { today } from "../../lib/clock.ts";
import { treeOf } from "../../lib/pgn/tree.ts";
import { type CourseLesson, LESSONS } from "../../lib/training/course/course.ts";
import { lessonFor } from "../../lib/training/course/lesson-for.ts";
import { GOALS } from "../../lib/training/exercise/task.ts";
import { readSetLink } from "../../lib/training/sets/link.ts";
import { capitalised } from "../../lib/wording.ts";
import { gameInLink, linkOf, replay } from "../chess/line.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button } from "../components/controls.tsx";
import { CopyCard } from "../components/copy-card.tsx";
import { Waiting } from "../components/layout.tsx";
import { type Request, RequestStatus, useRequest } from "../components/request.tsx";
import { type Attempt, type Exercise, outcomeOf } from "../exercise/attempt.ts";
import { ExercisePlayer } from "../exercise/player.tsx";
import { type Link, oneOf } from "../link.ts";
import { analysisLink } from "../progress/playing.ts";
import { dueEntries, type Entry, resultOf, unsolvedEntries } from "../progress/progress.ts";
import { graded } from "../service/reviews.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { follow, open, type View } from "../state/navigation.ts";
import { ChoiceCard, choosesToHideGoal } from "./choice.tsx";
import { ProgressCard } from "./progress-card.tsx";
import {
  changeAttempt,
  drawExercise,
  type Exercising,
  firstTraining,
  type Loading,
  lessonAt,
  startAgain,
  startAttempt,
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

/** Opens a list of exercises, to be played in order from `index`. Their goals may come from a link, so they are checked. */
export function practise(name: string, exercises: readonly Exercise[], index = 0): void {
  const state = startList(name, exercises, index);
  if (state) open(trainView, state);
}

function startList(name: string, exercises: readonly Exercise[], index = 0): Training | undefined {
  const exercise = exercises[index];
  return exercise && { attempt: startAttempt(exercise, "unchecked"), set: { name, exercises, index } };
}

const hidesGoal = (state: Exercising): boolean => state.hidesGoal || choosesToHideGoal();

function fromLink(link: Link): Training | undefined {
  const { fen, moves, ending, goal, difficulty, seed } = link;
  if (moves) return undefined;
  const set = readSetLink(link);
  if (set)
    return startList(
      set.title,
      set.exercises.map(({ caption, ...task }) => ({ ...task, title: caption || undefined })),
    );
  if (!fen) {
    // The service checks these fields, and its message says which one is wrong.
    const parameters = { ending, goal, difficulty, seed: seed && /^\d+$/.test(seed) ? Number(seed) : seed };
    return ending || goal || difficulty || seed ? { parameters: parameters as ExerciseParameters } : undefined;
  }
  const hidesGoal = goal === "hidden";
  const claimed = hidesGoal ? "draw" : oneOf(GOALS, goal);
  const game = claimed && gameInLink(link);
  if (!game || game.moves.length > 0) return undefined;
  return { attempt: startAttempt({ fen: fenOf(game.start), goal: claimed }, "unchecked"), hidesGoal };
}

/** An exercise's link leaves the moves out, so that it can be passed on unsolved. */
function toLink(state: Training): Link {
  if (state.attempt) {
    const { fen, goal } = state.attempt.exercise;
    return { fen, goal: hidesGoal(state) ? "hidden" : goal };
  }
  const { ending, goal, difficulty, seed } = state.parameters ?? {};
  return { ending, goal, difficulty, seed: seed?.toString() };
}

const DRAWING = { waiting: "Finding an exercise…", failed: "No new exercise." };

function loadingRequest({ parameters }: Loading): Request {
  return {
    ...DRAWING,
    key: JSON.stringify(parameters ?? {}),
    run: async (signal) => open(trainView, await drawExercise(signal, parameters), { replaces: true }),
  };
}

/** The lesson that an exercise names, or else the one that teaches what the player's mistake missed. */
function lessonOf({ exercise, reviews, line }: Attempt): CourseLesson | undefined {
  const ply = reviews.findIndex((review) => graded(review)?.grade === "blunder");
  const { board, turn } = replay(line).positionAt(Math.max(ply, 0));
  const ideas = graded(reviews[ply])?.ideas?.map(({ name }) => name) ?? [];
  const taught = ply >= 0 ? lessonFor(endingOf(board, turn), exercise.goal, ideas) : undefined;
  const id = exercise.lesson ?? lessonAt(exercise)?.id ?? taught;
  return LESSONS.find((lesson) => lesson.id === id);
}

function subtitleOf({ attempt: { exercise }, set }: Exercising): string {
  const { start } = replay({ fen: exercise.fen });
  const name =
    exercise.title ?? lessonAt(exercise)?.title ?? capitalised(nameOfEnding(endingOf(start.board, start.turn)));
  const parts = [set && `${set.index + 1} of ${set.exercises.length}`, name, capitalised(exercise.difficulty ?? "")];
  return parts.filter(Boolean).join(" · ");
}

function greetingOf({ attempt, repeated, recorded, set }: Exercising): string | undefined {
  if (set) return `${set.name}: your move.`;
  if (!repeated || recorded) return undefined;
  const result = resultOf(attempt.exercise);
  return result && (result === "solved" ? "Do you still know this one?" : "This one got away before.");
}

function Train({ state }: { state: Training }): VNode {
  const { attempt } = state;
  // A move or a take-back drops a request for a new exercise, but Lucena's reply does not.
  const [request, start] = useRequest(attempt && `${attempt.line.fen} ${Math.ceil(attempt.line.moves.length / 2)}`);
  const [askedFrom, setAskedFrom] = useState<"form" | "board">();
  const draw = (from: typeof askedFrom, parameters?: ExerciseParameters): void => {
    setAskedFrom(from);
    start({ ...DRAWING, run: async (signal) => open(trainView, await drawExercise(signal, parameters)) });
  };
  const isAnother = ({ exercise }: Entry): boolean => exercise.fen !== attempt?.exercise.fen;
  const repeat = (entry: Entry | undefined): void => entry && open(trainView, startAgain(entry.exercise));

  const cards = (
    <>
      <ChoiceCard onSubmit={() => draw("form")} onDaily={() => draw("form", { seed: today() })}>
        <RequestStatus id="choice-request" request={askedFrom === "form" ? request : undefined} />
      </ChoiceCard>
      <ProgressCard onPractise={() => repeat(unsolvedEntries().find(isAnother) ?? unsolvedEntries()[0])} />
    </>
  );
  if (!state.attempt) {
    return (
      <Waiting title="Train" subtitle="A new exercise">
        {state.missing ? (
          <div class="card">
            <TablesOffer ending={state.missing} onReady={() => training.set({ parameters: state.parameters })} />
          </div>
        ) : (
          <RequestStatus id="next-request" request={loadingRequest(state)} />
        )}
        {cards}
      </Waiting>
    );
  }

  const { exercise, line, orientation } = state.attempt;
  const { set } = state;
  const game = replay(line);
  const isOver = Boolean(outcomeOf(state.attempt));
  const endsSet = set && set.index + 1 === set.exercises.length;
  // A lesson's title can say whether the position is won.
  const lesson = isOver || !hidesGoal(state) ? lessonOf(state.attempt) : undefined;
  /** Outside a set, exercises that are due take turns with new ones. */
  const next = (): void => {
    const due = state.repeated ? undefined : dueEntries().find(isAnother);
    if (endsSet) follow([{ course: "contents" }]);
    else if (set) practise(set.name, set.exercises, set.index + 1);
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
      subtitle={subtitleOf(state)}
      greeting={greetingOf(state)}
      idea={lessonAt(exercise)?.hint}
      hidesGoal={hidesGoal(state)}
      TablesOffer={TablesOffer}
      onChange={changeAttempt}
      onLostStart={analyseInstead}
      onNext={next}
      nextLabel={endsSet ? "Finish" : undefined}
      onAnalyse={() => follow([analysisLink(state.attempt)])}
      tools={
        <Button
          aria-label="New: choose an exercise"
          onClick={() => document.getElementById("choice")?.scrollIntoView()}
        >
          New
        </Button>
      }
      status={
        <>
          {endsSet && isOver && (
            <p id="verdict">
              That was the last one. You solved {set.exercises.filter((one) => resultOf(one) === "solved").length} of{" "}
              {set.exercises.length} unaided.
            </p>
          )}
          {lesson && (
            <Button id="lesson-link" class="quiet" onClick={() => follow([{ lesson: lesson.id }])}>
              Lesson: {lesson.title}
            </Button>
          )}
          <RequestStatus id="next-request" request={askedFrom === "board" ? request : undefined} />
        </>
      }
    >
      {cards}
      <CopyCard game={game} tree={treeOf(game)} orientation={orientation} link={toLink(state)} />
    </ExercisePlayer>
  );
}
