import { isatty } from "node:tty";
import { readParameters } from "../lib/api/parameter.ts";
import { POSITION } from "../lib/api/parameters.ts";
import type { RenderAnswer } from "../lib/api/render/answer.ts";
import type { Invocation, Parameters } from "./arguments.ts";
import { type Client, openClient } from "./client.ts";
import { Failure } from "./failure.ts";
import { printable } from "./output.ts";
import { terminalBoard } from "./terminal-board.ts";

export async function runCommand(invocation: Invocation): Promise<void> {
  const { command, fromInput, url, tablesPath } = invocation;
  const parameters = await withPgnText(invocation.parameters);
  const has = (...names: string[]) => names.some((name) => name in parameters);
  const client = await openClient(url, tablesPath);
  if (fromInput || (!has("fen", "moves", "pgn") && !isatty(0))) {
    const lines = await (await import("./batch.ts")).runBatch(client, command, parameters);
    if (lines > 0 || fromInput) return;
  }
  if (command === "play" && isatty(0) && isatty(1) && !has("plies", "format", "review")) {
    await (await import("./interactive.ts")).playInteractively(client, parameters);
  } else {
    await runOnce(client, { ...invocation, parameters });
  }
}

/** The route gets the one game that is meant, so a file may be of any size. */
async function withPgnText(parameters: Parameters): Promise<Parameters> {
  const { pgn: file, game, ...others } = parameters;
  if (typeof file !== "string") return parameters;
  const { gameInFile } = await import("./files.ts");
  return { ...others, pgn: await gameInFile(file, readParameters(POSITION, { game }).game) };
}

async function runOnce(client: Client, { command, parameters }: Invocation): Promise<void> {
  if (isatty(1) && /^(?:png|gif)$/i.test(String(parameters.format))) {
    throw new Failure(`A terminal cannot show this. Send it to a file: > board.${parameters.format}`);
  }
  if (command === "render" && isatty(1) && parameters.format === undefined) {
    const position = (await client.ask(command, { ...parameters, format: "json" })) as RenderAnswer;
    process.stdout.write(terminalBoard(position, parameters.orientation));
    return;
  }
  const format = command === "render" ? "markdown" : "text";
  process.stdout.write(printable(await client.ask(command, { format, ...parameters })));
}
