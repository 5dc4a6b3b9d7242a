/** Writes a game's blunders and only moves for a terminal, each blunder with its reason and its board. */
import { renderAnswer } from "../../lib/api/render/answer.ts";
import { readFen } from "../../lib/chess/fen.ts";
import { moveNumber, SIDE_NAMES } from "../../lib/chess/position.ts";
import { wrap } from "../../lib/pgn/write.ts";
import {
  type Blunder,
  describeChange,
  describeGame,
  knownTag,
  type MoveInGame,
} from "../../lib/training/review/findings.ts";
import { terminalBoard } from "../terminal-board.ts";
import type { PlacedReview } from "./batch.ts";

export function nameOfGame({ game, file, gameInFile }: PlacedReview): string {
  return file === undefined ? `Game ${game}` : `${file}, game ${gameInFile}`;
}

/** The text is empty if the game has neither blunders nor only moves. */
export function describeFindings(review: PlacedReview): string {
  const { tags, blunders = [], onlyMoves = [] } = review;
  const sections = blunders.map((blunder) => describeBlunder(blunder, knownTag(tags[SIDE_NAMES[blunder.side]])));
  if (onlyMoves.length > 0) sections.push(`  Only moves: ${onlyMoves.map((move) => numbered(move)).join(", ")}\n`);
  if (sections.length === 0) return "";
  const title = describeGame(tags);
  return `${nameOfGame(review)}${title && `: ${title}`}\n${sections.join("")}\n`;
}

function numbered({ fen, san }: MoveInGame, other = san): string {
  return `${moveNumber(readFen(fen).setup)} ${other}`;
}

function describeBlunder(blunder: Blunder, player: string | undefined): string {
  const { fen, side, better, line, reason, lesson } = blunder;
  const board = terminalBoard(renderAnswer(readFen(fen)), side);
  const lines = [
    `${numbered(blunder)}?? by ${player ?? SIDE_NAMES[side]} ${describeChange(blunder)}.`,
    ...(reason ? wrap(reason.split(" ")).split("\n") : []),
    `Better was ${numbered(blunder, better)}${line.length > 1 ? `, then ${line.slice(1).join(" ")}` : ""}.`,
    ...(lesson ? [`To practise it: lucena exercise --lesson ${lesson}`] : []),
    "",
    ...board.trimEnd().split("\n"),
    fen,
  ];
  return `\n${lines.map((text) => (text ? `  ${text}\n` : "\n")).join("")}`;
}
