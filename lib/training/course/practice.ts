/** Draws a practice position for a lesson from its pool, on either wing and for either colour. */
import { makeSquare } from "chessops/util";
import type { RequestContext } from "../../analysis/context.ts";
import type { Sources } from "../../analysis/sources.ts";
import { Game } from "../../chess/game.ts";
import { positionOf } from "../../chess/position.ts";
import { readMove } from "../../chess/read-move.ts";
import { MIRROR_RANKS, transform, transformBoard } from "../../chess/symmetry.ts";
import { type Exercise, exerciseAt } from "../exercise/exercise.ts";
import { SeededRandom } from "../exercise/random.ts";
import { findLesson } from "./course.ts";
import type { Lesson } from "./lesson.ts";
import { readLine } from "./main-line.ts";
import POOLS from "./pools.json" with { type: "json" };

export interface PracticeExercise extends Exercise {
  /** The lesson, and how much of the model line is this position's main line. */
  readonly lesson: Lesson & { readonly mainLinePlies: number };
}

export async function practise(
  lessonId: string,
  seed: number,
  sources: Sources,
  context: RequestContext,
): Promise<PracticeExercise> {
  const lesson = findLesson(lessonId);
  const { start, moves } = practiceLine(lesson.id, seed);
  const exercise = await exerciseAt(start, sources, context, moves);
  return { ...exercise, seed, lesson: { ...lesson, mainLinePlies: moves.length } };
}

/** The positions of a lesson's pool, with their main lines. A stored entry is a board, the side to move and the moves. */
export function poolOf(lessonId: string): { fen: string; line: string }[] {
  return ((POOLS as Record<string, string[]>)[lessonId] ?? []).map((entry) => {
    const [board, turn, ...moves] = entry.split(" ");
    return { fen: `${board} ${turn}`, line: moves.join(" ") };
  });
}

/** The main line of the seed's position. Seeds that follow each other go through the whole pool before any repeats. */
function practiceLine(lessonId: string, seed: number): Game {
  const pool = poolOf(lessonId);
  const { game } = readLine(pool[seed % pool.length] as (typeof pool)[number]);
  const random = new SeededRandom(lessonId, seed);
  const swapsColors = random.below(2) === 1;
  const symmetry = random.below(game.start.board.pawn.isEmpty() ? 8 : 2) ^ (swapsColors ? MIRROR_RANKS : 0);

  const setup = game.start.toSetup();
  const board = transformBoard(setup.board, symmetry, swapsColors);
  const turn = (setup.turn === "white") === swapsColors ? "black" : "white";
  const mirrored = new Game(positionOf({ ...setup, board, turn }));
  for (const { from, to, uci } of game.moves) {
    const squares = [from, to].map((square) => makeSquare(transform(square, symmetry))).join("");
    mirrored.play(readMove(mirrored.position, squares + uci.slice(4), "lesson"));
  }
  return mirrored;
}
