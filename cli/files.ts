/** Reads the files that a user names, or standard input for `-`. */
import { accessSync, constants, createReadStream, fstatSync, statSync } from "node:fs";
import { readText } from "../lib/decode.ts";
import { pickGameText } from "../lib/pgn/read-game.ts";
import { Failure } from "./failure.ts";

/** Each read costs a trip to another thread, which shows in the time for a large database. */
const READ_BYTES = 256 * 1024;

export async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file, { highWaterMark: READ_BYTES });
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** The size in bytes, which is NaN for a pipe. It throws if the file cannot be read. */
export function sizeOf(file: string): number {
  try {
    if (file !== "-") accessSync(file, constants.R_OK);
    const stats = file === "-" ? fstatSync(0) : statSync(file);
    if (stats.isDirectory()) throw new Error("it is a folder");
    return stats.isFile() ? stats.size : Number.NaN;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** The text of one game. The games before it are not kept, and those after it are not read. */
export function gameInFile(file: string, number: number | undefined, encoding: string | undefined): Promise<string> {
  return pickGameText(readText(bytesOf(file), { encoding }), number);
}

function unreadable(file: string, cause: unknown): Failure {
  return new Failure(`The file ${file} cannot be read: ${(cause as Error).message}`);
}
