import { button, byId, element, fill } from "../dom.ts";
import { open } from "../store.ts";
import { CLASSICS } from "./classics.ts";
import { knownTraining, nameOfTask, practiseMissed } from "./next.ts";
import { type Entry, progress } from "./progress.ts";

/** The table is about present form, and stays quick however long the player has trained. */
const RECENT = 200;

const solvedIn = (entries: readonly Entry[]): number => entries.filter(({ result }) => result === "solved").length;

function showClassics(): void {
  const buttons = CLASSICS.map((classic) => {
    const solved = progress.resultOf(classic) === "solved";
    const marks = solved ? { className: "solved", ariaLabel: `${classic.name}, solved` } : {};
    return button(classic.name, () => open(knownTraining(classic)), marks);
  });
  fill("classics", ...buttons);
}

/** The weakest first. */
function rowsOf(entries: readonly Entry[]): HTMLElement[] {
  const byName = new Map<string, Entry[]>();
  for (const entry of entries) {
    const name = nameOfTask(entry.task);
    byName.set(name, [...(byName.get(name) ?? []), entry]);
  }
  return [...byName]
    .map(([name, tried]) => ({ name, value: solvedIn(tried), max: tried.length }))
    .sort((a, b) => a.value / a.max - b.value / b.max)
    .map(({ name, value, max }) =>
      element(
        "li",
        {},
        element("span", {}, name),
        element("progress", { value, max, ariaHidden: "true" }),
        `${value} of ${max}`,
      ),
    );
}

export function showProgress(): void {
  const entries = progress.entries();
  const solved = solvedIn(entries);
  const streak = entries.length - 1 - entries.findLastIndex(({ result }) => result !== "solved");
  const figures = { solved, "in a row": streak, "to practise": entries.length - solved };
  fill(
    "figures",
    ...Object.entries(figures).map(([name, count]) => element("li", {}, element("b", {}, String(count)), ` ${name}`)),
  );
  fill("by-ending", ...rowsOf(entries.slice(-RECENT)));
  byId("by-ending-box").hidden = entries.length === 0;
  byId("practise").hidden = solved === entries.length;
  byId("practise").onclick = practiseMissed;
  byId("not-kept").hidden = progress.kept;
  showClassics();
}
