/**
 * The text of UCI: the options, and the arguments of `setoption`, `position` and `go`.
 * The protocol is described at https://backscattering.de/chess/uci/.
 */

import { STRONGEST_LEVEL } from "../../lib/analysis/sources.ts";
import { count, flag, type Parameter, type Parsed, readParameters, text } from "../../lib/api/parameter.ts";
import type { Game } from "../../lib/chess/game.ts";
import { readMove } from "../../lib/chess/read-move.ts";
import { startAt } from "../../lib/pgn/read.ts";

type Option<Value = unknown, Fallback = unknown> = Parameter<Value, Fallback> & { readonly range?: string };

function spin(least: number, most: number, fallback: number, description: string): Option<number, number> {
  return { ...count(least, most, fallback, description), range: `min ${least} max ${most}` };
}

const OPTIONS = {
  SyzygyPath: text("Folders with table files, in place of TABLES_PATH."),
  EnginePath: text("A UCI engine of your own to use behind the tables, in place of ENGINE_PATH."),
  MultiPV: spin(1, 256, 1, "How many of the best lines to report."),
  Syzygy50MoveRule: { ...flag("Turn this off to count wins that the 50-move rule would spoil."), fallback: true },
  "Skill Level": spin(0, STRONGEST_LEVEL, STRONGEST_LEVEL, "The engine's strength. Table play is perfect."),
  "Move Overhead": spin(0, 10_000, 100, "Milliseconds to keep on the clock, for a slow connection."),
  UCI_Chess960: flag("Play Chess960."),
  UCI_ShowWDL: flag("Add wdl to a proven score."),
  // Clients such as lichess-bot set these for every engine, and give up on one that lacks them.
  Threads: spin(1, 1024, 1, "For an engine of your own. The bundled one has one thread."),
  Hash: spin(1, 33_554_432, 16, "For an engine of your own. The bundled one keeps 16 MB."),
};

export type Options = Parsed<typeof OPTIONS>;

export const DEFAULT_OPTIONS: Options = readParameters(OPTIONS, {});

export const OPTION_HELP = Object.entries<Option>(OPTIONS).map(
  ([name, { description }]) => name.padEnd(18) + description,
);

export const OPTION_LINES = Object.entries<Option>(OPTIONS).map(
  ([name, option]) => `option name ${name} type ${typeOf(option)}`,
);

function typeOf({ fallback, range }: Option): string {
  if (range) return `spin default ${fallback} ${range}`;
  return fallback === undefined ? "string default <empty>" : `check default ${fallback}`;
}

/** The option of Lucena's that has this name in any letter case. */
export function ownOption(name: string): string | undefined {
  return Object.keys(OPTIONS).find((known) => known.toLowerCase() === name.toLowerCase());
}

/** The name and value in the arguments of `setoption`. */
export function readSetOption(argument: string): { name: string; value: string | undefined } {
  const [, name = "", value = ""] = /^name\s+(.*?)(?:\s+value(?:\s+(.*))?)?$/.exec(argument) ?? [];
  return { name: ownOption(name) ?? name, value: value === "" || value === "<empty>" ? undefined : value };
}

export function withOption(options: Options, name: string, value: string | undefined): Options {
  return readParameters(OPTIONS, { ...options, [name]: value });
}

/** The game that the arguments of `position` describe. It may be of any length, unlike a game in a request. */
export function readPosition(argument: string, chess960: boolean): Game {
  const [start = "", moves = ""] = argument.split(/\smoves\b/);
  const game = startAt(start, chess960);
  for (const move of moves.match(/\S+/g) ?? []) game.play(readMove(game.position, move, "moves"));
  return game;
}

const GO_NUMBERS = ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate"] as const;
const GO_KEYWORDS: readonly string[] = [...GO_NUMBERS, "infinite", "ponder", "searchmoves"];

/** The arguments of `go`, under the protocol's names. */
export type Go = Partial<Record<(typeof GO_NUMBERS)[number], number>> & {
  readonly infinite: boolean;
  readonly ponder: boolean;
  readonly searchmoves: readonly string[];
};

export function readGo(words: readonly string[]): Go {
  const following = (keyword: string) => {
    const rest = words.includes(keyword) ? words.slice(words.indexOf(keyword) + 1) : [];
    const end = rest.findIndex((word) => GO_KEYWORDS.includes(word));
    return end < 0 ? rest : rest.slice(0, end);
  };
  const go: Go = {
    infinite: words.includes("infinite"),
    ponder: words.includes("ponder"),
    searchmoves: following("searchmoves"),
  };
  for (const name of GO_NUMBERS) {
    const number = Number(following(name)[0]);
    if (Number.isFinite(number)) go[name] = Math.trunc(number);
  }
  return go;
}

/** Whether only `stop` may end the search. */
export function waitsForStop(go: Go): boolean {
  const { wtime, btime, movetime, depth, nodes, mate } = go;
  return go.infinite || (wtime ?? btime ?? movetime ?? depth ?? nodes ?? mate) === undefined;
}
