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
import { keepsGoal } from "./merit.ts";
import { findPosition } from "./search.ts";
import { isConceivable, noSuchGoal, noTable, type Task, tasksFor, type Wishes } from "./task.ts";

export interface Exercise extends Task {
  /** The first moves that keep the goal, led by the model line's. */
  readonly keeps: readonly Move[];
  /** It starts at the exercise's position. */
  readonly line: Game;
}

/** A draw need not end, so its line stops after the player's tenth move. */
const PLIES_OF_A_DRAW = 19;

/** Draws a position whose goal local tables prove, and solves it. */
export async function drawExercise(wishes: Wishes, sources: Sources, context: RequestContext): Promise<Exercise> {
  const tablebases = localOnly(sources.tablebases);
  const tasks = tasksFor(wishes);
  for (const task of tasks.filter(isConceivable)) {
    if (pieceCount(task.ending) > MOST_SYZYGY_PIECES) throw noTable(task.ending);
    const found = await findPosition(task, tablebases, context);
    if (!found) continue;
    const line = await modelLine(found.position, task, { tablebases }, context);
    const leads = ({ uci }: Move) => Number(uci === line.moves[0]?.uci);
    const keeps = found.ranking.moves.filter((entry) => keepsGoal(entry, task.goal)).map(({ move }) => move);
    return { ...task, keeps: keeps.sort((a, b) => leads(b) - leads(a)), line };
  }
  throw noSuchGoal(tasks);
}

async function modelLine(
  start: Chess,
  { ending, goal }: Task,
  sources: Sources,
  context: RequestContext,
): Promise<Game> {
  const game = new Game(start);
  while (game.status() === "ongoing" && (goal === "win" || game.moves.length < PLIES_OF_A_DRAW)) {
    const analysis = await analyse(game, sources, context);
    const move = await naturalMove(game, analysis.ranking, sources, context);
    // A move chosen in haste could differ from the seed's.
    throwIfLate(context, "the tables");
    if (!analysis.ranking.exact) throw isTemporary(analysis.problem) ? analysis.problem : noTable(ending);
    game.play(move);
  }
  return game;
}
