/** Shows a player's report: the totals and what to do with them, and then the blunders of each ending. */
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Move } from "../../lib/chess/moves.ts";
import { findLesson } from "../../lib/training/course/course.ts";
import { describeChange, type EndingRecord } from "../../lib/training/review/findings.ts";
import { withoutDuplicates } from "../../lib/training/sets/set.ts";
import { capitalised, counted, tallied } from "../../lib/wording.ts";
import { analysisOfPgn } from "../analyse/pasted.ts";
import { newAnalysis } from "../analyse/state.ts";
import { analyseView } from "../analyse/view.tsx";
import { linkOf, replay } from "../chess/line.ts";
import { nameOfEnding, numbered } from "../chess/wording.ts";
import { Button } from "../components/controls.tsx";
import { Diagram } from "../components/diagram.tsx";
import { Card } from "../components/layout.tsx";
import type { Exercise } from "../exercise/attempt.ts";
import { writeFragment } from "../link.ts";
import { addExercises, resultOf } from "../progress/progress.ts";
import { addToSet, storedSet } from "../sets/stored-set.ts";
import { follow, open } from "../state/navigation.ts";
import { practise } from "../train/view.tsx";
import { isUnfinished } from "./grading.ts";
import { GradingCard } from "./grading-card.tsx";
import { type EndingFindings, type Finding, findingsByEnding, type Report } from "./report.ts";

/** An ending shows this many blunders at first, and this many more with each press. */
const SHOWN_AT_ONCE = 12;

const NO_EXERCISE = {
  repetition: "It cannot be practised, because the draw may have rested on an earlier repetition.",
  unproven: "It cannot be practised, because no table here holds the position.",
};

/** The same position may have been misplayed in several games, and is one exercise. */
function exercisesOf(findings: readonly Finding[]): Exercise[] {
  return withoutDuplicates(
    findings.flatMap(({ exercise, blunder: { lesson } }) =>
      exercise ? { fen: exercise.fen, goal: exercise.goal, title: exercise.caption, lesson } : [],
    ),
  );
}

/** It starts with the first that is not solved yet. */
function practiseAll(findings: readonly Finding[]): void {
  const exercises = exercisesOf(findings);
  addExercises(exercises);
  const first = exercises.findIndex((exercise) => resultOf(exercise) !== "solved");
  practise("My games", exercises, Math.max(first, 0));
}

const openSet = (): unknown => follow([{ view: "class" }]);

function openGame({ source, blunder }: Finding): void {
  const at = { ply: blunder.ply - 1, orientation: blunder.side };
  if (source.isBroken) follow([{ ...linkOf(source.line), ...at, ply: String(at.ply) }]);
  else open(analyseView, newAnalysis(analysisOfPgn(source.game.pgn).tree, { ...at, ply: source.firstPly + at.ply }));
}

export function Findings({ report }: { report: Report }): VNode {
  const records = useMemo(() => findingsByEnding(report.endings ?? []), [report.endings]);
  const findings = records.flatMap((record) => record.findings);
  const faultless = records.filter((record) => record.findings.length === 0);
  const exercises = exercisesOf(findings).length;
  const makeSet = (): void => {
    addToSet(withoutDuplicates(findings.flatMap(({ exercise }) => exercise ?? [])));
    openSet();
  };
  const none = isUnfinished(report) ? "No blunder so far" : "No blunder in the moves that were graded";
  return (
    <div class="columns">
      <div class="stack">
        <Card id="totals" title={findings.length > 0 ? tallied(findings.length, "blunder") : none}>
          <Totals records={records} />
          {exercises > 0 && (
            <div class="row even">
              <Button class="primary" onClick={() => practiseAll(findings)}>
                {exercises > 1 ? `Practise all ${exercises}` : "Practise it"}
              </Button>
              <Button onClick={makeSet}>Use in a class</Button>
            </div>
          )}
        </Card>
        <GradingCard report={report} />
      </div>
      <div id="findings" class="stack">
        {records.map((record) => record.findings.length > 0 && <EndingCard key={record.ending} record={record} />)}
        {faultless.length > 0 && (
          <details id="faultless" class="card">
            <summary>{counted(faultless.length, "ending")} without a blunder</summary>
            <ul>
              {faultless.map((record) => (
                <li key={record.ending}>
                  {capitalised(nameOfEnding(record.ending))} <span class="faint">{describeRecord(record)}</span>
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </div>
  );
}

const VERBS = { win: "converted", draw: "held" } as const;

function Totals({ records }: { records: readonly EndingRecord[] }): VNode {
  return (
    <ul class="totals">
      {(["win", "draw"] as const).map((goal) => {
        const sum = (count: "met" | "missed"): number => records.reduce((all, record) => all + record[goal][count], 0);
        return (
          <li key={goal} class="faint">
            <b>
              {sum("met")} of {sum("met") + sum("missed")}
            </b>{" "}
            {goal}s {VERBS[goal]}
          </li>
        );
      })}
    </ul>
  );
}

function describeRecord(record: EndingRecord): string {
  const parts = (["win", "draw"] as const).flatMap((goal) => {
    const { met, missed } = record[goal];
    return met + missed > 0 ? `${met} of ${counted(met + missed, goal)} ${VERBS[goal]}` : [];
  });
  return parts.join(" · ");
}

function EndingCard({ record }: { record: EndingFindings }): VNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const { ending, findings } = record;
  const inSet = new Set(storedSet().exercises.map(({ fen }) => fen));
  return (
    <Card title={capitalised(nameOfEnding(ending))}>
      <p class="faint">{describeRecord(record)}</p>
      <ul>
        {findings.slice(0, shown).map((finding) => (
          <BlunderItem key={finding.key} finding={finding} isInSet={inSet.has(finding.blunder.fen)} />
        ))}
      </ul>
      {findings.length > shown && (
        <Button onClick={() => setShown(shown + SHOWN_AT_ONCE)}>Show more ({findings.length - shown} left)</Button>
      )}
    </Card>
  );
}

function BlunderItem({ finding, isInSet }: { finding: Finding; isInSet: boolean }): VNode {
  const { source, blunder, number, exercise } = finding;
  const { fen, san, side, better, lesson } = blunder;
  const diagram = useMemo(() => {
    const move = replay({ ...source.line, fen, moves: [san] }).moves[0] as Move;
    return <Diagram fen={fen} orientation={side} mistake={move} />;
  }, [fen, san]);
  return (
    <li class="illustrated">
      {diagram}
      <div>
        <p>
          <b class="mistake">{numbered({ number, san })}??</b> {describeChange(blunder)}. <b>{better}</b> was right.
        </p>
        <p class="faint">{source.caption}</p>
      </div>
      <p class="wide">
        {blunder.reason} {lesson && <LessonLink id={lesson} />}
      </p>
      <div class="row chips wide">
        {exercise && (
          <Button class="accent" onClick={() => practiseAll([finding])}>
            Practise
          </Button>
        )}
        <Button onClick={() => openGame(finding)}>Open game</Button>
        {!exercise && (
          <p class="faint">
            {blunder.afterRepetition && blunder.before !== "unknown" ? NO_EXERCISE.repetition : NO_EXERCISE.unproven}
          </p>
        )}
        {exercise && (
          <Button onClick={() => (isInSet ? openSet() : addToSet([exercise]))}>
            {isInSet ? "See the set" : "Add to set"}
          </Button>
        )}
      </div>
    </li>
  );
}

function LessonLink({ id }: { id: string }): VNode {
  return <a href={writeFragment({ lesson: id })}>Lesson: {findLesson(id).title}</a>;
}
