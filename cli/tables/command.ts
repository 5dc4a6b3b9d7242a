import { readSettings } from "../../lib/settings.ts";
import { parseTablesPath, readTablesPath, type TablesPath } from "../../lib/tablebase/files/tables-path.ts";
import { EMBEDDED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";
import { EXIT, Failure } from "../failure.ts";
import { readTablesRequest } from "./arguments.ts";
import type { Depot } from "./depot.ts";
import { PATIENCE } from "./download.ts";
import { folderDepot } from "./folder-depot.ts";
import { list } from "./list.ts";
import { PUBLIC_MIRROR } from "./mirror.ts";
import { ASK_ABOVE_BYTES, pull } from "./pull.ts";
import { solve } from "./solve.ts";
import { verify } from "./verify.ts";
import { sizeText } from "./wording.ts";

const HELP = `Usage: lucena tables <command> [options]

Get, solve and check tables. Endings of up to ${EMBEDDED_PIECES} pieces are built in.

Commands:
  pull ENDING…        Fetch endings, and all that they can turn into.
  pull --pieces N     Fetch all endings of up to N pieces.
  solve ENDING…       Solve endings of 5 pieces here, with distances to mate.
  solve --pieces 5    Solve all 110.
  list                Show what is there, and what is missing.
  verify              Check each file, offline, by its checksums.

Options:
  --tables PATH       Folders, or s3://bucket/prefix. The first gets new files.
                      (default TABLES_PATH, or else in your data folder)
  --from URL          The mirror.
                      (default ${PUBLIC_MIRROR})
  --yes               Pull more than ${sizeText(ASK_ABOVE_BYTES)} without asking.

Examples:
  lucena tables pull KRPvKR
  lucena tables solve KRPvKR
  lucena tables pull --pieces 5
  lucena tables pull --pieces 6 --tables s3://my-bucket/syzygy --yes

Exit codes:
  0 success, ${EXIT.badInput} bad input or bad files, ${EXIT.unavailable} the mirror or S3 failed`;

/** Runs `lucena tables`, given the words after that. */
export async function tablesCommand(args: string[]): Promise<void> {
  const request = readTablesRequest(args);
  if (request.action === "help") return console.log(HELP);
  const path = request.tables ?? readSettings().tablesPath;
  try {
    if (request.action === "pull") {
      await pull(request.endings, await openDepot(parseTablesPath(path)), { ...request, patience: PATIENCE });
    } else if (request.action === "solve") await solve(request.endings, await openDepot(parseTablesPath(path)));
    else await { list, verify }[request.action](await openDepot(readTablesPath(path)));
  } catch (error) {
    // A full disk or a closed folder is no fault of the program's, and needs no stack trace.
    throw error instanceof Error && "syscall" in error ? new Failure(error.message) : error;
  }
}

async function openDepot(path: TablesPath): Promise<Depot> {
  if ("folders" in path) return folderDepot(path.folders);
  // The bundled SDK is pinned, so its notice about later releases does not concern anyone here.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return (await import("./s3-depot.ts")).s3Depot(path.s3);
}
