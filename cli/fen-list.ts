/** Answers a list of positions from standard input, one FEN to a line. A label may follow each FEN. */
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setFlagsFromString } from "node:v8";
import { isPicture } from "../lib/api/board.ts";
import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { Reply } from "../lib/api/operation.ts";
import { readParameters } from "../lib/api/parameter.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import { isFen } from "../lib/chess/fen.ts";
import { readText } from "../lib/decode.ts";
import { printable } from "../lib/wording.ts";
import { type Client, OPERATIONS, type OperationName, type Parameters } from "./client.ts";
import { EXIT, exitCodeOf, Failure, messageOf } from "./failure.ts";
import { bytesOf, sizeOf } from "./files.ts";
import { asOutput, print } from "./output.ts";
import { progressBar } from "./progress.ts";

/** A blank line, a spreadsheet's empty row, a comment, or a row of column titles that starts with "FEN". */
const NO_POSITION = /^[\s"',;|]*$|^\s*#|^\s*"?fen"?\s*[,|\t][^/]*$/i;
const SEPARATOR = /[\t,|]/g;
const FEN_FIELDS = 6;
const LONGEST_POSITION = 2000;

/** The columns of the commands that print a table by default. The others print their text format. */
const COLUMNS: Partial<Record<OperationName, (answer: never) => string[]>> = {
  "next-move": ({ fen, move, category, summary }: NextMoveAnswer) => [fen, move?.san ?? "-", category, summary],
  play: ({ start, result, moves }: PlayAnswer) => [
    start,
    result,
    moves.map(({ san, exact }) => (exact === false ? `${san} {engine}` : san)).join(" "),
  ],
};

/** Answers each line as it arrives, and returns the number of positions. A bad line does not stop the others. */
export async function answerFenList(
  client: Client,
  name: OperationName,
  parameters: Parameters,
  encoding: string | undefined,
): Promise<number> {
  // This checks the options once, so that a bad one is not reported for every line.
  const { format } = readParameters(OPERATIONS[name].parameters, parameters);
  if (isPicture(format)) throw new Failure("A picture needs its one position as an argument.");
  // Nothing outlives its line, yet over a long run V8 would grow its young generation by 30 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
  const columns = parameters.format === undefined ? COLUMNS[name] : undefined;
  const progress = progressBar(name);
  const size = sizeOf("-");
  const text = Readable.from(readText(bytesOf("-"), { encoding, unit: "line" }), { highWaterMark: 1 });
  let [lineNumber, positions, bytesRead, exitCode] = [0, 0, 0, 0];

  for await (const line of createInterface({ input: text, crlfDelay: Number.POSITIVE_INFINITY })) {
    lineNumber++;
    bytesRead += line.length + 1;
    if (NO_POSITION.test(printable(line))) continue;
    positions++;
    try {
      const { fen, label } = splitLabel(line);
      const body = await client.ask(name, { ...parameters, fen });
      if (process.stdout.isTTY) progress.clear();
      const row = columns && [...columns(body as never), ...(label ? [label] : [])];
      await print(row ? `${row.join("\t")}\n` : labelled(body, label, format));
    } catch (error) {
      if (exitCodeOf(error) === EXIT.fault) throw error;
      progress.clear();
      console.error(`lucena: line ${lineNumber}: ${messageOf(error)}`);
      // "Unavailable" outranks the other exit codes, because it tells a script that a second run may help.
      if (exitCode !== EXIT.unavailable) exitCode = exitCodeOf(error);
    }
    // A compressed list holds more than its size, and then we do not know how far we are.
    progress.show(bytesRead <= size ? bytesRead / size : undefined, `${positions} done`);
  }
  progress.clear();
  process.exitCode = exitCode;
  return positions;
}

/** JSON gets the label as a field, PGN as a comment line, and other text as a title. */
function labelled(body: Reply["body"], label: string, format: unknown): string | Uint8Array {
  if (typeof body !== "string") return asOutput(label ? { ...body, label } : body);
  return label ? `${format === "pgn" ? "% " : ""}${label}\n\n${body}\n` : `${body}\n`;
}

/**
 * Splits a line at the tab, comma or bar before its label. Those signs can also be part of the position: tabs between
 * a FEN's fields, or commas in EPD or a link. In such a line, the position is the longest start that reads as one.
 */
function splitLabel(untrimmed: string): { fen: string; label: string } {
  const line = untrimmed.trim();
  const cuts = Array.from(line.slice(0, LONGEST_POSITION).matchAll(SEPARATOR), ({ index }) => index).slice(
    0,
    FEN_FIELDS,
  );
  const [first] = cuts;
  if (first === undefined) return { fen: line, label: "" };
  const isSpacedFen = line.slice(0, first).trim().includes(" ") && !line.endsWith(";");
  const cut = isSpacedFen ? first : ([...cuts, line.length].findLast((end) => isFen(line.slice(0, end))) ?? first);
  const label = printable(line.slice(cut + 1))
    .replaceAll("\t", " ")
    .trim()
    .replace(/^"(.*)"$/, "$1");
  // In "…/R3K3,b,-,-" the side to move is no label. Dropping it would answer for White, so the line is refused whole.
  const cutsSideToMove = !/\s/.test(line.slice(0, cut).trim()) && /^"?[wb]"?(?:[\s,|]|$)/.test(label);
  return cutsSideToMove ? { fen: line, label: "" } : { fen: line.slice(0, cut), label };
}
