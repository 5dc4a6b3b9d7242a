/** Practice of a lesson in a fresh position. The attempt's first result decides when the lesson comes back. */
import type { VNode } from "preact";
import { endingOf } from "../../lib/chess/ending.ts";
import type { CourseLesson } from "../../lib/training/course/course.ts";
import { replay } from "../chess/line.ts";
import { whenDue } from "../chess/wording.ts";
import { Board } from "../components/board.tsx";
import { Button } from "../components/controls.tsx";
import { BoardLayout, Waiting } from "../components/layout.tsx";
import { type Request, RequestStatus } from "../components/request.tsx";
import { type Attempt, attemptFrom, outcomeOf } from "../exercise/attempt.ts";
import { ExercisePlayer } from "../exercise/player.tsx";
import { unlessNotCovered } from "../failure.ts";
import { analysisLink, withChanges } from "../progress/playing.ts";
import { recordLesson } from "../progress/progress.ts";
import { reviewDate } from "../progress/schedule.ts";
import { exercise } from "../service/api.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { follow } from "../state/navigation.ts";
import { standingOf } from "./plan.ts";
import { course, openContents, openLesson, openNext, openPractice, type Practising } from "./state.ts";

export function PracticePage({ lesson, state }: { lesson: CourseLesson; state: Practising }): VNode {
  const { playing, seed } = state;
  const links = (
    <>
      <Button class="quiet" onClick={() => openLesson(lesson)}>
        Read the lesson
      </Button>
      <Button class="quiet" onClick={openContents}>
        All lessons
      </Button>
    </>
  );
  if (state.lacksTables) {
    const model = replay({ fen: lesson.fen });
    const { board, turn } = model.start;
    return (
      <BoardLayout title="Practice" subtitle={lesson.title} board={<Board game={model} orientation={turn} />}>
        <div class="card">
          <p id="note">Practice needs tables to grade your moves.</p>
          <TablesOffer ending={endingOf(board, turn)} onReady={() => course.set({ ...state, lacksTables: false })} />
        </div>
        <div class="row even">{links}</div>
      </BoardLayout>
    );
  }
  if (!playing) {
    return (
      <Waiting title="Practice" subtitle={lesson.title}>
        <div class="card">
          <RequestStatus id="next-request" request={positionRequest(state)} />
        </div>
        <div class="row even">{links}</div>
      </Waiting>
    );
  }

  const { attempt, recorded } = playing;
  const another = (): void => openPractice(lesson, seed + 1);
  const passed = recorded === "solved";
  const change = (changes: Partial<Attempt>): void => {
    const latest = (course.get() as Practising).playing ?? playing;
    const changed = withChanges(latest, changes, (result) => recordLesson(lesson.id, result, standingOf(lesson)));
    course.set({ ...state, playing: changed });
  };
  const standing = standingOf(lesson);
  const due = standing && reviewDate(standing);
  const verdict = passed
    ? `✓ Lesson passed.${due ? ` It comes back ${whenDue(due)}.` : ""}`
    : "To pass the lesson, solve another without help.";
  return (
    <ExercisePlayer
      attempt={attempt}
      subtitle={lesson.title}
      idea={lesson.hint}
      TablesOffer={TablesOffer}
      onChange={change}
      onLostStart={another}
      onNext={passed ? openNext : another}
      nextLabel={passed ? "Continue" : "Another"}
      onAnalyse={() => follow([analysisLink(attempt)])}
      status={outcomeOf(attempt) === "solved" && <p id="verdict">{verdict}</p>}
    >
      <div class="row even">
        {links}
        {passed && (
          <Button class="quiet" onClick={another}>
            Another position
          </Button>
        )}
      </div>
    </ExercisePlayer>
  );
}

function positionRequest(state: Practising): Request {
  const { id, seed } = state;
  return {
    key: `${id} ${seed}`,
    waiting: "Setting up a position…",
    failed: "There is no position yet.",
    async run(signal) {
      const answer = await exercise({ lesson: id, seed }, signal).catch(unlessNotCovered);
      course.set({ ...state, playing: answer && { attempt: attemptFrom(answer) }, lacksTables: !answer });
    },
  };
}
