/** What a review says about one game, as JSON and as annotated PGN. */
import type { Category } from "../../analysis/category.ts";
import type { Review } from "../../analysis/move-review.ts";
import { canonical, type Ending, endingOf } from "../../chess/ending.ts";
import { fenOf } from "../../chess/fen.ts";
import type { Game } from "../../chess/game.ts";
import { type PgnError, readTree } from "../../pgn/read.ts";
import type { PgnGame } from "../../pgn/split.ts";
import type { Tag } from "../../pgn/tree.ts";
import { writePgn } from "../../pgn/write.ts";
import type { ProblemCode } from "../../problem.ts";
import { printable, tallied } from "../../wording.ts";
import { annotate, CAUSES, isOnlyMove } from "../play/annotate.ts";
import type { Assessment, Cause } from "./grade-ending.ts";

export interface Reviewed {
  readonly pgn: PgnGame;
  readonly tags: readonly Tag[];
  /** The main line, up to its first illegal move. It is missing if the syntax or the start position is broken. */
  readonly game: Game | undefined;
  readonly error: PgnError | undefined;
  /** By ply, for the moves made with 7 pieces or fewer. */
  readonly verdicts: ReadonlyMap<number, Assessment>;
}

interface MoveInGame {
  /** From 1. */
  ply: number;
  /** The position before the move. */
  fen: string;
  san: string;
  ending: Ending;
}

export interface Blunder extends MoveInGame {
  /** From the mover's view. One of the two is `unknown` if only captures into smaller tables prove the blunder. */
  before: Category;
  after: Category;
  better: string;
  /** The better move, and how best play goes on. */
  line: string[];
}

interface GameInFile {
  /** From 1. */
  game: number;
  /** The line on which the game starts or, if it has an error, the line of the error. */
  line: number;
  tags: Record<string, string>;
  pgn?: string;
}

interface Grades {
  graded: number;
  /** The moves made with 7 pieces or fewer that got no verdict. */
  ungraded: number;
  causes: Partial<Record<Cause, number>>;
  blunders: Blunder[];
  onlyMoves?: (MoveInGame & { keeps: Category })[];
}

export interface GradedGame extends GameInFile, Grades {
  error?: never;
  code?: never;
}

/** A game with an illegal move also has the grades of the moves before it. */
export interface BrokenGame extends GameInFile, Partial<Grades> {
  error: string;
  code: ProblemCode;
}

export type GameReview = GradedGame | BrokenGame;

export function gameReview(
  number: number,
  { pgn, tags, game, error, verdicts }: Reviewed,
  withOnlyMoves: boolean,
): GameReview {
  const head = { game: number, line: (error ?? pgn).line, tags: Object.fromEntries(tags) };
  const grades = game && gradesOf(game, verdicts, withOnlyMoves);
  if (error) return { ...head, error: error.problem.detail, code: error.problem.code, ...grades };
  return { ...head, ...(grades as Grades) };
}

function gradesOf(game: Game, verdicts: Reviewed["verdicts"], withOnlyMoves: boolean): Grades {
  const causes = countCauses(verdicts);
  const ungraded = Object.values(causes).reduce((sum, count) => sum + count, 0);
  const reviews = [...verdicts].filter((entry): entry is [number, Review] => typeof entry[1] === "object");
  const moveAt = (ply: number): MoveInGame => ({
    ply: ply + 1,
    fen: fenOf(game.positionAt(ply)),
    san: game.sanAt(ply),
    ending: endingAt(game, ply),
  });
  const blunders = reviews
    .filter(([, { grade }]) => grade === "blunder")
    .map(([ply, { before, after, better, line }]) => ({
      ...moveAt(ply),
      before,
      after,
      better: better as string,
      line,
    }));
  const grades = { graded: verdicts.size - ungraded, ungraded, causes, blunders };
  if (!withOnlyMoves) return grades;
  const onlyMoves = reviews.filter(([ply, review]) => isOnlyMove(game, ply, review));
  return { ...grades, onlyMoves: onlyMoves.map(([ply, { after }]) => ({ ...moveAt(ply), keeps: after })) };
}

/** A broken game with nothing to mark is written back as it was, so that its owner can mend it. */
export function annotatedPgn({ pgn, game, error, verdicts }: Reviewed): string {
  if (!game || (error && [...verdicts.values()].every(causeOf))) {
    return `${printable(pgn.textBefore + pgn.text + pgn.textAfter).trimEnd()}\n\n`;
  }
  const tree = readTree(pgn, game);
  if (tree.result === "*" && !game.position.hasDests()) tree.result = game.result();
  const ungraded = describeCauses(countCauses(verdicts)).join("; ");
  annotate(tree, game, verdicts, ungraded && `Not graded: ${ungraded}.`);
  return `${writePgn(tree)}\n`;
}

/** What a blunder does, as the rest of a sentence that starts with the move. */
export function describeChange({ before, after }: Pick<Blunder, "before" | "after">): string {
  if (after === "unknown") return "throws away a win";
  return before === "unknown" ? "turns at least a draw into a loss" : `turns a ${before} into a ${after}`;
}

export function causeOf(verdict: Assessment): Cause | undefined {
  return typeof verdict === "string" && verdict !== "sound" ? verdict : undefined;
}

export function endingAt(game: Game, ply: number): Ending {
  return canonical(endingOf(game.positionAt(ply).board));
}

export function describeCauses(causes: Grades["causes"]): string[] {
  return Object.entries(causes).map(([cause, count]) => `${tallied(count, "move")}, as ${CAUSES[cause as Cause]}`);
}

function countCauses(verdicts: Reviewed["verdicts"]): Grades["causes"] {
  const causes: Grades["causes"] = {};
  for (const verdict of verdicts.values()) {
    const cause = causeOf(verdict);
    if (cause) causes[cause] = (causes[cause] ?? 0) + 1;
  }
  return causes;
}
