/** The Class view, in which a teacher puts a set together from blunders, lessons and drawn exercises. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { lessonAnswer } from "../../lib/api/course/answer.ts";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import { armiesOf, type Ending } from "../../lib/chess/ending.ts";
import { findLesson, LESSONS } from "../../lib/training/course/course.ts";
import { DIFFICULTIES, type Difficulty, GOALS, type Goal } from "../../lib/training/exercise/task.ts";
import { describeTask, exerciseOfAnswer, pupilSide, type SetExercise } from "../../lib/training/sets/set.ts";
import { capitalised, counted } from "../../lib/wording.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button, FocusKeeper, RadioGroup } from "../components/controls.tsx";
import { Diagram } from "../components/diagram.tsx";
import { Card, PageHeading } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { Failure } from "../failure.ts";
import { oneOf } from "../link.ts";
import { exercise as fetchExercise } from "../service/api.ts";
import { withRetries } from "../service/retry.ts";
import { plainView } from "../state/navigation.ts";
import { CHECKMATES, EndingOptions } from "../train/choice.tsx";
import { HandOutCard } from "./hand-out.tsx";
import { addToSet, changeSet, leftOut, MOST_EXERCISES, storedSet } from "./stored-set.ts";

/** One press draws this many exercises, which is half a page of the sheet. */
const DRAWN_AT_ONCE = 3;

export const classView = { ...plainView("Class", "class", () => <Class />), hasNoTab: true };

function Class(): VNode {
  const set = storedSet();
  const { exercises } = set;
  const remove = (removed: SetExercise): void => changeSet({ exercises: exercises.filter((each) => each !== removed) });
  return (
    <div class="stack">
      <PageHeading
        title="For a class"
        subtitle="Make a set of exercises, and hand it out as a link, on paper or as a study."
      />
      <div class="columns">
        <div class="stack">
          {exercises.length > 0 && <HandOutCard stored={set} />}
          <LessonCard />
          <DrawCard />
        </div>
        <FocusKeeper>
          <Card id="set" title={exercises.length > 0 ? counted(exercises.length, "exercise") : "The set is empty"}>
            {leftOut.get() > 0 && (
              <p class="failure" role="alert">
                A set holds {MOST_EXERCISES} exercises, so {leftOut.get()} more did not fit.
              </p>
            )}
            {exercises.length === 0 && <p class="faint">Add lessons or exercises here, or blunders from My games.</p>}
            <ol>
              {exercises.map((exercise, index) => (
                <li key={exercise.fen} class="illustrated">
                  <Diagram fen={exercise.fen} orientation={pupilSide(exercise)} />
                  <div class="stack chips">
                    <b>
                      {index + 1}. {describeTask(exercise)}
                    </b>
                    <p class="faint">{exercise.caption}</p>
                    <Button aria-label={`Remove exercise ${index + 1}`} onClick={() => remove(exercise)}>
                      Remove
                    </Button>
                  </div>
                </li>
              ))}
            </ol>
            {exercises.length > 1 && <Button onClick={() => changeSet({ exercises: [] })}>Remove all</Button>}
          </Card>
        </FocusKeeper>
      </div>
    </div>
  );
}

async function addDrawn(parameters: ExerciseParameters, signal: AbortSignal): Promise<void> {
  const before = storedSet().exercises.length;
  // Seeds that follow each other give different positions of a lesson.
  const firstSeed = Math.floor(Math.random() * 1e9);
  for (let seed = firstSeed; seed < firstSeed + DRAWN_AT_ONCE; seed++) {
    const answer = await withRetries(() => fetchExercise({ ...parameters, seed }, signal), signal);
    const caption = answer.lesson?.title ?? capitalised(nameOfEnding(answer.ending as Ending));
    addToSet([exerciseOfAnswer(answer, caption, answer.lesson?.hint)]);
  }
  if (storedSet().exercises.length === before && !leftOut.get()) throw new Failure("Those are in the set already.");
}

const ADDING = { waiting: "Finding exercises…", done: "They are in the set." };

function DrawCard(): VNode {
  const [ending, setEnding] = useState<Ending>("KPvK");
  const [chosenGoal, setGoal] = useState<Goal>("win");
  const [difficulty, setDifficulty] = useState<Difficulty>("easy");
  const [request, start] = useRequest(ending);
  const goals: readonly Goal[] = CHECKMATES.includes(ending) ? ["win"] : GOALS;
  const goal = oneOf(goals, chosenGoal) ?? "win";
  const parameters = { ending: goal === "win" ? ending : armiesOf(ending).reverse().join("v"), goal, difficulty };
  return (
    <Card title="Add from an ending">
      <select
        aria-label="Ending"
        value={ending}
        onChange={({ currentTarget }) => setEnding(currentTarget.value as Ending)}
      >
        <EndingOptions />
      </select>
      <div class="row even">
        <RadioGroup<Goal> label="Goal" options={goals.map(labelled)} value={goal} onChange={setGoal} />
        <RadioGroup<Difficulty>
          label="Difficulty"
          options={DIFFICULTIES.map(labelled)}
          value={difficulty}
          onChange={setDifficulty}
        />
      </div>
      <Button class="accent" onClick={() => start({ ...ADDING, run: (signal) => addDrawn(parameters, signal) })}>
        Add {DRAWN_AT_ONCE} exercises
      </Button>
      <RequestStatus id="draw-request" request={request} />
    </Card>
  );
}

function labelled<Value extends string>(value: Value): { value: Value; label: string } {
  return { value, label: capitalised(value) };
}

function LessonCard(): VNode {
  const [id, setId] = useState(LESSONS[0]?.id ?? "");
  const [request, start] = useRequest(id);
  const { fen, goal, title, text, line } = lessonAnswer(findLesson(id));
  const isInSet = storedSet().exercises.some((exercise) => exercise.fen === fen);
  const addModel = (): void =>
    addToSet([{ fen, goal, caption: title, line: line.map(({ san }) => san), reason: text }]);
  const addPractice = (): void => start({ ...ADDING, run: (signal) => addDrawn({ lesson: id }, signal) });
  return (
    <Card title="Add from a lesson">
      <select aria-label="Lesson" value={id} onChange={({ currentTarget }) => setId(currentTarget.value)}>
        {[...new Set(LESSONS.map(({ chapter }) => chapter))].map((chapter) => (
          <optgroup key={chapter} label={chapter}>
            {LESSONS.filter((lesson) => lesson.chapter === chapter).map((lesson) => (
              <option key={lesson.id} value={lesson.id}>
                {lesson.title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <div class="row even">
        <Button class="accent" disabled={isInSet} onClick={addModel}>
          Add its position
        </Button>
        <Button class="accent" onClick={addPractice}>
          Add {DRAWN_AT_ONCE} like it
        </Button>
      </div>
      <RequestStatus id="lesson-request" request={request} />
    </Card>
  );
}
