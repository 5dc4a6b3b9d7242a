/** What a review says about one game, as JSON and as annotated PGN. */
import type { Board } from "chessops/board";
import type { Category } from "../../analysis/category.ts";
import type { Review } from "../../analysis/move-review.ts";
import { fitsTables, MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { canonical, type Ending, endingOf } from "../../chess/ending.ts";
import type { Game } from "../../chess/game.ts";
import { readTree } from "../../pgn/read.ts";
import type { PgnGame } from "../../pgn/split.ts";
import type { Tag } from "../../pgn/tree.ts";
import { writePgn } from "../../pgn/write.ts";
import type { ProblemCode } from "../../problem.ts";
import { printable, tallied } from "../../wording.ts";
import { annotate, CAUSES, isOnlyMove } from "../play/annotate.ts";
import { type Blunder, blundersIn, type Chance, chancesIn, type MoveInGame, moveInGame } from "./findings.ts";
import { materialChanged } from "./game-ending.ts";
import type { Assessment, Cause } from "./grade-ending.ts";
import type { Replay } from "./replay.ts";

export interface Reviewed extends Replay {
  readonly pgn: PgnGame;
  readonly tags: readonly Tag[];
  /** By the ply in `game`, for the moves made with 7 pieces or fewer. */
  readonly verdicts: ReadonlyMap<number, Assessment>;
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
  /** For each ending whose table is missing, how many moves it would have graded. */
  missingTables: Partial<Record<Ending, number>>;
  blunders: Blunder[];
  chances: Chance[];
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

export function gameReview(number: number, reviewed: Reviewed, withOnlyMoves: boolean): GameReview {
  const { pgn, game, error } = reviewed;
  const head = { game: number, line: (error ?? pgn).line, tags: Object.fromEntries(reviewed.tags) };
  const grades = game && gradesOf(game, reviewed, withOnlyMoves);
  if (error) return Object.assign(head, { error: error.problem.detail, code: error.problem.code }, grades);
  return Object.assign(head, grades as Grades);
}

function gradesOf(game: Game, { verdicts, skippedPlies }: Reviewed, withOnlyMoves: boolean): Grades {
  const causes = countCauses(verdicts);
  const ungraded = Object.values(causes).reduce((sum, count) => sum + count, 0);
  const inWholeGame = <Found extends MoveInGame>(move: Found): Found => ({ ...move, ply: move.ply + skippedPlies });
  const grades: Grades = {
    graded: verdicts.size - ungraded,
    ungraded,
    causes,
    missingTables: countMissingTables(game, verdicts),
    blunders: blundersIn(game, verdicts).map(inWholeGame),
    chances: chancesIn(game, verdicts),
  };
  if (!withOnlyMoves) return grades;
  const onlyMoves = rankedMoves(verdicts)
    .filter(([ply, review]) => isOnlyMove(game, ply, review))
    .map(([ply, { after }]) => inWholeGame({ ...moveInGame(game, ply), keeps: after }));
  return { ...grades, onlyMoves };
}

/**
 * A broken game with nothing to mark is written back as it was, so that its owner can mend it.
 * The game must have been replayed from its first move.
 */
export function annotatedPgn({ pgn, game, error, verdicts }: Reviewed): string {
  if (!game || (error && [...verdicts.values()].every((verdict) => typeof verdict === "string"))) {
    return `${printable(pgn.textBefore + pgn.text + pgn.textAfter).trimEnd()}\n\n`;
  }
  const tree = readTree(pgn, game);
  if (tree.result === "*" && !game.position.hasDests()) tree.result = game.result();
  const ungraded = describeCauses(countCauses(verdicts)).join("; ");
  annotate(tree, game, rankedMoves(verdicts), ungraded && `Not graded: ${ungraded}.`);
  return `${writePgn(tree)}\n`;
}

export function describeCauses(causes: Grades["causes"]): string[] {
  return Object.entries(causes).map(([cause, count]) => `${tallied(count, "move")}, as ${CAUSES[cause as Cause]}`);
}

/** The moves that were compared with all their alternatives. */
function rankedMoves(verdicts: Reviewed["verdicts"]): [ply: number, review: Review][] {
  return [...verdicts].filter((entry): entry is [number, Review] => typeof entry[1] === "object" && "only" in entry[1]);
}

function countCauses(verdicts: Reviewed["verdicts"]): Grades["causes"] {
  const causes: Grades["causes"] = {};
  for (const verdict of verdicts.values()) {
    if (typeof verdict === "string") causes[verdict] = (causes[verdict] ?? 0) + 1;
  }
  return causes;
}

function countMissingTables(game: Game, verdicts: Reviewed["verdicts"]): Grades["missingTables"] {
  const counts: Grades["missingTables"] = {};
  let latest: { board: Board; ending: Ending } | undefined;
  for (const [ply, verdict] of verdicts) {
    const position = game.positionAt(ply);
    if (verdict !== "not-covered" || !fitsTables(position, MOST_SYZYGY_PIECES)) continue;
    const { board } = position;
    if (!latest || materialChanged(latest.board, board)) latest = { board, ending: canonical(endingOf(board)) };
    counts[latest.ending] = (counts[latest.ending] ?? 0) + 1;
  }
  return counts;
}
