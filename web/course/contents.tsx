/** The first screen: what to do next, and the chapters with the player's progress in each. */
import type { VNode } from "preact";
import { today } from "../../lib/clock.ts";
import { type CourseLesson, LESSONS } from "../../lib/training/course/course.ts";
import { counted } from "../../lib/wording.ts";
import { replay } from "../chess/line.ts";
import { Board } from "../components/board.tsx";
import { Button } from "../components/controls.tsx";
import { Card, useDocumentTitle } from "../components/layout.tsx";
import { ProgressFile } from "../progress/file-buttons.tsx";
import { allEntries, dueEntries } from "../progress/progress.ts";
import { chooseTab, follow } from "../state/navigation.ts";
import { dailyTitle } from "../train/daily.ts";
import { practise, trainView } from "../train/view.tsx";
import { isPassed, type LessonStatus, nextLesson, placeOf, statusOf } from "./plan.ts";
import { openLesson, openNext } from "./state.ts";

const CHAPTERS = [...new Set(LESSONS.map(({ chapter }) => chapter))];

const STATUS_LABELS: Record<LessonStatus, string> = { new: "", passed: "", review: "Review", missed: "Try again" };

export function Contents(): VNode {
  useDocumentTitle("An endgame course");
  const next = nextLesson();
  const due = dueEntries().map(({ exercise }) => exercise);
  const daily = allEntries().find(({ exercise }) => exercise.title === dailyTitle(today()));
  return (
    <div id="course">
      {next ? <UpNext lesson={next} /> : <Finished />}
      <div id="extras">
        <Button class="tile" onClick={() => follow([{ seed: today() }])}>
          <b>The day's exercise</b>
          <span class="faint">{daily?.result === "solved" ? "✓ Solved today" : "The same for everyone"}</span>
        </Button>
        {due.length > 0 && (
          <Button class="tile" onClick={() => practise("To repeat", due)}>
            <b>{counted(due.length, "exercise")} to repeat</b>
            <span class="faint">From your practice and games</span>
          </Button>
        )}
        <Button class="tile" onClick={() => chooseTab(trainView)}>
          <b>Endless exercises</b>
          <span class="faint">Any ending, from easy to hard</span>
        </Button>
        <Button class="tile" onClick={() => follow([{ view: "class" }])}>
          <b>For a class</b>
          <span class="faint">A link, a sheet or a study</span>
        </Button>
      </div>
      <div class="section-title">
        <h2>The course</h2>
        <p id="passed" class="faint">
          {LESSONS.filter(isPassed).length} of {LESSONS.length} lessons passed
        </p>
      </div>
      <div id="chapters">
        {CHAPTERS.map((title) => (
          <Chapter key={title} title={title} next={next} />
        ))}
      </div>
      <Card id="keep-progress" title="Keep your progress">
        <p class="faint">
          It is stored in this browser only. A file takes it to another device, and loading one loses nothing.
        </p>
        <ProgressFile />
      </Card>
    </div>
  );
}

function UpNext({ lesson }: { lesson: CourseLesson }): VNode {
  const status = statusOf(lesson);
  const isFirst = LESSONS.every((other) => statusOf(other) === "new");
  const game = replay({ fen: lesson.fen });
  const [lead, text, action] = {
    new: isFirst
      ? ["Start here", "Learn one idea at a time, and then practise it in fresh positions.", "Start the course"]
      : ["Up next", lesson.hint, "Start the lesson"],
    missed: ["Once more", "This one got away last time. Try it in a fresh position.", "Practise it"],
    review: ["Time to review", "Do you still know it? Show it in a fresh position.", "Review it"],
  }[status === "passed" ? "review" : status];
  return (
    <section id="up-next" class="card" aria-label="What to do next">
      <div class="diagram">
        <Board game={game} orientation={game.start.turn} />
      </div>
      <div class="lead">
        <p class="eyebrow">{lead}</p>
        <h2 id="title">{lesson.title}</h2>
        <p class="faint">{placeOf(lesson)}</p>
      </div>
      <p class="pitch">{text}</p>
      <Button class="primary" onClick={openNext}>
        {action}
      </Button>
    </section>
  );
}

function Finished(): VNode {
  return (
    <section id="up-next" class="card finished" aria-label="What to do next">
      <h2 id="title">You have passed every lesson</h2>
      <p>Each will come back here when it is time to review it. Until then, try positions that come with no lesson.</p>
      <Button class="primary" onClick={() => follow([{ difficulty: "hard" }])}>
        Play a hard exercise
      </Button>
    </section>
  );
}

/** A phone shows only the chapter that the player is in, and a wider screen has room for all of them. */
function Chapter({ title, next }: { title: string; next: CourseLesson | undefined }): VNode {
  const lessons = LESSONS.filter(({ chapter }) => chapter === title);
  const passed = lessons.filter(isPassed).length;
  return (
    <details class="card chapter" open={title === next?.chapter || matchMedia("(min-width: 56rem)").matches}>
      <summary>
        <b>{title}</b>
        <span class="faint">
          {passed} of {lessons.length}
        </span>
        <progress value={passed} max={lessons.length} aria-hidden="true" />
      </summary>
      <ol>
        {lessons.map((lesson) => {
          const status = statusOf(lesson);
          return (
            <li key={lesson.id}>
              <Button
                class={`lesson ${status}`}
                aria-current={lesson === next && "step"}
                onClick={() => openLesson(lesson)}
              >
                <i role="img" aria-label={isPassed(lesson) ? "Passed:" : "Not passed:"} />
                <span>{lesson.title}</span>
                <small>{STATUS_LABELS[status]}</small>
              </Button>
            </li>
          );
        })}
      </ol>
    </details>
  );
}
