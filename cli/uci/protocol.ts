/**
 * The text of UCI: the options, the arguments of `position` and `go`, and the scores in `info` lines.
 * The protocol is described at https://backscattering.de/chess/uci/.
 */

import { RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { Ranking } from "../../lib/analysis/ranking.ts";
import type { Evaluation } from "../../lib/analysis/sources.ts";
import { STRONGEST_LEVEL } from "../../lib/analysis/sources.ts";
import { promisedMate } from "../../lib/analysis/summary.ts";
import { isDecisive } from "../../lib/analysis/value.ts";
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

/** The options after a `setoption` with these arguments. Names match in any letter case. */
export function withOption(options: Options, argument: string): Options {
  const [, typed = "", value = ""] = /^name\s+(.*?)(?:\s+value(?:\s+(.*))?)?$/.exec(argument) ?? [];
  const name = Object.keys(OPTIONS).find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed;
  return readParameters(OPTIONS, { ...options, [name]: value === "" || value === "<empty>" ? undefined : value });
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

// Only a proven mate is reported as `mate`. Other wins get these centipawns. Stockfish too gives a tablebase win 20,000.
const PROVEN_WIN = 20_000;
const ENGINE_MATE = 10_000;
/** A win that the 50-move rule or a repetition may spoil. */
const LIKELY_WIN = 5000;

const WDL = ["0 0 1000", "0 1000 0", "1000 0 0"];

/** The score for a verdict from the tables. */
export function provenScore(ranking: Ranking, halfmoves: number, showWdl: boolean): string {
  const { category, moves } = ranking;
  const [worst, best] = RESULT_RANGE[category];
  if (worst !== best) return `cp ${(worst + best) * LIKELY_WIN}`;
  const wdl = showWdl ? ` wdl ${WDL[best + 1]}` : "";
  if (best === 0) return `cp 0${wdl}`;
  if (moves.length === 0) return `mate 0${wdl}`;
  const played = moves[0]?.value;
  const dtm = promisedMate(ranking, halfmoves);
  if (dtm) return `mate ${best * Math.ceil(dtm / 2)}${wdl}`;
  return `cp ${best * (PROVEN_WIN - (isDecisive(played) ? played.dtz.plies : 0))}${wdl}`;
}

/** The score for Stockfish's opinion. A mate that it sees is not proven, so it is given in centipawns. */
export function engineScore({ centipawns, mate }: Evaluation): string {
  if (mate !== null) return `cp ${Math.sign(mate) * ENGINE_MATE - mate}`;
  return `cp ${centipawns}`;
}
