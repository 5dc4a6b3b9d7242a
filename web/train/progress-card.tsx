/** The card that shows the player's progress in exercises: the totals, and the recent results by ending. */
import type { VNode } from "preact";
import { capitalised } from "../../lib/wording.ts";
import { nameOfEnding } from "../chess/wording.ts";
import { Button } from "../components/controls.tsx";
import { Card } from "../components/layout.tsx";
import { ProgressFile } from "../progress/file-buttons.tsx";
import { allEntries, type Entry, streak } from "../progress/progress.ts";

/** The list by ending shows present form, so it counts only this many of the latest exercises. */
const RECENT = 200;

const countSolved = (entries: readonly Entry[]): number => entries.filter(({ result }) => result === "solved").length;

export function ProgressCard({ onPractise }: { onPractise(): void }): VNode {
  const entries = allEntries();
  const tried = entries.filter(({ result }) => result);
  const solved = countSolved(entries);
  const figures = { solved, "in a row": streak(), "to practise": entries.length - solved };
  return (
    <Card title="Your progress">
      <ul id="figures">
        {Object.entries(figures).map(([name, count]) => (
          <li key={name}>
            <b>{count}</b> {name}
          </li>
        ))}
      </ul>
      {solved < entries.length && <Button onClick={onPractise}>Practise a missed one</Button>}
      {tried.length > 0 && (
        <details>
          <summary>Lately, by ending</summary>
          <ul id="by-ending">
            {weakestFirst(tried.slice(-RECENT)).map(({ name, solved, tried }) => (
              <li key={name}>
                <span>{name}</span>
                <progress value={solved} max={tried} aria-hidden="true" />
                {solved} of {tried}
              </li>
            ))}
          </ul>
        </details>
      )}
      <ProgressFile />
    </Card>
  );
}

function weakestFirst(entries: readonly Entry[]): { name: string; solved: number; tried: number }[] {
  const byName = new Map<string, Entry[]>();
  for (const entry of entries) {
    const name = capitalised(nameOfEnding(entry.ending));
    byName.set(name, [...(byName.get(name) ?? []), entry]);
  }
  return [...byName]
    .map(([name, tried]) => ({ name, solved: countSolved(tried), tried: tried.length }))
    .sort((a, b) => a.solved / a.tried - b.solved / b.tried);
}
