/** The card that says how far the grading has come, and offers the ways to grade what no local table holds. */
import type { VNode } from "preact";
import { isSolvable } from "../../lib/analysis/missing-tables.ts";
import type { Ending } from "../../lib/chess/ending.ts";
import { counted, durationText, tallied } from "../../lib/wording.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { Card } from "../components/layout.tsx";
import { RequestStatus } from "../components/request.tsx";
import { TablesOffer } from "../solve/offer.tsx";
import { storedToken } from "../solve/token.ts";
import { askedToWait, grade, isUnfinished, stopGrading } from "./grading.ts";
import { awaitsServer, type PlayedEnding, type Report, uncoveredMoves } from "./report.ts";
import { changeReport } from "./state.ts";

const sum = (numbers: readonly number[]): number => numbers.reduce((all, number) => all + number, 0);

/** The server allows one new position a second. Its answer about a position grades two moves. */
const secondsAtServer = (ending: PlayedEnding): number => Math.ceil((uncoveredMoves(ending) + 1) / 2);

export function GradingCard({ report }: { report: Report }): VNode {
  const { endings, broken = 0, faults = [], hasServer, wantsServer } = report;
  const isRunning = isUnfinished(report);
  const all = endings ?? [];
  const reviewed = all.filter(({ review }) => review);
  const isLocalDone = endings !== undefined && reviewed.length === all.length;
  const moves = sum(all.map(({ line }) => line.moves.length));
  const graded = sum(
    reviewed.map((each) => each.line.moves.length - uncoveredMoves(each) - (each.review?.unproven ?? 0)),
  );
  const forServer = sum(all.filter(awaitsServer).map(uncoveredMoves));
  const serverTime = durationText(sum(all.filter(awaitsServer).map(secondsAtServer)));
  const wait = askedToWait.get();
  const request = { key: `${report.player.name} ${wantsServer}`, waiting: "Grading…", run: grade };
  const askServer = (wanted: boolean): void => {
    stopGrading();
    changeReport({ wantsServer: wanted });
  };
  return (
    <Card id="grading" title="Grading">
      {endings && (
        <p id="graded">
          {all.length === 0
            ? "No game was played on with seven pieces or fewer."
            : `${tallied(all.length, "game")} reached seven pieces or fewer. ${graded.toLocaleString("en")} of their ${tallied(moves, "move")} are graded.`}
        </p>
      )}
      {isRunning && <progress aria-label="Moves graded" max={moves || 1} value={endings && graded} />}
      <RequestStatus id="review-request" request={isRunning ? request : undefined} />
      {wait && <p class="faint">Lucena is busy. Grading goes on in {counted(wait, "second")}.</p>}
      {isLocalDone && hasServer && forServer > 0 && (
        <FocusKeeper class="stack">
          <p class="faint">
            {wantsServer
              ? `About ${serverTime} to go. You can practise meanwhile.`
              : `The online tables can grade ${tallied(forServer, "more move")}, but they allow only one position a second.`}
          </p>
          <Button class={wantsServer ? undefined : "accent"} onClick={() => askServer(!wantsServer)}>
            {wantsServer ? "Pause" : `Grade the rest (about ${serverTime})`}
          </Button>
        </FocusKeeper>
      )}
      {!isRunning && <MissingTables endings={all} />}
      {broken > 0 && (
        <details id="faults">
          <summary>{tallied(broken, "game")} could not be read to the end</summary>
          <ul class="stack faint">
            {faults.map((fault, index) => (
              <li key={index}>{fault}</li>
            ))}
            {broken > faults.length && (
              <li>
                <code>lucena review</code> names them all.
              </li>
            )}
          </ul>
        </details>
      )}
    </Card>
  );
}

/** Offers the one five-piece ending whose tables would grade the most moves. */
function MissingTables({ endings }: { endings: readonly PlayedEnding[] }): VNode | null {
  const missing = new Map<Ending, number>();
  for (const { review } of endings) {
    for (const [ending, moves] of Object.entries(review?.uncovered ?? {}) as [Ending, number][]) {
      missing.set(ending, (missing.get(ending) ?? 0) + moves);
    }
  }
  if (missing.size === 0) return null;
  const [most] = [...missing].filter(([ending]) => isSolvable(ending)).sort((a, b) => b[1] - a[1]);
  // New tables come with those that their ending leads to, so every ending with a gap is graded again.
  const gradeAgain = (): void =>
    changeReport({ endings: endings.map((each) => (uncoveredMoves(each) ? { ...each, review: undefined } : each)) });
  // The machine's owner can solve the ending with one click, and should not have to look for the button.
  return (
    <details id="missing-tables" open={Boolean(most && storedToken())}>
      <summary>
        {most
          ? `Tables for ${nameOfEnding(most[0])} would grade ${tallied(most[1], "more move")}`
          : "Lucena has no tables for the other moves"}
      </summary>
      <div class="stack">
        {most && <TablesOffer ending={most[0]} onReady={gradeAgain} />}
        <Button onClick={gradeAgain}>Look for new tables</Button>
      </div>
    </details>
  );
}
