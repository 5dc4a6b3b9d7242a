// Declares `lucena tables` and its subcommands, and reads their arguments.

import type { Command } from "commander";
import { EMBEDDED_PIECES, MOST_SYZYGY_PIECES, SOLVED_PIECES } from "../../lib/analysis/tablebase.ts";
import { type Ending, endingsWith, pieceCount, reachableFrom, readEnding } from "../../lib/chess/ending.ts";
import { quote } from "../../lib/problem.ts";
import { isHttpUrl, readSettings } from "../../lib/settings.ts";
import type { Store } from "../../lib/tablebase/files/store.ts";
import { openStore, parseTablesPath, readTablesPath } from "../../lib/tablebase/files/tables-path.ts";
import { needsFiles } from "../../lib/tablebase/formats.ts";
import { sizeText } from "../../lib/wording.ts";
import { helpSection, tablesOption } from "../command.ts";
import { EXIT, Failure } from "../failure.ts";
import { list } from "./list.ts";
import { PUBLIC_MIRROR } from "./mirror.ts";
import { ASK_ABOVE_BYTES, type PullOptions, pull } from "./pull.ts";
import { solve } from "./solve.ts";
import { verify } from "./verify.ts";

const HELP = [
  helpSection("Examples", [
    "lucena tables solve KRPvKR",
    "lucena tables pull KRPvKR",
    "lucena tables pull --pieces 5",
    "lucena tables pull --pieces 6 --tables s3://my-bucket/syzygy --yes",
  ]),
  helpSection("Exit codes", [
    `0 success, ${EXIT.badInput} bad input or bad files, ${EXIT.unavailable} the mirror or S3 failed`,
  ]),
].join("\n");

const BUILT_IN = `Endings of up to ${EMBEDDED_PIECES} pieces are built in.`;

export function declareCommand(command: Command): void {
  command
    .description("Get, solve, list and check table files")
    .addOption(tablesOption())
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("after", HELP);
  // With this setting off, --tables is accepted on either side of the subcommand.
  command.enablePositionalOptions(false);

  command
    .command("pull")
    .description("Download the Syzygy files of endings, and of all that they can turn into")
    .argument("[endings...]", "Such as KRPvKR.")
    .option("--pieces <n>", "Take all endings of up to this many pieces.")
    .option("--from <url>", "Download from this mirror.", PUBLIC_MIRROR)
    .option("-y, --yes", `Pull more than ${sizeText(ASK_ABOVE_BYTES)} without asking.`)
    .action(async (words: string[], options: PullOptions & { pieces?: string }) => {
      if (!isHttpUrl(options.from)) throw new Failure(`--from must be an http(s) URL, not ${quote(options.from)}.`);
      const endings = readEndings(words, options.pieces);
      if (endings.length === 0) return console.log(`${BUILT_IN} Nothing to pull.`);
      await withStore(parseTablesPath, (store) => pull(endings, store, options));
    });

  command
    .command("solve")
    .description(`Solve endings of ${SOLVED_PIECES} pieces on this machine, with distances to mate`)
    .argument("[endings...]", "Such as KRPvKR.")
    .option("--pieces <n>", "Take all endings of up to this many pieces.")
    .action(async (words: string[], options: { pieces?: string }) => {
      const endings = readEndings(words, options.pieces);
      if (endings.length === 0) return console.log(`${BUILT_IN} Nothing to solve.`);
      if (endings.some((ending) => pieceCount(ending) > SOLVED_PIECES)) {
        throw new Failure(
          `Lucena solves endings of up to ${SOLVED_PIECES} pieces. For larger ones, use lucena tables pull.`,
        );
      }
      endWithParent();
      await withStore(parseTablesPath, (store) => solve(endings, store));
    });

  command
    .command("list")
    .description("Show which tables are there, and which are missing")
    .action(() => withStore(readTablesPath, list));

  command
    .command("verify")
    .description("Check every file by its checksums, offline")
    .action(() => withStore(readTablesPath, verify));

  // Commander would treat a missing subcommand as a mistake, but here it asks for the help.
  command
    .helpCommand(true)
    .allowExcessArguments()
    .action(() => {
      if (command.args.length > 0) command.error(`error: unknown command '${command.args[0]}'`);
      command.outputHelp();
    });

  async function withStore(readPath: typeof readTablesPath, work: (store: Store) => Promise<void>): Promise<void> {
    const store = openStore(readPath(command.opts<{ tables?: string }>().tables ?? readSettings().tablesPath));
    // The bundled SDK is pinned, so its notice about later releases does not concern the user.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
    await work(store).catch((error: Error) => {
      // A full disk or a missing bucket is no bug of ours, so it gets a message and no stack trace.
      if (error instanceof Failure) throw error;
      if (!store.isLocal) throw new Failure(`${store.roots[0]}: ${error.message || error.name}`, EXIT.unavailable);
      throw "syscall" in error ? new Failure(error.message) : error;
    });
  }
}

/** The channel to a parent such as `lucena serve` closes however the parent ends, even by SIGKILL. */
function endWithParent(): void {
  if (!process.send) return;
  if (!process.connected) process.exit(EXIT.fault);
  process.once("disconnect", () => process.exit(EXIT.fault));
  process.channel?.unref();
}

/** Returns the endings asked for and all that they can turn into, without those that are built in. */
function readEndings(words: readonly string[], pieces: string | undefined): Ending[] {
  if (words.length === 0 && pieces === undefined) {
    throw new Failure("Name an ending, such as KRPvKR, or give --pieces 5.");
  }
  // Without quotes, `KRP vs KR` arrives as three words.
  const text = words.join(" ");
  const names = readEnding(text) ? [text] : text.replace(/\s+(?:vs?\.?|versus|-)\s+/gi, "v").split(/[\s,]+/);
  const named = names.filter(Boolean).map((name) => {
    const ending = readEnding(name);
    if (!ending) throw new Failure(`${quote(name)} is no ending. Write one as KRPvKR, or give --pieces 5.`);
    if (pieceCount(ending) <= MOST_SYZYGY_PIECES) return ending;
    throw new Failure(`${quote(name)} has ${pieceCount(ending)} pieces, and tables go up to ${MOST_SYZYGY_PIECES}.`);
  });
  return reachableFrom([...named, ...(pieces === undefined ? [] : endingsWith(readPieces(pieces)))]).filter(needsFiles);
}

function readPieces(text: string): number {
  const pieces = Number(text);
  if (Number.isInteger(pieces) && pieces >= 3 && pieces <= MOST_SYZYGY_PIECES) return pieces;
  throw new Failure(`--pieces must be a number from 3 to ${MOST_SYZYGY_PIECES}, not ${quote(text)}.`);
}
