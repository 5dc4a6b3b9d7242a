// Decides whether a table file is sound, and keeps the mirror's list of checksums beside the tables.

import { createHash } from "node:crypto";
import { buffer, text } from "node:stream/consumers";
import { fileFromBytes } from "../../lib/tablebase/files/sha256.ts";
import { chunksOf, type Store, type StoredFile } from "../../lib/tablebase/files/store.ts";
import { SOLVED, type TableFile } from "../../lib/tablebase/formats.ts";
import { Directory } from "../../lib/tablebase/solved/table-file.ts";
import { ChecksumVerifier } from "../../lib/tablebase/syzygy/checksum.ts";

/** The SHA-256 of each file, by its name. */
export type Checksums = Map<string, string>;

/** This file is in the format of `sha256sum`. */
const CHECKSUMS_FILE = "lucena.sha256";

export function parseChecksums(list: string): Checksums {
  const lines = list.matchAll(/^([\da-f]{64})[ \t]+\*?(?:.*\/)?(\S+)/gim);
  return new Map([...lines].map(([, hash = "", name = ""]) => [name, hash.toLowerCase()]));
}

/** Merges all the lists among these files. Where two lists differ, the first one holds. */
export async function readChecksums(store: Store, files: readonly StoredFile[]): Promise<Checksums> {
  const lists = files.filter(({ name }) => name === CHECKSUMS_FILE).reverse();
  return parseChecksums((await Promise.all(lists.map((list) => text(chunksOf(store, list))))).join("\n"));
}

export async function saveChecksums(store: Store, checksums: Checksums): Promise<void> {
  const lines = [...checksums].map(([name, hash]) => `${hash}  ${name}\n`);
  await store.write(fileFromBytes(CHECKSUMS_FILE, Buffer.from(lines.join(""))));
}

/**
 * A Syzygy file need not be the mirror's to be sound: Lichess also offers unrounded DTZ files under the same names.
 * A file that differs from the list is therefore judged by the checksum at its own end.
 */
export async function isSound(
  table: TableFile,
  chunks: AsyncIterable<Uint8Array>,
  checksums: Checksums = new Map(),
): Promise<boolean> {
  if (table.format === SOLVED) return isSoundSolved(table, await buffer(chunks));
  const [hash, verifier] = [createHash("sha256"), new ChecksumVerifier(table.size)];
  for await (const chunk of chunks) {
    hash.update(chunk);
    verifier.update(chunk);
  }
  const sha256 = hash.digest("hex");
  if (sha256 === checksums.get(table.name)) return true;
  const isAnotherTable = [...checksums.values()].includes(sha256);
  return !isAnotherTable && verifier.isSound();
}

/** A solved table has a checksum for its directory and one for each block. */
function isSoundSolved({ ending }: TableFile, bytes: Uint8Array): boolean {
  try {
    const directory = new Directory(ending, bytes, bytes.length);
    for (let block = 0; block < directory.blockCount; block++) {
      const { offset, length } = directory.spanOf(block);
      directory.check(block, bytes.subarray(offset, offset + length));
    }
    return true;
  } catch {
    return false;
  }
}
