/** The text that `lucena review` prints for people: each game's blunders, and the totals by player and ending. */
import { nameOfMove } from "../../lib/api/play/report.ts";
import { renderAnswer } from "../../lib/api/render/answer.ts";
import { setupOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { isConversion, type Move } from "../../lib/chess/moves.ts";
import { moveNumber, SIDE_NAMES } from "../../lib/chess/position.ts";
import {
  type Blunder,
  causeOf,
  describeCauses,
  describeChange,
  endingAt,
  type GameReview,
  type GradedGame,
  type Reviewed,
} from "../../lib/training/review/answer.ts";
import { tallied } from "../../lib/wording.ts";
import { EXIT } from "../failure.ts";
import { terminalBoard } from "../terminal-board.ts";

/** A tag's value without the question marks that PGN writes for what is unknown. */
function knownTag(tag: string | undefined): string | undefined {
  return tag && /[^?.\s-]/.test(tag) ? tag.replaceAll(".??", "").trim() : undefined;
}

/** A game's findings. The text is empty if every move of its ending was graded and sound. */
export function describeGame(name: string, game: Game, review: GameReview): string {
  const { tags, blunders = [], onlyMoves = [], causes = {} } = review;
  const moveAt = (ply: number) => nameOfMove(game, ply - 1);
  const sections = blunders.map((blunder) => describeBlunder(game, blunder, moveAt(blunder.ply), tags));
  if (onlyMoves.length > 0) sections.push(`  Only moves: ${onlyMoves.map(({ ply }) => moveAt(ply)).join(", ")}\n`);
  for (const cause of describeCauses(causes)) sections.push(`  Not graded: ${cause}.\n`);
  if (sections.length === 0) return "";
  const players =
    knownTag(tags.White) || knownTag(tags.Black)
      ? `${knownTag(tags.White) ?? "?"} – ${knownTag(tags.Black) ?? "?"}`
      : undefined;
  const details = [knownTag(tags.Event), knownTag(tags.Date)].filter(Boolean).join(", ");
  const title = [players, details && `(${details})`].filter(Boolean).join(" ");
  return `${name}${title && `: ${title}`}\n${sections.join("")}\n`;
}

function describeBlunder(game: Game, blunder: Blunder, move: string, tags: GameReview["tags"]): string {
  const { ply, better, line, fen } = blunder;
  const position = game.positionAt(ply - 1);
  const side = SIDE_NAMES[position.turn];
  const board = terminalBoard(renderAnswer({ setup: setupOf(position), doubts: [] }), "white");
  const lines = [
    `${move}?? by ${knownTag(tags[side]) ?? side} ${describeChange(blunder)}.`,
    `Better was ${moveNumber(position)} ${better}${line.length > 1 ? `, then ${line.slice(1).join(" ")}` : ""}.`,
    "",
    ...board.trimEnd().split("\n"),
    fen,
  ];
  return `\n${lines.map((text) => (text ? `  ${text}\n` : "\n")).join("")}`;
}

type Counts = [blunders: number, graded: number, ungraded: number];

/** The sums over all games. Their memory grows with the number of players and endings, not of games. */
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
    const rowOfSide = (side: string) => rowOf(this.byPlayer, knownTag(tags[side]) ?? "(no name)");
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
  // A name is a slice of the file's text, and V8 would keep all of that text alive unless the name is copied.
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
