/** `lucena exercise` prints one exercise, or a worksheet of several. */
import type { Command } from "commander";
import { isPicture } from "../lib/api/board.ts";
import type { ExerciseAnswer } from "../lib/api/exercise/answer.ts";
import { EXERCISE } from "../lib/api/exercise/operation.ts";
import { readSeed } from "../lib/api/exercise/parameters.ts";
import { worksheet } from "../lib/api/exercise/worksheet.ts";
import { count, readParameters } from "../lib/api/parameter.ts";
import { randomSeed } from "../lib/training/exercise/task.ts";
import { type Client, openClient, type Parameters } from "./client.ts";
import { addOperationOptions, commonHelp, type OperationOptions, readOperationOptions } from "./command.ts";
import { EXIT, Failure } from "./failure.ts";
import { asOutput, refuseBinaryOnTerminal } from "./output.ts";
import { addSetOptions, MOST_EXERCISES, printExercisesAsSet, type SetRequest } from "./sets.ts";

const PARAMETERS = {
  count: count(1, MOST_EXERCISES, 1, "How many different exercises to draw, from one seed after another."),
  ...EXERCISE.parameters,
};

const EXAMPLES = [
  "lucena exercise KRvKP --goal win --difficulty hard",
  "lucena exercise --lesson lucena",
  "lucena exercise --seed today",
  "lucena exercise KPvK --count 20 --format markdown > worksheet.md",
  "lucena exercise --lesson opposition --count 6 --set sheet > sheet.html",
];

/** After this many repeated positions in a row, we take it that the ending has no more exercises. */
const MOST_REPEATS = 50;

export function declareCommand(command: Command): void {
  command
    .description("Draw endgame exercises, with their solutions")
    .argument("[ending...]", "The material, such as KRvKP.");
  addSetOptions(addOperationOptions(command, PARAMETERS)).addHelpText("after", commonHelp(EXAMPLES)).action(run);
}

async function run(words: string[], { set, title, ...given }: OperationOptions & Partial<SetRequest>): Promise<void> {
  const { service, parameters } = readOperationOptions(given, "ending", words);
  const options = readParameters(PARAMETERS, { format: "text", ...parameters });
  const { count: wanted, ...request } = options;
  const { format, ending, goal, difficulty, lesson, fen } = request;
  const { seed = randomSeed() } = readSeed(request.seed);
  const client = await openClient(service);

  if (isPicture(format)) {
    if (wanted > 1) throw new Failure("A picture holds one exercise. For a worksheet, use --format markdown.");
    refuseBinaryOnTerminal(format);
    process.stdout.write(asOutput(await client.ask("exercise", request)));
    return;
  }
  const exercises = await drawDifferent(client, { ending, goal, difficulty, lesson, fen }, seed, wanted);
  if (set) return printExercisesAsSet(exercises, client, { set, title, url: service.url });
  process.stdout.write(format === "json" ? exercises.map(asOutput).join("") : worksheet(exercises, format, options));
}

async function drawDifferent(
  client: Client,
  filters: Parameters,
  firstSeed: number,
  wanted: number,
): Promise<ExerciseAnswer[]> {
  const byFen = new Map<string, ExerciseAnswer>();
  for (let seed = firstSeed, repeats = 0; byFen.size < wanted; seed++) {
    const exercise = (await client.ask("exercise", { ...filters, seed })) as ExerciseAnswer;
    repeats = byFen.has(exercise.fen) ? repeats + 1 : 0;
    if (repeats === 0) byFen.set(exercise.fen, exercise);
    if (repeats === MOST_REPEATS)
      throw new Failure(`Only ${byFen.size} such exercises were found. Ask for fewer.`, EXIT.notCovered);
  }
  return [...byFen.values()];
}
