import type { ParseArgsConfig } from "node:util";
import { EXERCISE } from "../lib/api/exercise/operation.ts";
import { NEXT_MOVE } from "../lib/api/next-move/operation.ts";
import type { Declarations, Parameter } from "../lib/api/parameter.ts";
import { PLAY } from "../lib/api/play/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import { Failure } from "./failure.ts";
import { readOptions } from "./options.ts";

export const COMMANDS = { render: RENDER, "next-move": NEXT_MOVE, play: PLAY, exercise: EXERCISE };
export type Command = keyof typeof COMMANDS;
export type Parameters = Record<string, unknown>;

export interface Invocation {
  command: Command;
  /** The route's. `pgn` is still the name of a file. */
  parameters: Parameters;
  /** Whether the position is `-`. */
  fromInput: boolean;
  url: string | undefined;
  tablesPath: string | undefined;
}

type Options = NonNullable<ParseArgsConfig["options"]>;

export const optionName = (parameter: string): string =>
  parameter.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export const isCommand = (word: string | undefined): word is Command => Object.hasOwn(COMMANDS, word ?? "");

/** A command's options are its route's parameters, and any `extras`. */
export function readInvocation(command: Command, args: string[], extras: Declarations = {}): Invocation {
  const declared = Object.entries<Parameter>({ ...COMMANDS[command].parameters, ...extras });
  const options: Options = { json: { type: "boolean" }, url: { type: "string" }, tables: { type: "string" } };
  for (const [name, { fallback, list }] of declared) {
    options[optionName(name)] = { type: typeof fallback === "boolean" ? "boolean" : "string", multiple: list === true };
  }
  const { values, positionals } = readOptions(command, { args, options, allowPositionals: true });
  const parameters: Parameters = {};
  for (const [name] of declared) if (optionName(name) in values) parameters[name] = values[optionName(name)];
  if (values.json && (parameters.format ?? "json") !== "json") throw new Failure("Give --json or --format, not both.");
  if (values.json) parameters.format = "json";
  // An unquoted FEN or ending arrives as several words.
  const words = positionals.join(" ");
  const [subject, noun] = command === "exercise" ? ["ending", "ending"] : ["fen", "FEN"];
  const fromInput = subject === "fen" && words === "-";
  if (positionals.length > 0 && subject in parameters) throw new Failure(`The ${noun} is given twice.`);
  if (positionals.length > 0 && !fromInput) parameters[subject] = words;
  const { url, tables: tablesPath } = values as { url?: string; tables?: string };
  if (url !== undefined && tablesPath !== undefined)
    throw new Failure("Give --url or --tables, not both: a deployed service has its own tables.");
  return { command, parameters, fromInput, url, tablesPath };
}
