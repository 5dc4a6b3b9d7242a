/** Writes the answer of `/play` as text, chat or Markdown. */
import { describeReview } from "../../analysis/grading.ts";
import { describeEnd } from "../../analysis/summary.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { writeMoves } from "../../pgn/write.ts";
import { markdownBoard } from "../../render/text.ts";
import type { StopReason } from "../../training/play/continue-game.ts";
import { type BoardOptions, drawText, textStyle } from "../board.ts";
import { describeUngraded, type GameReport, nameOfMove, reviewAt } from "./report.ts";

export function asMarkdown(report: GameReport, options: BoardOptions): string {
  const { game, guessed } = report;
  const style = textStyle(options, game.position);
  const board = (ply: number) => markdownBoard(game.positionAt(ply).board, style);
  const sections = game.moves.map((_, ply) => {
    const review = reviewAt(report, ply);
    const note = review ? ` (${describeReview(review)})` : guessed.has(ply) ? " (engine)" : "";
    return `**${nameOfMove(game, ply)}**${note}${review?.reason ? ` ${review.reason}` : ""}\n\n${board(ply + 1)}`;
  });
  return [`**Start**\n\n${board(0)}`, ...sections, closingLines(report)].join("\n");
}

export function asText(report: GameReport, options: BoardOptions, format: "text" | "chat"): string {
  const { game, guessed } = report;
  const notes = game.moves.flatMap((_, ply) => {
    const review = reviewAt(report, ply);
    if (!review) return [];
    return `${nameOfMove(game, ply)} (${describeReview(review)})\n${review.reason ? `${review.reason}\n` : ""}`;
  });
  if (guessed.size > 0) notes.push(`The engine chose ${guessed.size} of these moves.\n`);
  const moves = game.moves.length > 0 ? `${writeMoves(game)}\n` : "";
  return `${drawText(format, game.position, options)}\n${moves}${notes.join("")}${closingLines(report)}`;
}

const STOP_MESSAGES: Partial<Record<StopReason, string>> = {
  drawn: " Perfect play draws.",
  time: " The request's time ran out.",
  "no-exact-answer": " No exact move was to be had.",
  "engine-unavailable": " The engine failed.",
  "over-budget": " The service's budget for such work is spent for now.",
};

function closingLines(report: GameReport): string {
  const { game, stopped, defence } = report;
  const status = game.status();
  const state =
    status === "ongoing"
      ? `${SIDE_NAMES[game.position.turn]} to move.${STOP_MESSAGES[stopped] ?? ""}${defence ? `\n${defence.text}` : ""}`
      : describeEnd(game.position, status);
  const omitted = describeUngraded(report);
  return `${state}\n${omitted && `\n${omitted}\n`}`;
}
