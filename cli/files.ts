import { createReadStream } from "node:fs";
import { decodeStream } from "../lib/decode.ts";
import { pickGameText } from "../lib/pgn/read-game.ts";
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
  return pickGameText(decodeStream(bytesOf(file)), number);
}
