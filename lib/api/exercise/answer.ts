/** The JSON answer of `/exercise`, and its schema. */
import * as v from "valibot";
import { inMoves } from "../../analysis/summary.ts";
import { fenOf } from "../../chess/fen.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { sanWriter } from "../../chess/san.ts";
import type { Exercise } from "../../training/exercise/exercise.ts";
import { DIFFICULTIES, GOALS } from "../../training/exercise/task.ts";
import { about, integer, moveNames } from "../fields.ts";

const moves = v.array(v.strictObject(moveNames));

export const ExerciseAnswer = v.strictObject({
  fen: about(v.string(), "The player has the side to move."),
  ending: about(v.string(), "The player's army first."),
  goal: v.picklist(GOALS),
  difficulty: v.picklist(DIFFICULTIES),
  seed: about(integer, "With the ending, goal and difficulty, it gives this exercise again."),
  solution: v.strictObject({
    summary: v.string(),
    moves: about(moves, "A model line: to mate, or ten moves of a draw against an opponent that tries."),
    keeps: about(moves, "Every first move that keeps the goal."),
  }),
});

export type ExerciseAnswer = v.InferOutput<typeof ExerciseAnswer>;

export function exerciseAnswer(exercise: Exercise): ExerciseAnswer {
  const { ending, goal, difficulty, seed, line } = exercise;
  const sanOf = sanWriter(line.start);
  const keeps = exercise.keeps.map((move) => ({ uci: move.uci, san: sanOf(move) }));
  const moves = line.moves.map(({ uci }, ply) => ({ uci, san: line.sanAt(ply) }));
  const summary = summaryOf(
    exercise,
    keeps.map(({ san }) => san),
  );
  return { fen: fenOf(line.start), ending, goal, difficulty, seed, solution: { summary, moves, keeps } };
}

const MOST_NAMED_MOVES = 4;

function summaryOf({ goal, line }: Exercise, [first, ...others]: string[]): string {
  const side = SIDE_NAMES[line.start.turn];
  const choice =
    others.length === 0
      ? "and with no other move"
      : `or with ${others.length < MOST_NAMED_MOVES ? others.join(" or ") : `any of ${others.length} other moves`}`;
  const verdict = `${side} ${goal === "win" ? "wins" : "holds the draw"} with ${first}, ${choice}.`;
  return goal === "win" ? `${verdict} The model line takes ${inMoves(line.moves.length)} to mate.` : verdict;
}
