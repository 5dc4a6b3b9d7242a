/** What the commands' declarations share: options that follow from an operation's parameters, and the end of the help. */
import { type Command, Option } from "commander";
import type { Declarations, Parameter } from "../lib/api/parameter.ts";
import type { Parameters, Service } from "./client.ts";
import { EXIT, Failure } from "./failure.ts";

export function tablesOption(): Option {
  return new Option("--tables <path>", "Use the table files there, in place of TABLES_PATH.");
}

export function encodingOption(): Option {
  return new Option(
    "--encoding <name>",
    "The character set of the input, such as windows-1250. By default it is detected.",
  );
}

/** Adds an option for each parameter, such as `--last-move` for `lastMove`, and the options that say who answers. */
export function addOperationOptions(command: Command, parameters: Declarations): Command {
  command
    .option("--json", "Print the route's JSON.")
    .addOption(tablesOption())
    .addOption(new Option("--url <url>", "Ask a deployed service, which has its own tables.").conflicts("tables"));
  for (const [name, parameter] of Object.entries(parameters)) command.addOption(optionFor(name, parameter));
  return command;
}

/** The option passes its text on unchecked, because the operation checks it and fills in the default. */
export function optionFor(name: string, { description, expects, fallback, list }: Parameter): Option {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (typeof fallback === "boolean") return new Option(flag, description);
  // The routes default to JSON, but commands print for people.
  const preset = fallback === undefined || fallback === "json" ? "" : `; default ${fallback}`;
  const hint = expects.startsWith("text") ? "" : ` (${expects}${preset})`;
  const option = new Option(`${flag} <value>`, description + hint);
  return list ? option.argParser((value: string, earlier: string[] = []) => [...earlier, value]) : option;
}

export type OperationOptions = Service & Parameters & { json?: boolean };

/**
 * Splits a command line into who answers and the operation's parameters.
 * `words` is the command's argument, which sets the parameter `subject`. Unquoted, a FEN arrives as several words.
 */
export function readOperationOptions(
  { url, tables, json, ...parameters }: OperationOptions,
  subject: string,
  words: string[],
): { service: Service; parameters: Parameters } {
  if (json) parameters.format = formatWithJson(parameters.format);
  if (words.length > 0) {
    if (subject in parameters) throw new Failure(`The ${subject} is given twice: as --${subject} and as the argument.`);
    parameters[subject] = words.join(" ");
  }
  return { service: { url, tables }, parameters };
}

/** `--json` is short for `--format json`, so it goes with no other format. */
export function formatWithJson(format: unknown = "json"): "json" {
  if (String(format).toLowerCase() === "json") return "json";
  throw new Failure("Give --json or --format, not both.");
}

/** A titled part of a command's help, for `addHelpText("after", …)`. */
export function helpSection(title: string, lines: readonly string[]): string {
  return `\n${title}:${lines.map((line) => `\n  ${line}`).join("")}`;
}

/** The examples, the environment and the exit codes, with which most commands end their help. */
export function commonHelp(examples: readonly string[]): string {
  return [
    ...(examples.length > 0 ? [helpSection("Examples", examples)] : []),
    helpSection("Environment", [
      "TABLES_PATH       Folders with table files, or s3://bucket/prefix.",
      "TABLEBASE_URL     The tablebase server, or off to stay offline.",
      "TABLEBASE_LIMITS  off lifts the pacing, for a server of your own.",
      "ENGINE_PATH       A UCI engine to use in place of the bundled Stockfish.",
      "CACHE_DIR         Where the server's answers are kept between runs.",
    ]),
    helpSection("Exit codes", [
      `0 success, ${EXIT.badInput} bad input, ${EXIT.unavailable} a service is unavailable, ${EXIT.notCovered} no tablebase covers it`,
    ]),
  ].join("\n");
}
