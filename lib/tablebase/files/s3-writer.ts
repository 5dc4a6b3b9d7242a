// Uploads a file to S3. Its bytes pass through memory, and never touch the disk.

import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { Upload } from "@aws-sdk/lib-storage";
import { connect } from "./s3-client.ts";
import { requireSha256 } from "./sha256.ts";
import type { NewFile } from "./store.ts";

const MIN_PART_BYTES = 8 * 2 ** 20;
const MAX_PARTS = 10_000;
const ATTEMPTS = 5;

export async function uploadToS3(bucket: string, key: string, file: NewFile): Promise<void> {
  const client = connect(ATTEMPTS);
  const Body = Readable.from(checkedBytes(file), { objectMode: false });
  const partSize = Math.max(MIN_PART_BYTES, Math.ceil(file.size / MAX_PARTS));
  await new Upload({ client, partSize, params: { Bucket: bucket, Key: key, Body } })
    .done()
    .finally(() => client.destroy());
}

/** Wrong content makes the stream fail instead of ending, so the upload is abandoned and its parts are deleted. */
async function* checkedBytes(file: NewFile): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for await (const chunk of file.bytesFrom(0)) {
    hash.update(chunk);
    yield chunk;
  }
  requireSha256(file, hash.digest("hex"));
}
