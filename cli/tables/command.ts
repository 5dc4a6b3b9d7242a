import { parseTablesPath, readTablesPath, type TablesPath } from "../../lib/storage/tables-path.ts";
import { EXIT, Failure } from "../failure.ts";
import { readTablesRequest } from "./arguments.ts";
import { PATIENCE } from "./download.ts";
import { folderShelf } from "./folder-shelf.ts";
import { EMBEDDED_PIECES } from "./formats.ts";
import { list } from "./list.ts";
import { PUBLIC_MIRROR } from "./mirror.ts";
import { ASK_ABOVE_BYTES, pull } from "./pull.ts";
import type { Shelf } from "./shelf.ts";
import { verify } from "./verify.ts";
import { sizeText } from "./wording.ts";

const HELP = `Usage: lucena tables <command> [options]

Get and check Syzygy files. Endings of up to ${EMBEDDED_PIECES} pieces are built in.

Commands:
  pull ENDING…        Fetch endings, and all that they can turn into.
  pull --pieces N     Fetch all endings of up to N pieces.
  list                Show what is there, and what is missing.
  verify              Check each file, offline, by the checksums that pull kept.

Options:
  --tables PATH       Folders, or s3://bucket/prefix. pull writes to the first.
                      (default TABLES_PATH, or else in your data folder)
  --from URL          The mirror.
                      (default ${PUBLIC_MIRROR})
  --yes               Pull more than ${sizeText(ASK_ABOVE_BYTES)} without asking.

Examples:
  lucena tables pull KRPvKR
  lucena tables pull --pieces 5
  lucena tables pull --pieces 6 --tables s3://my-bucket/syzygy --yes

Exit codes:
  0 success, ${EXIT.badInput} bad input or bad files, ${EXIT.unavailable} the mirror or S3 failed`;

/** Runs `lucena tables`, given the words after that. */
export async function tablesCommand(args: string[]): Promise<void> {
  const request = readTablesRequest(args);
  if (request.action === "help") return console.log(HELP);
  const path = request.tables ?? process.env.TABLES_PATH;
  try {
    if (request.action === "pull") {
      await pull(request.endings, await openShelf(parseTablesPath(path)), { ...request, patience: PATIENCE });
    } else await { list, verify }[request.action](await openShelf(readTablesPath(path)));
  } catch (error) {
    // A full disk or a closed folder is no fault of the program's, and needs no stack trace.
    throw error instanceof Error && "syscall" in error ? new Failure(error.message) : error;
  }
}

async function openShelf(path: TablesPath): Promise<Shelf> {
  if ("folders" in path) return folderShelf(path.folders);
  // The bundled SDK is pinned, so its notice about later releases does not concern anyone here.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return (await import("./s3-shelf.ts")).s3Shelf(path.s3);
}
