/** The `/exercise` operation: its parameters, and its answer in each format. */
import type { RequestContext } from "../../analysis/context.ts";
import { ONE_DAY } from "../../analysis/lifetime.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Ending } from "../../chess/ending.ts";
import { readGame } from "../../pgn/read-game.ts";
import { Problem } from "../../problem.ts";
import { createExercise, type Exercise, exerciseAt } from "../../training/exercise/exercise.ts";
import { DIFFICULTIES, GOALS, randomSeed } from "../../training/exercise/task.ts";
import { drawPicture, isPicture } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, flag, type Input, optionalChoice, type Parsed, text } from "../parameter.ts";
import { BOARD, BOARD_FORMATS } from "../parameters.ts";
import { ExerciseAnswer, exerciseAnswer } from "./answer.ts";
import { ending, lessonId, readSeed, seed } from "./parameters.ts";
import { worksheet } from "./worksheet.ts";

const PARAMETERS = {
  ending,
  goal: optionalChoice(GOALS, "What the player has to reach."),
  difficulty: optionalChoice(DIFFICULTIES, "A hard exercise has only one right move."),
  lesson: lessonId("The id of a lesson of the course, to practise its idea in a fresh position."),
  fen: text("A position of your own. Its goal is its result."),
  seed,
  hideGoal: flag("Do not say above a text diagram whether to win or to draw."),
  format: choice(BOARD_FORMATS, "json", "The form of the exercise."),
  ...BOARD,
};

export type ExerciseParameters = Input<typeof PARAMETERS>;

export const EXERCISE: Operation<typeof PARAMETERS> = {
  summary: "Draw an endgame exercise, with its solution",
  description:
    "Finds a position in which the side to move can provably reach the goal. A seed makes the choice repeatable.",
  example: { ending: "KRvKP", goal: "win", seed: 1 },
  parameters: PARAMETERS,
  answer: ["ExerciseAnswer", ExerciseAnswer],
  problems: ["not-covered", "tablebase-unavailable"],
  async run(parameters, sources, context) {
    const { seed, lifetime } = readSeed(parameters.seed);
    const exercise = await chooseExercise(parameters, seed ?? randomSeed(), sources, context);
    const body = await bodyOf(exercise, parameters);
    return { format: parameters.format, body, ...(parameters.fen === undefined ? lifetime : ONE_DAY) };
  },
};

async function chooseExercise(
  parameters: Parsed<typeof PARAMETERS>,
  seed: number,
  sources: Sources,
  context: RequestContext,
): Promise<Exercise> {
  const { fen, lesson, ending, goal, difficulty } = parameters;
  if (fen !== undefined) {
    refuseBeside("fen", { lesson, ending, goal, difficulty });
    return exerciseAt(readGame({ fen }).game.position, sources, context);
  }
  if (lesson !== undefined) {
    refuseBeside("lesson", { ending, goal, difficulty });
    return (await import("../../training/course/practice.ts")).practise(lesson, seed, sources, context);
  }
  return createExercise({ ending: ending as Ending | undefined, goal, difficulty, seed }, sources, context);
}

function refuseBeside(chooser: string, others: Record<string, unknown>): void {
  const parameter = Object.keys(others).find((name) => others[name] !== undefined);
  if (parameter)
    throw new Problem("invalid-parameter", `"${chooser}" decides the exercise, so leave "${parameter}" out.`, {
      parameter,
    });
}

/** A still picture shows only the position, and a GIF plays the solution. */
function bodyOf(exercise: Exercise, options: Parsed<typeof PARAMETERS>): Reply["body"] | Promise<Uint8Array> {
  const { format } = options;
  const { line } = exercise;
  if (format === "gif") return drawPicture(format, { position: line.position, game: line }, options);
  if (isPicture(format)) return drawPicture(format, { position: line.start }, options);
  return format === "json" ? exerciseAnswer(exercise) : worksheet([exerciseAnswer(exercise)], format, options);
}
