// Writes a file into a folder, so that it appears whole or not at all and an interrupted write can be resumed.
//
// A process writes to a partial file of its own, `NAME.HOST-PID.part`, so two processes never disturb each other.
// If it has to stop, it leaves the bytes as `NAME.part`. The next writer claims that file by renaming it, which only
// one can do. It claims the partial file of a killed process in the same way.

import * as fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { requireSha256, sha256Of } from "./sha256.ts";
import { type NewFile, WrongContentError } from "./store.ts";

const STREAM = { highWaterMark: 2 ** 20 };

type FileSize = Pick<NewFile, "name" | "size">;

export async function writeToFolder(folder: string, file: NewFile): Promise<void> {
  const target = join(folder, file.name);
  const partial = `${target}.${hostname()}-${process.pid}.part`;
  fs.mkdirSync(folder, { recursive: true });
  for (const abandoned of abandonedParts(folder, file)) {
    // Another writer may claim it first, and then this one starts from the beginning.
    await fs.promises.rename(abandoned, partial).catch(() => {});
  }
  try {
    await fill(partial, file, resumableBytes(partial, file));
    fs.renameSync(partial, target);
  } catch (error) {
    if (error instanceof WrongContentError || resumableBytes(partial, file) === 0) fs.rmSync(partial, { force: true });
    else fs.renameSync(partial, `${target}.part`);
    throw error;
  }
}

async function fill(path: string, file: NewFile, start: number): Promise<void> {
  const flags = start === 0 ? "w" : "r+";
  await pipeline(file.bytesFrom(start), fs.createWriteStream(path, { ...STREAM, flags, start, flush: true }));
  const sha256 = await sha256Of(fs.createReadStream(path, STREAM));
  // The bytes of the earlier writer may be the wrong ones, so a resumed file gets a second try.
  if (start > 0 && sha256 !== file.sha256) return fill(path, file, 0);
  requireSha256(file, sha256);
}

/** Returns the bytes that writing these files needs, and the bytes free. Throws if the folder takes no writes. */
export function spaceFor(folder: string, files: readonly FileSize[]): { needed: number; free: number } {
  let existing = folder;
  while (!fs.existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  // The final "/." makes the check fail for a plain file.
  fs.accessSync(`${existing}/.`, fs.constants.W_OK);
  const { bavail, bsize } = fs.statfsSync(existing);
  const resumable = (file: FileSize) =>
    Math.max(0, ...abandonedParts(folder, file).map((part) => resumableBytes(part, file)));
  return { needed: files.reduce((sum, file) => sum + file.size - resumable(file), 0), free: bavail * bsize };
}

function resumableBytes(path: string, file: FileSize): number {
  const size = fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return size > file.size ? 0 : size;
}

function abandonedParts(folder: string, { name }: FileSize): string[] {
  const ofThisHost = `${name}.${hostname()}-`;
  const isAbandoned = (entry: string) =>
    entry === `${name}.part` ||
    (entry.startsWith(ofThisHost) && hasEnded(Number(entry.slice(ofThisHost.length, -".part".length))));
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).filter(isAbandoned).map((entry) => join(folder, entry));
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 does nothing but test whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
