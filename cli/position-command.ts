/**
 * The commands that take a position, such as `render`, `next-move` and `play`.
 * Each answers one position, or a list of them from standard input. On a terminal, `play` is a game.
 */
import { isatty } from "node:tty";
import type { Command } from "commander";
import { readParameters } from "../lib/api/parameter.ts";
import { POSITION } from "../lib/api/parameters.ts";
import type { RenderAnswer } from "../lib/api/render/answer.ts";
import { type Client, OPERATIONS, type OperationName, openClient, type Parameters } from "./client.ts";
import {
  addOperationOptions,
  commonHelp,
  encodingOption,
  type OperationOptions,
  readOperationOptions,
} from "./command.ts";
import { Failure } from "./failure.ts";
import { asOutput, refuseBinaryOnTerminal } from "./output.ts";
import { terminalBoard } from "./terminal-board.ts";

export const EXAMPLES: Partial<Record<OperationName, string[]>> = {
  render: [
    'lucena render "1K1k4/1P6/8/8/8/8/r7/2R5 w"',
    'lucena render --moves "e4 e5 Nf3" --format png > board.png',
    "lucena render --pgn game.pgn --format gif > game.gif",
  ],
  "next-move": ['lucena next-move "7K/8/k1P5/7p/8/8/8/8 w"', "lucena next-move --json < positions.txt > answers.jsonl"],
  explain: ['lucena explain "8/8/8/3pK3/2kP4/8/8/8 w"', 'lucena explain "8/8/8/8/P4k2/8/8/7K b" --try Kf5'],
  map: ['lucena map "8/8/4k3/8/8/4K3/4P3/8 w" --piece e3'],
  play: [
    'lucena play "8/8/8/4k3/8/8/8/R3K3 w"    # a game, on a terminal',
    'lucena play "8/8/8/4k3/8/8/8/R3K3 w" --plies all --format pgn',
    "lucena play --pgn game.pgn --plies 0 --review all",
  ],
};

type Options = OperationOptions & { encoding?: string };

export function declarePositionCommand(command: Command): void {
  const name = command.name() as OperationName;
  const { summary, parameters } = OPERATIONS[name];
  const { pgn: _, ...others } = parameters as typeof POSITION;
  command
    .description(summary)
    .argument("[fen...]", "The position. Without one, or with -, each line of standard input is a position.")
    .option("--pgn <file>", "Read a game from a file, or from standard input for -.")
    .addOption(encodingOption());
  addOperationOptions(command, others)
    .addHelpText("after", commonHelp(EXAMPLES[name] ?? []))
    .action((words: string[], options: Options) => run(name, words, options));
}

async function run(name: OperationName, words: string[], { encoding, ...options }: Options): Promise<void> {
  const asksForList = words.join(" ") === "-";
  if (asksForList && "fen" in options) throw new Failure("The fen is given twice: as --fen and as the argument.");
  const given = readOperationOptions(options, "fen", asksForList ? [] : words);
  const parameters = await withPgnText(given.parameters, encoding);
  const has = (...names: string[]): boolean => names.some((parameter) => parameter in parameters);
  const client = await openClient(given.service, asksForList ? false : undefined);

  if (asksForList || (!has("fen", "moves", "pgn") && !isatty(0))) {
    const positions = await (await import("./fen-list.ts")).answerFenList(client, name, parameters, encoding);
    // Empty input names no position. The operation then says so, or starts from the usual position.
    if (positions > 0 || asksForList) return;
  }
  if (name === "play" && isatty(0) && isatty(1) && !has("plies", "format", "review")) {
    await (await import("./interactive.ts")).playInteractively(client, parameters);
  } else {
    await answerOnce(client, name, parameters);
  }
}

/** Replaces the name of a PGN file by the text of the one game that is meant, so that the file may be of any size. */
async function withPgnText(parameters: Parameters, encoding: string | undefined): Promise<Parameters> {
  const { pgn: file, game, ...others } = parameters;
  if (typeof file !== "string") return parameters;
  const { gameInFile } = await import("./files.ts");
  return { ...others, pgn: await gameInFile(file, readParameters(POSITION, { game }).game, encoding) };
}

async function answerOnce(client: Client, name: OperationName, parameters: Parameters): Promise<void> {
  refuseBinaryOnTerminal(parameters.format);
  if (name === "render" && isatty(1) && parameters.format === undefined) {
    const position = (await client.ask(name, { ...parameters, format: "json" })) as RenderAnswer;
    process.stdout.write(terminalBoard(position, parameters.orientation));
  } else {
    const format = name === "render" ? "markdown" : "text";
    process.stdout.write(asOutput(await client.ask(name, { format, ...parameters })));
  }
}
