import { nameOfMove } from "../../lib/api/play/report.ts";
import { renderAnswer } from "../../lib/api/render/answer.ts";
import { setupOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { moveNumber, SIDE_NAMES } from "../../lib/chess/position.ts";
import { type Blunder, describeCauses, type GameReview } from "../../lib/training/review/answer.ts";
import { terminalBoard } from "../terminal-board.ts";

/** A tag as a terminal may show it. PGN writes question marks for what is not known. */
export function known(tag: string | undefined): string | undefined {
  return tag && /[^?.\s-]/.test(tag) ? tag.replaceAll(".??", "").trim() : undefined;
}

/** What there is to say of a game, which is nothing where every move of its ending was sound. */
export function describeGame(name: string, game: Game, review: GameReview): string {
  const { tags, blunders = [], onlyMoves = [], causes = {} } = review;
  const moveAt = (ply: number) => nameOfMove(game, ply - 1);
  const sections = blunders.map((blunder) => describeBlunder(game, blunder, moveAt(blunder.ply), tags));
  if (onlyMoves.length > 0) sections.push(`  Only moves: ${onlyMoves.map(({ ply }) => moveAt(ply)).join(", ")}\n`);
  for (const cause of describeCauses(causes)) sections.push(`  Not graded: ${cause}.\n`);
  if (sections.length === 0) return "";
  const players =
    known(tags.White) || known(tags.Black) ? `${known(tags.White) ?? "?"} – ${known(tags.Black) ?? "?"}` : undefined;
  const details = [known(tags.Event), known(tags.Date)].filter(Boolean).join(", ");
  const title = [players, details && `(${details})`].filter(Boolean).join(" ");
  return `${name}${title && `: ${title}`}\n${sections.join("")}\n`;
}

function describeBlunder(game: Game, blunder: Blunder, move: string, tags: GameReview["tags"]): string {
  const { ply, before, after, better, line, fen } = blunder;
  const position = game.positionAt(ply - 1);
  const side = SIDE_NAMES[position.turn];
  const board = terminalBoard(renderAnswer({ setup: setupOf(position), doubts: [] }), "white");
  const lines = [
    `${move}?? by ${known(tags[side]) ?? side} turns a ${before} into a ${after}.`,
    `Better was ${moveNumber(position)} ${better}${line.length > 1 ? `, then ${line.slice(1).join(" ")}` : ""}.`,
    "",
    ...board.trimEnd().split("\n"),
    fen,
  ];
  return `\n${lines.map((text) => (text ? `  ${text}\n` : "\n")).join("")}`;
}
