/** `lucena review` finds the endgame blunders in PGN files. It prints a report, JSON Lines, annotated PGN or a set. */
import { isatty } from "node:tty";
import type { Command } from "commander";
import { choice, readParameters } from "../../lib/api/parameter.ts";
import { Problem, quote } from "../../lib/problem.ts";
import { selectGames } from "../../lib/training/review/review.ts";
import { printable, tallied } from "../../lib/wording.ts";
import { terminalObserver } from "../client.ts";
import { encodingOption, formatWithJson, helpSection, optionFor, tablesOption } from "../command.ts";
import { EXIT, Failure } from "../failure.ts";
import { bytesOf, sizeOf } from "../files.ts";
import { print } from "../output.ts";
import { addSetOptions, type SetRequest } from "../sets.ts";
import { type Batch, type BatchResult, batchReviewer, FORMATS } from "./batch.ts";
import { nameOfGame } from "./blunder-text.ts";
import { ReviewProgress } from "./progress.ts";
import { gameByGameReport, setReport, textReport } from "./report.ts";
import { ReviewThreads } from "./threads.ts";
import { Totals } from "./totals.ts";

const FORMAT = choice(FORMATS, "text", "json gives a line for each game, and pgn the games with annotations.");

interface Options extends Partial<SetRequest> {
  player?: string;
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
    .option("--player <name>", "Review only the players whose names contain this. Case and accents do not matter.")
    .addOption(optionFor("format", FORMAT))
    .option("--json", "The same as --format json.")
    .option("--only-moves", "Also list the moves that alone kept the result.")
    .option("--chess960", "Take games without a Variant tag for Chess960.")
    .addOption(encodingOption())
    .addOption(tablesOption());
  addSetOptions(command)
    .addHelpText(
      "after",
      helpSection("Examples", [
        "lucena review club.pgn",
        "lucena review club.pgn --player Muller --set sheet > sheet.html",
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
  const { json, player, onlyMoves, chess960, encoding, tables, set, title } = options;
  const { format } = readParameters(
    { format: FORMAT },
    { format: json ? formatWithJson(options.format) : options.format },
  );
  if (names.length === 0 && isatty(0)) throw new Failure("Name a PGN file. See lucena review --help.");
  const files = names.length > 0 ? names : ["-"];
  // Taking the sizes also refuses an unreadable file now, and not after hours of work on the others.
  const progress = new ReviewProgress(files.reduce((sum, file) => sum + sizeOf(file), 0));
  const report = set ? setReport({ set, title }, player) : format === "text" ? textReport() : gameByGameReport();
  const totals = new Totals(options);
  const settings = { format, tables, onlyMoves, chess960 };
  const hooks = { observer: progress.observing(terminalObserver()), onWait: (cause: Problem) => progress.wait(cause) };
  const threads = new ReviewThreads(settings, batchReviewer(settings, hooks), takeResult);
  let gamesRead = 0;

  async function takeResult(result: BatchResult, { games }: Batch): Promise<void> {
    totals.addGames(games);
    for (const review of result.reviews) {
      totals.addReview(review);
      if (review.error) progress.say(`${nameOfGame(review)}, line ${review.line}: ${review.error}`);
    }
    const output = report.add(result);
    if (output && process.stdout.isTTY) progress.clear();
    if (output) await print(output);
    progress.advance(games.map(({ pgn }) => pgn.text.length));
  }

  async function reviewFile(path: string): Promise<void> {
    const gamesBefore = gamesRead;
    const file = files.length > 1 ? { name: printable(path), gamesBefore } : undefined;
    for await (const batch of selectGames(progress.reading(bytesOf(path)), { player, encoding })) {
      gamesRead = gamesBefore + batch.gamesRead;
      await threads.add({ games: batch.games, file }, gamesRead);
    }
    if (gamesRead === gamesBefore) await skip(`${path === "-" ? "The input" : path} holds no game.`);
  }

  async function skip(message: string): Promise<void> {
    await threads.drain();
    progress.say(message);
    process.exitCode = EXIT.badInput;
  }

  async function finish(): Promise<void> {
    progress.clear();
    if (totals.games > 0) await report.finish(totals);
  }

  // A review with the server can take hours, and Ctrl-C should not throw away what it has found.
  const interrupt = (): Promise<void> => finish().finally(() => process.kill(process.pid, "SIGINT"));
  process.once("SIGINT", interrupt);
  try {
    for (const path of files) {
      await reviewFile(path).catch((error: unknown) => {
        // A file that is damaged or is not text does not stop the others.
        if (!(error instanceof Problem && error.code === "malformed-request")) throw error;
        return skip(path === "-" ? error.detail : `${path}: ${error.detail}`);
      });
    }
    await threads.drain();
  } finally {
    await threads.close();
  }
  process.off("SIGINT", interrupt);
  await finish();
  if (player !== undefined && gamesRead > 0 && totals.games === 0) {
    throw new Failure(`No player's name contains ${quote(player)} in ${tallied(gamesRead, "game")}.`);
  }
  process.exitCode = totals.exitCode() || process.exitCode;
}
