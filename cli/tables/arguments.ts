import { type Ending, endingsWith, pieceCount, readEnding } from "../../lib/chess/ending.ts";
import { quote } from "../../lib/problem.ts";
import { isHttpUrl } from "../../lib/settings.ts";
import { SOLVED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";
import { Failure } from "../failure.ts";
import { readOptions } from "../options.ts";
import { MOST_PIECES } from "./formats.ts";
import { PUBLIC_MIRROR } from "./mirror.ts";

export type TablesRequest =
  | { action: "help" }
  | { action: "list" | "verify"; tables: string | undefined }
  | { action: "solve"; tables: string | undefined; endings: Ending[] }
  | { action: "pull"; tables: string | undefined; endings: Ending[]; from: string; yes: boolean };

const SEE_HELP = "See lucena tables --help.";

const OPTIONS = {
  tables: { type: "string" },
  pieces: { type: "string" },
  from: { type: "string" },
  yes: { type: "boolean", short: "y" },
  help: { type: "boolean", short: "h" },
} as const;

export function readTablesRequest(args: string[]): TablesRequest {
  const { values, positionals } = readOptions("tables", { args, options: OPTIONS, allowPositionals: true });
  const { tables, pieces, from = PUBLIC_MIRROR, yes = false, help } = values;
  const [action = "help", ...words] = positionals;
  if (help || action === "help") return { action: "help" };
  if (action === "list" || action === "verify") {
    if (words.length === 0 && pieces === undefined && values.from === undefined) return { action, tables };
    throw new Failure(`lucena tables ${action} takes only --tables. ${SEE_HELP}`);
  }
  if (action !== "pull" && action !== "solve")
    throw new Failure(`There is no command ${quote(`tables ${action}`)}. ${SEE_HELP}`);
  if (!isHttpUrl(from)) throw new Failure(`--from must be an http(s) URL, not ${quote(from)}.`);
  if (words.length === 0 && pieces === undefined)
    throw new Failure("Name an ending, such as KRPvKR, or give --pieces 5.");
  const endings = [...readEndings(words), ...(pieces === undefined ? [] : endingsWith(readPieces(pieces)))];
  if (action === "pull") return { action, tables, endings, from, yes };
  if (values.from !== undefined) throw new Failure(`lucena tables solve needs no mirror. ${SEE_HELP}`);
  if (endings.every((ending) => pieceCount(ending) <= SOLVED_PIECES)) return { action, tables, endings };
  throw new Failure(`Lucena solves endings of up to ${SOLVED_PIECES} pieces. For larger ones, use lucena tables pull.`);
}

/** Unquoted, `KRP vs KR` arrives as three words. */
function readEndings(words: readonly string[]): Ending[] {
  const text = words.join(" ");
  const names = readEnding(text) ? [text] : text.replace(/\s+(?:vs?\.?|versus|-)\s+/gi, "v").split(/[\s,]+/);
  return names.filter(Boolean).map((name) => {
    const ending = readEnding(name);
    if (!ending) throw new Failure(`${quote(name)} is no ending. Write one as KRPvKR, or give --pieces 5.`);
    if (pieceCount(ending) <= MOST_PIECES) return ending;
    throw new Failure(`${quote(name)} has ${pieceCount(ending)} pieces, and tables go up to ${MOST_PIECES}.`);
  });
}

function readPieces(text: string): number {
  const pieces = Number(text);
  if (Number.isInteger(pieces) && pieces >= 3 && pieces <= MOST_PIECES) return pieces;
  throw new Failure(`--pieces must be a number from 3 to ${MOST_PIECES}, not ${quote(text)}.`);
}
