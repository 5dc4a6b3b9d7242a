import { createHash } from "node:crypto";
import { text } from "node:stream/consumers";
import type { StoredFile } from "../../lib/tablebase/files/store.ts";
import type { Depot } from "./depot.ts";

/** By file name. */
export type Checksums = Map<string, string>;

/** Kept beside the tables, in the format of `sha256sum`. */
const CHECKSUMS_FILE = "lucena.sha256";

export function parseChecksums(list: string): Checksums {
  const lines = list.matchAll(/^([\da-f]{64})[ \t]+\*?(?:.*\/)?(\S+)/gim);
  return new Map([...lines].map(([, hash = "", name = ""]) => [name, hash.toLowerCase()]));
}

/** From every list among the files. Where two differ, the first holds. */
export async function keptChecksums(files: readonly StoredFile[], depot: Depot): Promise<Checksums> {
  const lists = files.filter(({ name }) => name === CHECKSUMS_FILE).reverse();
  return parseChecksums((await Promise.all(lists.map((list) => text(depot.open(list))))).join("\n"));
}

/** The whole list is kept, so that `verify` can also check files that came another way. */
export async function keepChecksums(listed: Checksums, present: readonly StoredFile[], depot: Depot): Promise<void> {
  const kept = await keptChecksums(present, depot);
  if ([...listed].every(([name, hash]) => kept.get(name) === hash)) return;
  const lines = [...new Map([...kept, ...listed])].map(([name, hash]) => `${hash}  ${name}\n`);
  await depot.saveText(CHECKSUMS_FILE, lines.join(""));
}

export async function sha256Of(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}
