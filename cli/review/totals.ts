import { isConversion, type Move } from "../../lib/chess/moves.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import {
  causeOf,
  describeCauses,
  endingAt,
  type GameReview,
  type GradedGame,
  type Reviewed,
} from "../../lib/training/review/answer.ts";
import { tallied } from "../../lib/wording.ts";
import { EXIT } from "../failure.ts";
import { known } from "./findings.ts";

type Counts = [blunders: number, graded: number, ungraded: number];

/** The sums over all games. They grow with the players and endings, not with the games. */
export class Totals {
  games = 0;
  private broken = 0;
  private readonly all: Counts = [0, 0, 0];
  private readonly causes: GradedGame["causes"] = {};
  private readonly byPlayer = new Map<string, Counts>();
  private readonly byEnding = new Map<string, Counts>();

  add(reviewed: Reviewed, { tags }: GameReview): void {
    this.games++;
    if (reviewed.error) this.broken++;
    const { game, verdicts } = reviewed;
    if (!game || verdicts.size === 0) return;
    const rowOfSide = (side: string) => rowOf(this.byPlayer, known(tags[side]) ?? "(no name)");
    const players = { white: rowOfSide(SIDE_NAMES.white), black: rowOfSide(SIDE_NAMES.black) };
    let ending: Counts | undefined;
    for (const [ply, verdict] of verdicts) {
      const cause = causeOf(verdict);
      if (cause) this.causes[cause] = (this.causes[cause] ?? 0) + 1;
      ending ??= rowOf(this.byEnding, endingAt(game, ply));
      for (const counts of [this.all, ending, players[game.positionAt(ply).turn]]) {
        counts[cause ? 2 : 1]++;
        if (typeof verdict === "object" && verdict.grade === "blunder") counts[0]++;
      }
      if (isConversion(game.moves[ply] as Move)) ending = undefined;
    }
  }

  tables(): string {
    return this.byEnding.size === 0 ? "" : table("Player", this.byPlayer) + table("Ending", this.byEnding);
  }

  summary(): string {
    const [blunders, graded] = this.all;
    const lines = [
      `${tallied(this.games, "game")}: ${tallied(blunders, "blunder")} in ${tallied(graded, "graded move")} with 7 pieces or fewer.`,
      ...describeCauses(this.causes).map((cause) => `Not graded: ${cause}.`),
    ];
    if (this.broken > 0) lines.push(`Not read to the end: ${tallied(this.broken, "broken game")}.`);
    if (this.exitCode() === EXIT.unavailable) lines.push("Run it again to grade more: what was answered is cached.");
    return `${lines.join("\n")}\n`;
  }

  isIncomplete(): boolean {
    return this.broken + this.all[2] > 0;
  }

  exitCode(): number {
    if (this.causes["tablebase-unavailable"] || this.causes["over-budget"]) return EXIT.unavailable;
    return this.broken > 0 ? EXIT.badInput : 0;
  }
}

function rowOf(rows: Map<string, Counts>, name: string): Counts {
  const row = rows.get(name) ?? [0, 0, 0];
  // A name is a slice of the file's text, all of which would be kept with it.
  if (!rows.has(name)) rows.set(structuredClone(name), row);
  return row;
}

function table(title: string, counts: ReadonlyMap<string, Counts>): string {
  const sorted = [...counts].sort(([a, x], [b, y]) => y[0] - x[0] || y[1] - x[1] || y[2] - x[2] || a.localeCompare(b));
  const rows = [
    [title, "Blunders", "Graded", "Not graded"],
    ...sorted.map(([name, row]) => [name, ...row.map((count) => count.toLocaleString("en"))]),
  ];
  const width = rows.reduce((widest, [name = ""]) => Math.max(widest, Math.min(name.length, 40)), 0);
  const lines = rows.map(
    ([name = "", ...cells]) => name.padEnd(width) + cells.map((cell) => cell.padStart(12)).join(""),
  );
  return `${lines.join("\n")}\n\n`;
}
