import { type ParseArgsConfig, parseArgs } from "node:util";
import { NEXT_MOVE } from "../lib/api/next-move/operation.ts";
import { PLAY } from "../lib/api/play/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import { quote } from "../lib/problem.ts";
import { Failure } from "./failure.ts";

export const COMMANDS = { render: RENDER, "next-move": NEXT_MOVE, play: PLAY };
export type Command = keyof typeof COMMANDS;
export type Parameters = Record<string, unknown>;

export interface Invocation {
  kind: "run";
  command: Command;
  /** The route's. `pgn` is still the name of a file. */
  parameters: Parameters;
  /** Whether the position is `-`. */
  fromInput: boolean;
  url: string | undefined;
}

export type CommandLine =
  | Invocation
  | { kind: "help"; topic: Command | "serve" | undefined }
  | { kind: "version" }
  | { kind: "serve"; port: string | undefined };

type Options = NonNullable<ParseArgsConfig["options"]>;

export const optionName = (parameter: string): string =>
  parameter.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

const isCommand = (word: string | undefined): word is Command => Object.hasOwn(COMMANDS, word ?? "");

export function readCommandLine([first, ...rest]: string[]): CommandLine {
  if (first === undefined || ["help", "--help", "-h"].includes(first)) {
    return { kind: "help", topic: isCommand(rest[0]) || rest[0] === "serve" ? rest[0] : undefined };
  }
  if (first === "--version" || first === "-v") return { kind: "version" };
  if (first !== "serve" && !isCommand(first))
    throw new Failure(`There is no command ${quote(first)}. See lucena --help.`);
  if (rest.includes("--help") || rest.includes("-h")) return { kind: "help", topic: first };
  if (first === "serve")
    return { kind: "serve", port: parse(first, rest, { port: { type: "string" } }).values.port as string | undefined };
  return readInvocation(first, rest);
}

/** A command's options are its route's parameters. */
function readInvocation(command: Command, args: string[]): Invocation {
  const declared = Object.entries(COMMANDS[command].parameters);
  const options: Options = { json: { type: "boolean" }, url: { type: "string" } };
  for (const [name, { fallback, list }] of declared) {
    options[optionName(name)] = { type: typeof fallback === "boolean" ? "boolean" : "string", multiple: list === true };
  }
  const { values, positionals } = parse(command, args, options);
  const parameters: Parameters = {};
  for (const [name] of declared) if (optionName(name) in values) parameters[name] = values[optionName(name)];
  if (values.json && (parameters.format ?? "json") !== "json") throw new Failure("Give --json or --format, not both.");
  if (values.json) parameters.format = "json";
  // An unquoted FEN arrives as several words.
  const fen = positionals.join(" ");
  if (positionals.length > 0 && "fen" in parameters) throw new Failure("The FEN is given twice.");
  if (positionals.length > 0 && fen !== "-") parameters.fen = fen;
  return { kind: "run", command, parameters, fromInput: fen === "-", url: values.url as string | undefined };
}

function parse(command: string, args: string[], options: Options): { values: Parameters; positionals: string[] } {
  try {
    return parseArgs({ args, options, allowPositionals: command !== "serve" });
  } catch (error) {
    throw new Failure(`${(error as Error).message.split(/\.\s/)[0]}. See lucena ${command} --help.`);
  }
}
