import { createReadStream, createWriteStream, existsSync, statfsSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { Failure } from "../failure.ts";
import { sha256Of } from "./checksums.ts";
import type { Depot, NewFile, Source } from "./depot.ts";
import { BadFile } from "./download.ts";
import { wrongChecksum } from "./mirror.ts";
import { sizeText } from "./wording.ts";

const CHUNK_BYTES = 2 ** 20;

/** A download grows in `NAME.part`, which no reader takes for a table and the next pull continues. */
export function folderDepot(folders: readonly string[]): Depot {
  const [folder = ""] = folders;
  const partOf = (name: string) => join(folder, `${name}.part`);
  const read = (path: string) => createReadStream(path, { highWaterMark: CHUNK_BYTES });

  function keptBytes({ name, size }: Omit<NewFile, "sha256">): number {
    const kept = statSync(partOf(name), { throwIfNoEntry: false })?.size ?? 0;
    return kept > size ? 0 : kept;
  }

  async function save(file: NewFile, source: Source): Promise<void> {
    const [part, start] = [partOf(file.name), keptBytes(file)];
    const flags = start === 0 ? "w" : "r+";
    await mkdir(folder, { recursive: true });
    await pipeline(source(start), createWriteStream(part, { flags, start, flush: true, highWaterMark: CHUNK_BYTES }));
    // What is on the disk is checked, and not what went by: an earlier pull wrote some of it.
    if ((await sha256Of(read(part))) === file.sha256) return rename(part, join(folder, file.name));
    await rm(part);
    if (start === 0) throw wrongChecksum(file);
    await save(file, source);
  }

  return {
    name: folders.join(", "),
    location: folder,
    isLocal: true,
    list: async () => folderStore(folders).list(),
    open: ({ location }) => read(location),
    requireRoom(files) {
      const [needed, free] = [files.reduce((sum, file) => sum + file.size - keptBytes(file), 0), freeBytesAt(folder)];
      if (needed <= free) return;
      throw new Failure(
        `That needs ${sizeText(needed)}, and ${folder} has ${sizeText(free)} free. Name another folder with --tables.`,
      );
    },
    async save(file, source) {
      try {
        await save(file, source);
      } catch (error) {
        const isWorthless = keptBytes(file) === 0 || (error instanceof BadFile && error.isWrong);
        if (isWorthless) await rm(partOf(file.name), { force: true });
        throw error;
      }
    },
    async saveText(name, text) {
      const draft = partOf(`${name}.${process.pid}`);
      await mkdir(folder, { recursive: true });
      await writeFile(draft, text, { flush: true });
      await rename(draft, join(folder, name));
    },
  };
}

function freeBytesAt(folder: string): number {
  if (!existsSync(folder) && dirname(folder) !== folder) return freeBytesAt(dirname(folder));
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
