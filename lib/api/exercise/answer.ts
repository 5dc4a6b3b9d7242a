/** The JSON answer of `/exercise`, and its schema. */
import * as v from "valibot";
import { inMoves } from "../../analysis/summary.ts";
import { fenOf } from "../../chess/fen.ts";
import { SIDE_NAMES } from "../../chess/position.ts";
import { sanWriter } from "../../chess/san.ts";
import { WINNING_POINTS } from "../../training/course/point.ts";
import type { PracticeExercise } from "../../training/course/practice.ts";
import type { Exercise } from "../../training/exercise/exercise.ts";
import { DIFFICULTIES, GOALS } from "../../training/exercise/task.ts";
import { about, integer, moveNames } from "../fields.ts";

const moves = v.array(v.strictObject(moveNames));

export const PointAnswer = about(
  v.variant("kind", [
    v.strictObject({ kind: v.picklist(WINNING_POINTS) }),
    v.strictObject({ kind: v.literal("hold"), moves: integer }),
  ]),
  "When the lesson is passed: at mate, a safe promotion, the capture of the last enemy man, or after holding so many moves.",
);

const PractisedLesson = v.strictObject({
  id: v.string(),
  title: v.string(),
  hint: about(v.string(), "The lesson's idea in one sentence."),
  point: PointAnswer,
  line: about(moves, "This position's main line. Pass it to /play as line, and the opponent follows it."),
});

export const ExerciseAnswer = v.strictObject({
  fen: about(v.string(), "The player has the side to move."),
  ending: about(v.string(), "The player's army first."),
  goal: v.picklist(GOALS),
  difficulty: v.picklist(DIFFICULTIES),
  seed: v.optional(about(integer, "With the same request, it gives this exercise again. A given fen has none.")),
  lesson: v.optional(PractisedLesson),
  solution: v.strictObject({
    summary: v.string(),
    moves: about(moves, "A model line: to mate, or ten moves of a draw. It ends sooner where local tables end."),
    keeps: about(moves, "Every first move that keeps the goal."),
  }),
});

export type ExerciseAnswer = v.InferOutput<typeof ExerciseAnswer>;

export function exerciseAnswer(exercise: Exercise & { lesson?: PracticeExercise["lesson"] }): ExerciseAnswer {
  const { ending, goal, difficulty, seed, line } = exercise;
  const sanOf = sanWriter(line.start);
  const keeps = exercise.keeps.map((move) => ({ uci: move.uci, san: sanOf(move) }));
  const moves = line.moves.map(({ uci }, ply) => ({ uci, san: line.sanAt(ply) }));
  const summary = summaryOf(
    exercise,
    keeps.map(({ san }) => san),
  );
  const { lesson } = exercise;
  const practised = lesson && {
    lesson: {
      id: lesson.id,
      title: lesson.title,
      hint: lesson.hint,
      point: { ...lesson.point },
      line: moves.slice(0, lesson.mainLinePlies),
    },
  };
  return {
    fen: fenOf(line.start),
    ending,
    goal,
    difficulty,
    ...(seed !== undefined && { seed }),
    ...practised,
    solution: { summary, moves, keeps },
  };
}

const MOST_NAMED_MOVES = 4;

function summaryOf({ goal, line }: Exercise, [first, ...others]: string[]): string {
  const side = SIDE_NAMES[line.start.turn];
  const choice =
    others.length === 0
      ? "and with no other move"
      : `or with ${others.length < MOST_NAMED_MOVES ? others.join(" or ") : `any of ${others.length} other moves`}`;
  const verdict = `${side} ${goal === "win" ? "wins" : "holds the draw"} with ${first}, ${choice}.`;
  return line.position.isCheckmate()
    ? `${verdict} The model line takes ${inMoves(line.moves.length)} to mate.`
    : verdict;
}
