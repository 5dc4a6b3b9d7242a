/** `lucena review` finds the endgame blunders in PGN files, and prints them as text, JSON Lines or annotated PGN. */
import { isatty } from "node:tty";
import type { Command } from "commander";
import { choice, readParameters } from "../../lib/api/parameter.ts";
import { Problem } from "../../lib/problem.ts";
import { annotatedPgn, type GameReview, gameReview, type Reviewed } from "../../lib/training/review/answer.ts";
import { reviewer } from "../../lib/training/review/review.ts";
import { printable } from "../../lib/wording.ts";
import { localSources, terminalObserver } from "../client.ts";
import { encodingOption, formatWithJson, helpSection, optionFor, tablesOption } from "../command.ts";
import { EXIT, Failure } from "../failure.ts";
import { bytesOf, sizeOf } from "../files.ts";
import { print } from "../output.ts";
import { ReviewProgress } from "./progress.ts";
import { describeGame, Totals } from "./report.ts";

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
    .addOption(encodingOption())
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

async function run(names: string[], options: Options): Promise<void> {
  const { json, chess960, encoding, tables } = options;
  const { format } = readParameters(
    { format: FORMAT },
    { format: json ? formatWithJson(options.format) : options.format },
  );
  if (names.length === 0 && isatty(0)) throw new Failure("Name a PGN file. See lucena review --help.");
  const files = names.length > 0 ? names : ["-"];
  // Taking the sizes also refuses an unreadable file now, and not after hours of work on the others.
  const progress = new ReviewProgress(files.reduce((sum, file) => sum + sizeOf(file), 0));
  const onlyMoves = options.onlyMoves || format === "pgn";
  const onWait = (cause: Problem): void => progress.wait(cause);
  const observer = progress.observing(terminalObserver());
  const gamesOf = reviewer(localSources(tables), { onlyMoves, chess960, encoding, observer, onWait });
  const totals = new Totals();

  async function reviewFile(path: string): Promise<void> {
    const before = totals.games;
    for await (const reviewed of gamesOf(progress.reading(bytesOf(path)))) {
      const answer = gameReview(totals.games + 1, reviewed, onlyMoves);
      const place = files.length > 1 ? { file: printable(path), gameInFile: answer.game - before } : undefined;
      const name = place ? `${place.file}, game ${place.gameInFile}` : `Game ${answer.game}`;
      totals.add(reviewed, answer);
      if (answer.error) progress.say(`${name}, line ${answer.line}: ${answer.error}`);
      const output = outputOf(format, reviewed, { ...answer, ...place }, name);
      if (output && process.stdout.isTTY) progress.clear();
      if (output) await print(output);
      progress.advance(reviewed.pgn.text.length);
    }
    if (totals.games === before) skip(`${path === "-" ? "The input" : path} holds no game.`);
  }

  function skip(message: string): void {
    progress.say(message);
    process.exitCode = EXIT.badInput;
  }

  for (const path of files) {
    await reviewFile(path).catch((error: unknown) => {
      // A file that is damaged or is not text does not stop the others.
      if (!(error instanceof Problem && error.code === "malformed-request")) throw error;
      skip(path === "-" ? error.detail : `${path}: ${error.detail}`);
    });
  }
  progress.clear();
  if (totals.games === 0) return;
  if (format === "text") await print(totals.tables() + totals.summary());
  else if (isatty(2) || totals.isIncomplete()) process.stderr.write(totals.summary());
  process.exitCode = totals.exitCode() || process.exitCode;
}

function outputOf(format: (typeof FORMATS)[number], reviewed: Reviewed, answer: GameReview, name: string): string {
  if (format === "json") return `${JSON.stringify(answer)}\n`;
  if (format === "pgn") return annotatedPgn(reviewed);
  return reviewed.game ? describeGame(name, reviewed.game, answer) : "";
}
