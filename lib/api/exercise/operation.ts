/** The `/exercise` operation: its parameters, and its answer in each format. */
import * as v from "valibot";
import { NO_STORE, ONE_DAY } from "../../analysis/lifetime.ts";
import { type Ending, readEnding } from "../../chess/ending.ts";
import { createExercise, type Exercise } from "../../training/exercise/exercise.ts";
import { DIFFICULTIES, GOALS } from "../../training/exercise/task.ts";
import { drawPicture, isPicture } from "../board.ts";
import type { Operation, Reply } from "../operation.ts";
import { choice, count, type Input, type Parameter, type Parsed } from "../parameter.ts";
import { BOARD, BOARD_FORMATS } from "../parameters.ts";
import { ExerciseAnswer, exerciseAnswer } from "./answer.ts";
import { worksheet } from "./worksheet.ts";

const LONGEST_ENDING = 80;

const ending: Parameter<string, undefined> = {
  schema: v.pipe(v.string(), v.maxLength(LONGEST_ENDING), v.regex(/^K[QRBNP]*vK[QRBNP]*$/)),
  description: "The material. The first army is the player's, and is to move.",
  expects: "two armies, such as KRvKP",
  fallback: undefined,
  fromText: (typed) => (typed.length <= LONGEST_ENDING && readEnding(typed)) || typed,
};

const PARAMETERS = {
  ending,
  goal: { ...choice(GOALS, "win", "What the player has to reach."), fallback: undefined },
  difficulty: { ...choice(DIFFICULTIES, "easy", "A hard exercise has only one right move."), fallback: undefined },
  seed: count(0, Number.MAX_SAFE_INTEGER, undefined, "The same seed gives the same exercise. By default a random one."),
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
    const { format, seed } = parameters;
    const request = { ...parameters, ending: parameters.ending as Ending | undefined };
    const exercise = await createExercise(request, sources, context);
    return { format, body: await bodyOf(exercise, parameters), ...(seed === undefined ? NO_STORE : ONE_DAY) };
  },
};

/** A still picture shows only the position, and a GIF plays the solution. */
function bodyOf(exercise: Exercise, options: Parsed<typeof PARAMETERS>): Reply["body"] | Promise<Uint8Array> {
  const { format } = options;
  const { line } = exercise;
  if (format === "gif") return drawPicture(format, { position: line.position, game: line }, options);
  if (isPicture(format)) return drawPicture(format, { position: line.start }, options);
  return format === "json" ? exerciseAnswer(exercise) : worksheet([exerciseAnswer(exercise)], format, options);
}
