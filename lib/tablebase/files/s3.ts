import { once } from "../../once.ts";
import type { Store, StoredFile } from "./store.ts";

/** A read takes tens of milliseconds. One that takes this long is better left to the next source. */
const READ_TIMEOUT_MS = 2000;
/** For a thousand names, and for finding the credentials, since a listing comes first. */
const LIST_TIMEOUT_MS = 5000;

export interface S3Store extends Store {
  list(signal?: AbortSignal): Promise<StoredFile[]>;
  read(file: StoredFile, offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array>;
}

export function splitS3Url(url: string): { bucket: string; key: string } {
  const [bucket = "", ...key] = url.slice("s3://".length).split("/");
  return { bucket, key: key.join("/") };
}

/** What the keys under a URL start with. The slash keeps `tables-old/` out of `tables`. */
export function s3Folder(url: string): { bucket: string; prefix: string } {
  const { bucket, key } = splitS3Url(url.replace(/\/*$/, "/"));
  return { bucket, prefix: key };
}

/** The objects under `s3://bucket/prefix`. The SDK is slow to load, so it waits for the first call. */
export function s3Store(url: string): S3Store {
  const { bucket, prefix } = s3Folder(url);
  const load = once(async () => {
    const sdk = await import("./s3-client.ts");
    return { sdk, client: sdk.connect() };
  });

  return {
    isLocal: false,
    async list(signal) {
      const { sdk, client } = await load();
      const files: StoredFile[] = [];
      let next: string | undefined;
      do {
        const list = new sdk.ListObjectsV2Command({ Bucket: bucket, Prefix: prefix, ContinuationToken: next });
        const page = await inTime(LIST_TIMEOUT_MS, signal, (abortSignal) => client.send(list, { abortSignal }));
        for (const { Key = "", Size = 0, ETag = "" } of page.Contents ?? []) {
          const name = Key.slice(Key.lastIndexOf("/") + 1);
          if (name) files.push({ name, location: `s3://${bucket}/${Key}`, size: Size, version: ETag });
        }
        next = page.NextContinuationToken;
      } while (next);
      // As in a folder, files come before those of subfolders.
      return files.sort((a, b) => a.location.split("/").length - b.location.split("/").length);
    },
    async read({ location, size, version }, offset, length, signal) {
      const end = Math.min(offset + length, size);
      if (end <= offset) return new Uint8Array();
      const { sdk, client } = await load();
      const get = new sdk.GetObjectCommand({
        Bucket: bucket,
        Key: splitS3Url(location).key,
        Range: `bytes=${offset}-${end - 1}`,
        // Bytes of an object that has been replaced would be read by the old one's index.
        IfMatch: version,
      });
      return inTime(READ_TIMEOUT_MS, signal, async (abortSignal) => {
        const bytes = await (await client.send(get, { abortSignal })).Body?.transformToByteArray();
        if (bytes?.length !== end - offset) throw new Error(`S3 sent another part of ${location} than was asked for.`);
        return bytes;
      });
    },
  };
}

/** Ends on time even where the SDK does not watch the signal, as while it looks for credentials. */
function inTime<Value>(
  limitMs: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const late = new AbortController();
  const signal = caller ? AbortSignal.any([caller, late.signal]) : late.signal;
  const timer = setTimeout(() => late.abort(new Error(`S3 did not answer within ${limitMs} ms.`)), limitMs);
  return new Promise<Value>((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = () => reject(signal.reason);
    work(signal).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    signal.onabort = null;
  });
}
