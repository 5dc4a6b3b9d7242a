import { fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setFlagsFromString } from "node:v8";
import { isPicture } from "../lib/api/board.ts";
import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import { readParameters } from "../lib/api/parameter.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import { CONTROL } from "../lib/chess/fen.ts";
import { decodeStream } from "../lib/decode.ts";
import { type Client, OPERATIONS, type OperationName, type Parameters } from "./client.ts";
import { EXIT, exitCodeOf, Failure, messageOf } from "./failure.ts";
import { asOutput, print } from "./output.ts";
import { progressBar } from "./progress.ts";

const BLANK_OR_COMMENT = /^[\s"',;]*$|^\s*#/;

/** Answers each line of standard input as it arrives, and returns how many held something. */
export async function answerFenList(
  client: Client,
  command: OperationName,
  parameters: Parameters,
  _encoding?: string,
): Promise<number> {
  // A bad option is reported once, not for every line.
  const { format } = readParameters(OPERATIONS[command].parameters, parameters);
  if (isPicture(format)) throw new Failure("A picture needs its one position as an argument.");
  // Nothing outlives its line, yet over a long run V8 would grow its young generation by 30 MB.
  setFlagsFromString("--semi-space-growth-factor=1");
  const answer = answerer(client, command, parameters);
  const progress = progressBar(command);
  const input = fstatSync(0);
  const text = Readable.from(decodeStream(process.stdin), { highWaterMark: 1 });
  let [lineNumber, positions, bytesRead, exitCode] = [0, 0, 0, 0];

  for await (const line of createInterface({ input: text, crlfDelay: Number.POSITIVE_INFINITY })) {
    lineNumber++;
    bytesRead += line.length + 1;
    if (BLANK_OR_COMMENT.test(line.replace(CONTROL, ""))) continue;
    positions++;
    try {
      const result = await answer(line);
      if (process.stdout.isTTY) progress.clear();
      await print(result);
    } catch (error) {
      if (exitCodeOf(error) === EXIT.fault) throw error;
      progress.clear();
      console.error(`lucena: line ${lineNumber}: ${messageOf(error)}`);
      // Lines that a second run could answer matter most.
      if (exitCode !== EXIT.unavailable) exitCode = exitCodeOf(error);
    }
    progress.show(input.isFile() ? bytesRead / input.size : undefined, `${positions} done`);
  }
  progress.clear();
  process.exitCode = exitCode;
  return positions;
}

function answerer(
  client: Client,
  command: OperationName,
  parameters: Parameters,
): (fen: string) => Promise<string | Uint8Array> {
  return async (fen) => {
    const body = await client.ask(command, { ...parameters, fen });
    if (typeof body === "string") return `${body}\n`;
    if (parameters.format !== undefined) return asOutput(body);
    return `${(command === "play" ? gameColumns(body as PlayAnswer) : verdictColumns(body as NextMoveAnswer)).join("\t")}\n`;
  };
}

function verdictColumns({ fen, move, category, summary }: NextMoveAnswer): string[] {
  return [fen, move?.san ?? "-", category, summary];
}

function gameColumns({ start, moves, result }: PlayAnswer): string[] {
  return [start, result, moves.map(({ san, exact }) => (exact === false ? `${san} {engine}` : san)).join(" ")];
}
