import { createReadStream } from "node:fs";
import { decodeStream } from "../lib/decode.ts";
import { GamePicker, streamScoresheets } from "../lib/pgn/read-pgn.ts";
import { Failure } from "./failure.ts";

/** The bytes of a file, or of standard input for `-`. */
export async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

export function unreadable(file: string, cause: unknown): Failure {
  return new Failure(`The file ${file} cannot be read: ${(cause as Error).message}`);
}

/** The text of one game. Nothing after it is read, and nothing before it is kept. */
export async function gameInFile(file: string, number: number | undefined, _encoding?: string): Promise<string> {
  const picker = new GamePicker(number);
  for await (const sheet of streamScoresheets(decodeStream(bytesOf(file)))) if (picker.offer(sheet)) break;
  return picker.pick().text;
}
