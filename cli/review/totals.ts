/** The sums over all the games of a review. Their memory grows with the number of endings and players, not of games. */
import type { Ending } from "../../lib/chess/ending.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { readTags, tagValue } from "../../lib/pgn/read.ts";
import { wrap } from "../../lib/pgn/write.ts";
import { describeCauses, type GameReview } from "../../lib/training/review/answer.ts";
import { ChanceTally, knownTag } from "../../lib/training/review/findings.ts";
import type { Cause } from "../../lib/training/review/grade-ending.ts";
import type { SelectedGame } from "../../lib/training/review/review.ts";
import { printable, tallied } from "../../lib/wording.ts";
import { EXIT } from "../failure.ts";
import { bestPull } from "./advice.ts";

const MOST_NAMES = 10;
const MOST_ROWS = 12;

export class Totals {
  games = 0;
  private blunders = 0;
  private broken = 0;
  private graded = 0;
  private readonly chances = new ChanceTally();
  private readonly causes = new Map<Cause, number>();
  private readonly missingTables = new Map<Ending, number>();
  /** With `--player` these are the games of each name that matched, and otherwise the blunders of each player. */
  private readonly byName = new Map<string, number>();

  constructor(private readonly options: { player?: string; tables?: string }) {}

  addGames(games: readonly SelectedGame[]): void {
    this.games += games.length;
    if (this.options.player === undefined) return;
    for (const { pgn, sides } of games) {
      const tags = readTags(pgn);
      for (const side of sides) this.countName(tagValue(tags, SIDE_NAMES[side]));
    }
  }

  addReview({
    tags,
    error,
    graded = 0,
    blunders = [],
    chances = [],
    causes = {},
    missingTables = {},
  }: GameReview): void {
    if (error) this.broken++;
    this.graded += graded;
    this.blunders += blunders.length;
    this.chances.add(chances);
    addCounts(this.causes, causes);
    addCounts(this.missingTables, missingTables);
    if (this.options.player === undefined) for (const { side } of blunders) this.countName(tags[SIDE_NAMES[side]]);
  }

  private countName(tag: string | undefined): void {
    const name = knownTag(tag);
    // A name is a slice of the file's text, and V8 would keep all of that text alive unless the name is copied.
    if (name) this.byName.set(this.byName.has(name) ? name : structuredClone(name), (this.byName.get(name) ?? 0) + 1);
  }

  headline(): string {
    const [games, blunders] = [tallied(this.games, "game"), tallied(this.blunders, "blunder")];
    return `${games}: ${blunders} in ${tallied(this.graded, "graded move")} with 7 pieces or fewer.\n`;
  }

  /** Each name with its count, the largest first. */
  names(): [name: string, count: number][] {
    return [...this.byName].sort(([a, x], [b, y]) => y - x || a.localeCompare(b));
  }

  /** The headline, the players, and the chances that were met and missed in each ending. */
  overview(): string {
    const names = this.names();
    const listed = names.slice(0, MOST_NAMES).map(([name, count]) => `${name} (${count.toLocaleString("en")})`);
    if (names.length > MOST_NAMES) listed.push(`and ${tallied(names.length - MOST_NAMES, "other")}`);
    const title = this.options.player === undefined ? "Blunders by" : "Games of";
    return `${this.headline()}${names.length > 0 ? `${wrap([title, ...`${listed.join(";\n")}.`.split("\n")])}\n` : ""}\n${this.chanceTable()}`;
  }

  /** Every ending with a miss has a row. Past the first few, the others share one. */
  private chanceTable(): string {
    const counts = new Map<string, number[]>();
    for (const { ending, win, draw } of this.chances.records()) {
      const name = counts.size < MOST_ROWS || win.missed + draw.missed > 0 ? ending : "Others";
      const earlier = counts.get(name) ?? [];
      counts.set(
        name,
        [win.met, win.missed, draw.met, draw.missed].map((count, column) => count + (earlier[column] ?? 0)),
      );
    }
    const rows = [...counts].map(([name, row]) => [
      name,
      ...row.map((count) => (count ? count.toLocaleString("en") : "-")),
    ]);
    if (rows.length === 0) return "";
    const lines = [["Ending", "Wins kept", "Wins missed", "Draws held", "Draws missed"], ...rows].map(
      ([ending = "", ...cells]) => ending.padEnd(8) + cells.map((cell) => cell.padStart(14)).join(""),
    );
    return `${lines.join("\n")}\n\n`;
  }

  /** What the review could not do, ending with the step that would grade the most of it. Empty if it did everything. */
  gaps(): string {
    const lines: string[] = [];
    if (this.broken > 0) lines.push(`Not read to the end: ${tallied(this.broken, "broken game")}.`);
    if (this.causes.size > 0) lines.push(`Not graded: ${describeCauses(Object.fromEntries(this.causes)).join("; ")}.`);
    const pull = bestPull(this.missingTables, this.options.tables);
    if (this.refusedMoves() > (pull?.moves ?? 0))
      lines.push("Run it again to grade more: what was answered is cached.");
    else if (pull) lines.push(printable(`To grade ${tallied(pull.moves, "more move")}, run: ${pull.command}`));
    return lines.map((line) => `${line}\n`).join("");
  }

  exitCode(): number {
    if (this.refusedMoves() > 0) return EXIT.unavailable;
    return this.broken > 0 ? EXIT.badInput : 0;
  }

  private refusedMoves(): number {
    return (this.causes.get("tablebase-unavailable") ?? 0) + (this.causes.get("over-budget") ?? 0);
  }
}

function addCounts<Key extends string>(sums: Map<Key, number>, counts: Partial<Record<Key, number>>): void {
  for (const [key, count] of Object.entries(counts) as [Key, number][]) sums.set(key, (sums.get(key) ?? 0) + count);
}
