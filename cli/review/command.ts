import { accessSync, constants, fstatSync, statSync } from "node:fs";
import { isatty } from "node:tty";
import type { Command } from "commander";
import { choice, readParameters } from "../../lib/api/parameter.ts";
import type { Problem } from "../../lib/problem.ts";
import { annotatedPgn, type GameReview, gameReview, type Reviewed } from "../../lib/training/review/answer.ts";
import { reviewer } from "../../lib/training/review/review.ts";
import { localSources, terminalObserver } from "../client.ts";
import { formatWithJson, helpSection, optionFor, tablesOption } from "../command.ts";
import { EXIT, Failure } from "../failure.ts";
import { bytesOf, unreadable } from "../files.ts";
import { print } from "../output.ts";
import { describeGame } from "./findings.ts";
import { ReviewProgress } from "./progress.ts";
import { Totals } from "./totals.ts";

const FORMATS = ["text", "json", "pgn"] as const;

const FORMAT = choice(FORMATS, "text", "json gives a line for each game, and pgn the games with annotations.");

interface Options {
  format?: string;
  json?: boolean;
  onlyMoves?: boolean;
  chess960?: boolean;
  encoding?: string;
  tables?: string;
}

export function declareCommand(command: Command): void {
  command
    .description("Find the endgame blunders in PGN files")
    .argument("[files...]", "PGN files, which may be compressed. Without any, it reads standard input.")
    .addOption(optionFor("format", FORMAT))
    .option("--json", "The same as --format json.")
    .option("--only-moves", "Also list the moves that alone kept the result.")
    .option("--chess960", "Take games without a Variant tag for Chess960.")
    .addOption(tablesOption())
    .addHelpText(
      "after",
      helpSection("Examples", [
        "lucena review club.pgn",
        "lucena review club.pgn --format pgn > annotated.pgn",
        "lucena review games.pgn.zst --json",
      ]),
    )
    .addHelpText(
      "after",
      helpSection("Exit codes", [
        `0 done, ${EXIT.badInput} some game cannot be read, ${EXIT.unavailable} a second run may grade more`,
      ]),
    )
    .action(run);
}

async function run(positionals: string[], values: Options): Promise<void> {
  const { format } = readParameters(
    { format: FORMAT },
    { format: values.json ? formatWithJson(values.format) : values.format },
  );
  if (positionals.length === 0 && isatty(0)) throw new Failure("Name a PGN file. See lucena review --help.");
  const files = positionals.length > 0 ? positionals : ["-"];
  const progress = new ReviewProgress(files.reduce((sum, file) => sum + sizeOf(file), 0));
  const onlyMoves = values.onlyMoves || format === "pgn";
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
      progress.advance(reviewed.pgn.text.length);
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
  return reviewed.game ? describeGame(name, reviewed.game, answer) : "";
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
