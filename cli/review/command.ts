import { accessSync, constants, fstatSync, statSync } from "node:fs";
import { isatty } from "node:tty";
import { type Problem, quote } from "../../lib/problem.ts";
import { annotatedPgn, type GameReview, gameReview } from "../../lib/training/review/answer.ts";
import { type Reviewed, reviewer } from "../../lib/training/review/review.ts";
import { localSources, terminalObserver } from "../client.ts";
import { EXIT, Failure } from "../failure.ts";
import { bytesOf, unreadable } from "../files.ts";
import { asksForHelp, readOptions } from "../options.ts";
import { print } from "../output.ts";
import { describeGame } from "./findings.ts";
import { ReviewProgress } from "./progress.ts";
import { Totals } from "./totals.ts";

const HELP = `Usage: lucena review [FILE…] [options]

Find the endgame blunders in PGN files, or in standard input.

Options:
  --format …          text (the default), json for a line a game, or pgn for
                      the games with annotations.
  --json              The same as --format json.
  --only-moves        Also list the moves that alone kept the result.
  --chess960          Take games without a Variant tag for Chess960.
  --tables PATH       Use the table files there, in place of TABLES_PATH.

Examples:
  lucena review club.pgn
  lucena review club.pgn --format pgn > annotated.pgn
  gunzip -c games.pgn.gz | lucena review --json

Exit codes:
  0 done, ${EXIT.badInput} some game cannot be read, ${EXIT.unavailable} a second run may grade more`;

const OPTIONS = {
  format: { type: "string" },
  json: { type: "boolean" },
  "only-moves": { type: "boolean" },
  chess960: { type: "boolean" },
  tables: { type: "string" },
} as const;

const FORMATS = ["text", "json", "pgn"] as const;

export async function reviewCommand(args: string[]): Promise<void> {
  if (asksForHelp(args)) return console.log(HELP);
  const { values, positionals } = readOptions("review", { args, options: OPTIONS, allowPositionals: true });
  const format = readFormat(values);
  if (positionals.length === 0 && isatty(0)) throw new Failure("Name a PGN file. See lucena review --help.");
  const files = positionals.length > 0 ? positionals : ["-"];
  const progress = new ReviewProgress(files.reduce((sum, file) => sum + sizeOf(file), 0));
  const onlyMoves = values["only-moves"] || format === "pgn";
  const onWait = (cause: Problem) => progress.wait(cause);
  const observer = progress.observing(terminalObserver());
  const gamesOf = reviewer(localSources(values.tables), { onlyMoves, chess960: values.chess960, observer, onWait });
  const totals = new Totals();

  for (const file of files) {
    const before = totals.games;
    for await (const reviewed of gamesOf(progress.reading(bytesOf(file)))) {
      const answer = gameReview(totals.games + 1, reviewed, onlyMoves);
      const place = files.length > 1 ? { file, gameInFile: answer.game - before } : undefined;
      const name = place ? `${file}, game ${place.gameInFile}` : `Game ${answer.game}`;
      totals.add(reviewed, answer);
      if (answer.error) progress.say(`${name}, line ${answer.line}: ${answer.error}`);
      const output = outputOf(format, reviewed, { ...answer, ...place }, name);
      if (output && process.stdout.isTTY) progress.clear();
      if (output) await print(output);
      progress.advance(reviewed.sheet.text.length);
    }
    if (totals.games === before) {
      progress.say(`${file === "-" ? "The input" : file} holds no game.`);
      process.exitCode = EXIT.badInput;
    }
  }
  progress.clear();
  if (format === "text") await print(totals.tables() + totals.summary());
  else if (isatty(2) || totals.isIncomplete()) process.stderr.write(totals.summary());
  process.exitCode = totals.exitCode() || process.exitCode;
}

function outputOf(format: (typeof FORMATS)[number], reviewed: Reviewed, answer: GameReview, name: string): string {
  if (format === "json") return `${JSON.stringify(answer)}\n`;
  if (format === "pgn") return annotatedPgn(reviewed);
  return "game" in reviewed && answer.error === undefined ? describeGame(name, reviewed.game, answer) : "";
}

function readFormat({ format, json }: { format?: string; json?: boolean }): (typeof FORMATS)[number] {
  const named = FORMATS.find((name) => name === (format?.toLowerCase() ?? (json ? "json" : "text")));
  if (!named) throw new Failure(`--format must be one of ${FORMATS.join(", ")}, not ${quote(format ?? "")}.`);
  if (json && named !== "json") throw new Failure("Give --json or --format, not both.");
  return named;
}

/** A file that cannot be read is refused now, not after hours of work on the others. A pipe's size is NaN. */
function sizeOf(file: string): number {
  try {
    if (file !== "-") accessSync(file, constants.R_OK);
    const stats = file === "-" ? fstatSync(0) : statSync(file);
    if (stats.isDirectory()) throw new Error("it is a folder");
    return stats.isFile() ? stats.size : Number.NaN;
  } catch (error) {
    throw unreadable(file, error);
  }
}
