// The store of table files under a prefix in S3.

import { once } from "../../once.ts";
import type { Store, StoredFile } from "./store.ts";

export interface S3Store extends Store {
  list(signal?: AbortSignal): Promise<StoredFile[]>;
  read(file: StoredFile, offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array>;
}

/** Splits `s3://bucket/prefix`. The prefix gets a final slash, which keeps `tables-old/` out of `tables`. */
export function s3Folder(url: string): { bucket: string; prefix: string } {
  const [bucket = "", ...path] = url.replace(/\/*$/, "/").slice("s3://".length).split("/");
  return { bucket, prefix: path.join("/") };
}

export function s3Store(url: string): S3Store {
  const { bucket, prefix } = s3Folder(url);
  const bucketUrl = `s3://${bucket}/`;
  // The SDK is slow to load, so it is not loaded before the first call.
  const load = once(async () => {
    const sdk = await import("./s3-client.ts");
    return { sdk, client: sdk.connect() };
  });

  return {
    roots: [url],
    isLocal: false,
    async list(abortSignal) {
      const { sdk, client } = await load();
      const files: StoredFile[] = [];
      let next: string | undefined;
      do {
        const list = new sdk.ListObjectsV2Command({ Bucket: bucket, Prefix: prefix, ContinuationToken: next });
        const page = await client.send(list, abortSignal && { abortSignal });
        for (const { Key = "", Size = 0, ETag = "" } of page.Contents ?? []) {
          const name = Key.slice(Key.lastIndexOf("/") + 1);
          if (name) files.push({ name, location: bucketUrl + Key, size: Size, version: ETag });
        }
        next = page.NextContinuationToken;
      } while (next);
      // As in a folder, files come before those of subfolders.
      return files.sort((a, b) => a.location.split("/").length - b.location.split("/").length);
    },
    async read({ location, size, version }, offset, length, abortSignal) {
      const end = Math.min(offset + length, size);
      if (end <= offset) return new Uint8Array();
      const { sdk, client } = await load();
      const get = new sdk.GetObjectCommand({
        Bucket: bucket,
        Key: location.slice(bucketUrl.length),
        Range: `bytes=${offset}-${end - 1}`,
        // If the object has been replaced, its bytes must not be decoded with the old file's index.
        IfMatch: version,
      });
      const bytes = await (await client.send(get, abortSignal && { abortSignal })).Body?.transformToByteArray();
      if (bytes?.length !== end - offset) throw new Error(`S3 sent another part of ${location} than was asked for.`);
      return bytes;
    },
    write: async (file) => (await import("./s3-writer.ts")).uploadToS3(bucket, prefix + file.name, file),
  };
}
