import type { Category } from "../../analysis/category.ts";
import type { Review } from "../../analysis/move-review.ts";
import { canonical, type Ending, endingOf } from "../../chess/ending.ts";
import { fenOf } from "../../chess/fen.ts";
import type { Game } from "../../chess/game.ts";
import { declaredResult } from "../../pgn/scoresheet.ts";
import { writePgn } from "../../pgn/write-pgn.ts";
import type { ProblemCode } from "../../problem.ts";
import { tallied } from "../../wording.ts";
import { annotate, isFind } from "../play/annotate.ts";
import type { Cause, Verdict } from "./grade-ending.ts";
import type { Reviewed } from "./review.ts";

interface MoveInGame {
  /** From 1. */
  ply: number;
  /** The position before the move. */
  fen: string;
  san: string;
  ending: Ending;
}

export interface Blunder extends MoveInGame {
  /** From the mover's view. */
  before: Category;
  after: Category;
  better: string;
  /** The better move, and how best play goes on. */
  line: string[];
}

interface GameInFile {
  /** From 1. */
  game: number;
  /** Where the game starts or, if it is broken, where its fault is. */
  line: number;
  tags: Record<string, string>;
  pgn?: string;
}

export interface GradedGame extends GameInFile {
  error?: never;
  graded: number;
  /** The moves made with 7 pieces or fewer that got no verdict. */
  ungraded: number;
  causes: Partial<Record<Cause, number>>;
  blunders: Blunder[];
  onlyMoves?: (MoveInGame & { keeps: Category })[];
}

export interface BrokenGame extends GameInFile {
  error: string;
  code: ProblemCode;
}

export type GameReview = GradedGame | BrokenGame;

export const CAUSES: Record<Cause, string> = {
  "not-covered": "no table covers the ending",
  "tablebase-unavailable": "the tablebase could not be asked",
  "over-budget": "the budget for asking is spent",
  time: "the time ran out",
  unproven: "a repetition or the 50-move rule leaves the result unproven",
  "null-move": "a null move passes the turn",
};

export function causeOf(verdict: Verdict): Cause | undefined {
  return typeof verdict === "string" && verdict !== "sound" ? verdict : undefined;
}

export function endingAt(game: Game, ply: number): Ending {
  return canonical(endingOf(game.positionAt(ply).board));
}

export function gameReview(number: number, reviewed: Reviewed, withOnlyMoves: boolean): GameReview {
  const tags = Object.fromEntries(reviewed.sheet.tags);
  if ("problem" in reviewed) {
    return { game: number, line: reviewed.line, tags, error: reviewed.problem.detail, code: reviewed.problem.code };
  }
  const { sheet, game, verdicts } = reviewed;
  const causes = countCauses(verdicts);
  const ungraded = Object.values(causes).reduce((sum, count) => sum + count, 0);
  const reviews = reviewsIn(verdicts);
  const place = (ply: number) => ({
    ply: ply + 1,
    fen: fenOf(game.positionAt(ply)),
    san: game.sanAt(ply),
    ending: endingAt(game, ply),
  });
  const blunders = reviews
    .filter(([, { grade }]) => grade === "blunder")
    .map(([ply, { before, after, better, line }]) => ({
      ...place(ply),
      before,
      after,
      better: better as string,
      line,
    }));
  const answer = { game: number, line: sheet.line, tags, graded: verdicts.size - ungraded, ungraded, causes, blunders };
  if (!withOnlyMoves) return answer;
  const finds = reviews.filter(([ply, review]) => isFind(game, ply, review));
  return { ...answer, onlyMoves: finds.map(([ply, { after }]) => ({ ...place(ply), keeps: after })) };
}

/** A game that cannot be read comes back as it was. */
export function annotatedPgn(reviewed: Reviewed): string {
  if ("problem" in reviewed) return `${reviewed.sheet.text.trimEnd()}\n\n`;
  const { sheet, game, verdicts } = reviewed;
  const omitted = describeCauses(countCauses(verdicts)).join("; ");
  const annotations = annotate(game, sheet.annotations, verdicts, omitted && `Not graded: ${omitted}.`);
  return `${writePgn(game, { tags: sheet.tags, annotations, result: declaredResult(sheet) ?? (game.position.hasDests() ? "*" : game.result()) })}\n`;
}

export function describeCauses(causes: GradedGame["causes"]): string[] {
  return Object.entries(causes).map(([cause, count]) => `${tallied(count, "move")}, as ${CAUSES[cause as Cause]}`);
}

function reviewsIn(verdicts: ReadonlyMap<number, Verdict>): [number, Review][] {
  return [...verdicts].filter((entry): entry is [number, Review] => typeof entry[1] === "object");
}

function countCauses(verdicts: ReadonlyMap<number, Verdict>): GradedGame["causes"] {
  const causes: GradedGame["causes"] = {};
  for (const verdict of verdicts.values()) {
    const cause = causeOf(verdict);
    if (cause) causes[cause] = (causes[cause] ?? 0) + 1;
  }
  return causes;
}
