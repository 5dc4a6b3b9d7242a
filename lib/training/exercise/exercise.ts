/** Creates an exercise: a position whose goal local tables prove, with its solutions and a model line. */
import type { Chess } from "chessops/chess";
import { analyse } from "../../analysis/analyse.ts";
import { type RequestContext, throwIfLate } from "../../analysis/context.ts";
import { isTemporary, localOnly } from "../../analysis/lookup.ts";
import { naturalMove } from "../../analysis/natural-play.ts";
import type { Sources } from "../../analysis/sources.ts";
import { MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { pieceCount } from "../../chess/ending.ts";
import { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import { keepsGoal } from "./difficulty.ts";
import { findPosition } from "./search.ts";
import { impossibleGoal, mayExist, missingTable, type Task, type TaskRequest, tasksFor } from "./task.ts";

export interface Exercise extends Task {
  /** The first moves that keep the goal, with that of the model line first. */
  readonly keeps: readonly Move[];
  /** The model line. It starts at the exercise's position. */
  readonly line: Game;
}

/** A draw need not end, so its line stops after the player's tenth move. */
const DRAW_LINE_PLIES = 19;

export async function createExercise(
  request: TaskRequest,
  sources: Sources,
  context: RequestContext,
): Promise<Exercise> {
  const tablebases = localOnly(sources.tablebases);
  const tasks = tasksFor(request);
  for (const task of tasks.filter(mayExist)) {
    if (pieceCount(task.ending) > MOST_SYZYGY_PIECES) throw missingTable(task.ending);
    const found = await findPosition(task, tablebases, context);
    if (!found) continue;
    const line = await modelLine(found.position, task, { tablebases }, context);
    const leads = ({ uci }: Move) => Number(uci === line.moves[0]?.uci);
    const keeps = found.ranking.moves.filter((entry) => keepsGoal(entry, task.goal)).map(({ move }) => move);
    return { ...task, keeps: keeps.sort((a, b) => leads(b) - leads(a)), line };
  }
  throw impossibleGoal(tasks);
}

async function modelLine(
  start: Chess,
  { ending, goal }: Task,
  sources: Sources,
  context: RequestContext,
): Promise<Game> {
  const game = new Game(start);
  while (game.status() === "ongoing" && (goal === "win" || game.moves.length < DRAW_LINE_PLIES)) {
    const analysis = await analyse(game, sources, context);
    const move = await naturalMove(game, analysis.ranking, sources, context);
    // A move that was chosen as the time ran out could differ from the one that this seed always gives.
    throwIfLate(context, "the tables");
    if (!analysis.ranking.exact) throw isTemporary(analysis.problem) ? analysis.problem : missingTable(ending);
    game.play(move);
  }
  return game;
}
