import { isatty } from "node:tty";
import { isPicture } from "../lib/api/board.ts";
import type { ExerciseAnswer } from "../lib/api/exercise/answer.ts";
import { EXERCISE } from "../lib/api/exercise/operation.ts";
import { worksheet } from "../lib/api/exercise/worksheet.ts";
import { count, readParameters } from "../lib/api/parameter.ts";
import { randomSeed } from "../lib/training/exercise/task.ts";
import { type Parameters, readInvocation } from "./arguments.ts";
import { type Client, openClient } from "./client.ts";
import { commandHelp } from "./command-help.ts";
import { EXIT, Failure } from "./failure.ts";
import { asksForHelp } from "./options.ts";
import { printable } from "./output.ts";

const EXTRAS = { count: count(1, 1000, 1, "How many different exercises to draw, from one seed after another.") };

/** After this many known positions in a row, an ending is taken to have no more. */
const MOST_REPEATS = 50;

export async function exerciseCommand(args: string[]): Promise<void> {
  if (asksForHelp(args)) return void process.stdout.write(commandHelp("exercise", EXTRAS));
  const { parameters, url, tablesPath } = readInvocation("exercise", args, EXTRAS);
  const options = readParameters({ ...EXERCISE.parameters, ...EXTRAS }, { format: "text", ...parameters });
  const { count: wanted, ...request } = options;
  const { format, ending, goal, difficulty, seed = randomSeed() } = request;
  const client = await openClient(url, tablesPath);

  if (isPicture(format)) {
    if (wanted > 1) throw new Failure("A picture holds one exercise. For a worksheet, use --format markdown.");
    if (format !== "svg" && isatty(1))
      throw new Failure(`A terminal cannot show this. Send it to a file: > exercise.${format}`);
    process.stdout.write(printable(await client.ask("exercise", request)));
    return;
  }
  const exercises = await drawDifferent(client, { ending, goal, difficulty }, seed, wanted);
  process.stdout.write(format === "json" ? exercises.map(printable).join("") : worksheet(exercises, format, options));
}

async function drawDifferent(
  client: Client,
  wishes: Parameters,
  firstSeed: number,
  wanted: number,
): Promise<ExerciseAnswer[]> {
  const byFen = new Map<string, ExerciseAnswer>();
  for (let seed = firstSeed, repeats = 0; byFen.size < wanted; seed++) {
    const exercise = (await client.ask("exercise", { ...wishes, seed })) as ExerciseAnswer;
    repeats = byFen.has(exercise.fen) ? repeats + 1 : 0;
    if (repeats === 0) byFen.set(exercise.fen, exercise);
    if (repeats === MOST_REPEATS)
      throw new Failure(`Only ${byFen.size} such exercises were found. Ask for fewer.`, EXIT.notCovered);
  }
  return [...byFen.values()];
}
