import { STRONGEST_LEVEL } from "../../lib/analysis/sources.ts";
import { count, flag, type Parameter, type Parsed, readParameters, text } from "../../lib/api/parameter.ts";

type Option<Value = unknown, Fallback = unknown> = Parameter<Value, Fallback> & { readonly range?: string };

function spin(least: number, most: number, fallback: number, description: string): Option<number, number> {
  return { ...count(least, most, fallback, description), range: `min ${least} max ${most}` };
}

const OPTIONS = {
  SyzygyPath: text("Folders with table files, in place of TABLES_PATH."),
  "Skill Level": spin(0, STRONGEST_LEVEL, STRONGEST_LEVEL, "Stockfish's strength. Table play is perfect."),
  "Move Overhead": spin(0, 10_000, 100, "Milliseconds to keep on the clock, for a slow connection."),
  UCI_Chess960: flag("Play Chess960."),
  UCI_ShowWDL: flag("Add wdl to a proven score."),
  // Clients such as lichess-bot set these for every engine, and give up on one that lacks them.
  Threads: spin(1, 1024, 1, "Has no effect: Stockfish runs on one thread."),
  Hash: spin(1, 33_554_432, 16, "Has no effect: Stockfish keeps 16 MB."),
};

export type Options = Parsed<typeof OPTIONS>;

export const DEFAULT_OPTIONS: Options = readParameters(OPTIONS, {});

export const OPTION_HELP = Object.entries<Option>(OPTIONS).map(([name, { description }]) => [name, description]);

export const OPTION_LINES = Object.entries<Option>(OPTIONS).map(
  ([name, option]) => `option name ${name} type ${typeOf(option)}`,
);

function typeOf({ fallback, range }: Option): string {
  if (range) return `spin default ${fallback} ${range}`;
  return fallback === undefined ? "string default <empty>" : `check default ${fallback}`;
}

/** The options after a `setoption` with these arguments. Names match in any letter case. */
export function withOption(options: Options, argument: string): Options {
  const [, typed = "", value = ""] = /^name\s+(.*?)(?:\s+value(?:\s+(.*))?)?$/.exec(argument) ?? [];
  const name = Object.keys(OPTIONS).find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed;
  return readParameters(OPTIONS, { ...options, [name]: value === "" || value === "<empty>" ? undefined : value });
}
