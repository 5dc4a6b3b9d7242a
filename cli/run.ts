import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import type { RenderAnswer } from "../lib/api/render/answer.ts";
import type { Invocation, Parameters } from "./arguments.ts";
import { type Client, localClient } from "./client.ts";
import { Failure } from "./failure.ts";
import { printable } from "./output.ts";
import { terminalBoard } from "./terminal-board.ts";

export async function runCommand(invocation: Invocation): Promise<void> {
  const { command, fromInput, url, tablesPath } = invocation;
  const parameters = withPgnText(invocation.parameters);
  const has = (...names: string[]) => names.some((name) => name in parameters);
  const client = url === undefined ? localClient(tablesPath) : (await import("./remote-client.ts")).remoteClient(url);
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

function withPgnText(parameters: Parameters): Parameters {
  const file = parameters.pgn;
  if (typeof file !== "string") return parameters;
  try {
    return { ...parameters, pgn: readFileSync(file === "-" ? 0 : file, "utf8") };
  } catch (error) {
    throw new Failure(`--pgn takes a file, and this one cannot be read: ${(error as Error).message}`);
  }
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
