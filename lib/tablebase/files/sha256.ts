// SHA-256 of whole files, which is how mirrors and writers identify them.

import { createHash } from "node:crypto";
import { type NewFile, WrongContentError } from "./store.ts";

export async function sha256Of(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** Describes bytes that are in memory as a file for `Store.write`. */
export function fileFromBytes(name: string, bytes: Uint8Array): NewFile {
  return {
    name,
    size: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
    async *bytesFrom(offset) {
      yield bytes.subarray(offset);
    },
  };
}

export function requireSha256(file: NewFile, actual: string): void {
  if (actual !== file.sha256) throw new WrongContentError(`${file.name} does not have the checksum that it should.`);
}
