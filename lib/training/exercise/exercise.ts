/** Creates an exercise: a position whose goal is proven, with its solutions and a model line. */

import type { Chess } from "chessops/chess";
import { analyse } from "../../analysis/analyse.ts";
import { isDrawn } from "../../analysis/category.ts";
import { ignoringMissingTables, type RequestContext, throwIfLate } from "../../analysis/context.ts";
import { isTemporary, localOnly, notCovered } from "../../analysis/lookup.ts";
import { MissingTables } from "../../analysis/missing-tables.ts";
import { naturalMove } from "../../analysis/natural-play.ts";
import type { Ranking } from "../../analysis/ranking.ts";
import type { Sources } from "../../analysis/sources.ts";
import { MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { isDecisive } from "../../analysis/value.ts";
import { endingOf, pieceCount } from "../../chess/ending.ts";
import { Game } from "../../chess/game.ts";
import { after, type Move } from "../../chess/moves.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { Problem } from "../../problem.ts";
import { difficultyOf, keepsGoal } from "./difficulty.ts";
import { findPosition } from "./search.ts";
import { type Goal, impossibleGoal, mayExist, type Task, type TaskRequest, tasksFor } from "./task.ts";

export interface Exercise extends Omit<Task, "seed"> {
  /** A position that the caller gave has no seed. */
  readonly seed?: number;
  /** The first moves that keep the goal, with that of the model line first. */
  readonly keeps: readonly Move[];
  /** The model line. It starts at the exercise's position. */
  readonly line: Game;
}

/** A draw need not end, so its line stops after the player's tenth move. */
const DRAW_LINE_PLIES = 19;

/** Searches local tables for a position that meets the request. */
export async function createExercise(
  request: TaskRequest,
  sources: Sources,
  context: RequestContext,
): Promise<Exercise> {
  const tasks = tasksFor(request);
  for (const task of tasks.filter(mayExist)) {
    if (pieceCount(task.ending) > MOST_SYZYGY_PIECES) throw new MissingTables(task.ending);
    const found = await findPosition(task, localOnly(sources.tablebases), context);
    if (!found) continue;
    const line = new Game(found.position);
    if (!(await playOn(line, task.goal, sources, context))) throw new MissingTables(task.ending);
    return { ...task, keeps: solutionsOf(found.ranking, task.goal, line), line };
  }
  throw impossibleGoal(tasks);
}

/**
 * Makes an exercise of a given position, which any exact source may prove. The model line starts with the moves of
 * `opening`, and goes on as far as local tables reach. So a server is asked about one position at most.
 */
export async function exerciseAt(
  position: Chess,
  sources: Sources,
  context: RequestContext,
  opening: readonly Move[] = [],
): Promise<Exercise> {
  const line = new Game(position);
  if (line.status() !== "ongoing") throw noExercise("The game is over in this position");
  const { ranking, problem } = await analyse(line, sources, context);
  if (!ranking.complete) throw problem ?? notCovered(position);
  const goal = goalIn(ranking, position);
  const first = opening.length > 0 ? opening : [await naturalMove(line, ranking, sources, context)];
  for (const move of first) line.play(move);
  await playOn(line, goal, sources, ignoringMissingTables(context));
  const keeps = solutionsOf(ranking, goal, line);
  const ending = endingOf(position.board, position.turn);
  return { ending, goal, difficulty: difficultyOf(keeps.length), keeps, line };
}

function goalIn({ category }: Ranking, { turn }: Chess): Goal {
  if (category === "win") return "win";
  if (isDrawn(category)) return "draw";
  throw noExercise(
    category === "loss"
      ? `${SIDE_NAMES[turn]} is to move and loses against best play`
      : "The tables cannot tell whether the 50-move rule draws this position",
  );
}

function noExercise(cause: string): Problem {
  return new Problem("not-covered", `${cause}, so it is no exercise.`, { parameter: "fen" });
}

function solutionsOf(ranking: Ranking, goal: Goal, line: Game): Move[] {
  const leads = ({ uci }: Move) => Number(uci === line.moves[0]?.uci);
  const keeps = ranking.moves.filter((entry) => keepsGoal(entry, goal)).map(({ move }) => move);
  return keeps.sort((a, b) => leads(b) - leads(a));
}

/** Adds natural play by both sides to a model line. Returns false if it had to stop where local tables end. */
async function playOn(line: Game, goal: Goal, sources: Sources, context: RequestContext): Promise<boolean> {
  const local = { tablebases: localOnly(sources.tablebases) };
  while (line.status() === "ongoing" && (goal === "win" || line.moves.length < DRAW_LINE_PLIES)) {
    const { ranking, problem } = await analyse(line, local, context);
    const move = await naturalMove(line, withoutRepetitions(ranking, line), local, context);
    // A move that was chosen as the time ran out could differ from the one that this seed always gives.
    throwIfLate(context, "the tables");
    if (!ranking.exact && isTemporary(problem)) throw problem;
    if (!ranking.exact) return false;
    line.play(move);
  }
  return true;
}

/** A won line that repeats a position teaches nothing, and can take very long to prove. So both sides avoid that. */
function withoutRepetitions(ranking: Ranking, line: Game): Ranking {
  // Play by the distance to mate never repeats.
  if (!isDecisive(ranking.value) || ranking.value.dtm !== undefined) return ranking;
  const moves = ranking.moves.filter(({ move }) => line.visitsTo(after(line.position, move)) === 0);
  return moves[0]?.category === ranking.category ? { ...ranking, moves } : ranking;
}
