import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { s3Folder, s3Store, splitS3Url } from "../../lib/tablebase/files/s3.ts";
import { connect } from "../../lib/tablebase/files/s3-client.ts";
import { EXIT, Failure } from "../failure.ts";
import type { Depot, NewFile } from "./depot.ts";
import { wrongChecksum } from "./mirror.ts";

const LEAST_PART_BYTES = 8 * 2 ** 20;
const MOST_PARTS = 10_000;
const ATTEMPTS = 5;

/** Downloads pass through memory into S3, and never touch the disk. */
export function s3Depot(url: string): Depot {
  const { bucket, prefix } = s3Folder(url);
  const client = connect(ATTEMPTS);
  const explain = (error: Error): never => {
    throw error instanceof Failure ? error : new Failure(`${url}: ${error.message || error.name}`, EXIT.unavailable);
  };

  return {
    name: url,
    location: url,
    isLocal: false,
    list: () => s3Store(url).list().catch(explain),
    async *open({ location }) {
      try {
        const { Body } = await client.send(new GetObjectCommand({ Bucket: bucket, Key: splitS3Url(location).key }));
        yield* Body as Readable;
      } catch (error) {
        explain(error as Error);
      }
    },
    requireRoom() {},
    async save(file, source) {
      const Body = Readable.from(checked(source(0), file), { objectMode: false });
      const partSize = Math.max(LEAST_PART_BYTES, Math.ceil(file.size / MOST_PARTS));
      await new Upload({ client, partSize, params: { Bucket: bucket, Key: prefix + file.name, Body } })
        .done()
        .catch(explain);
    },
    async saveText(name, text) {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: prefix + name, Body: text })).catch(explain);
    },
  };
}

/** Fails in place of ending, so that the upload of a wrong file is abandoned and its parts are deleted. */
async function* checked(chunks: AsyncIterable<Uint8Array>, file: NewFile): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") !== file.sha256) throw wrongChecksum(file);
}
