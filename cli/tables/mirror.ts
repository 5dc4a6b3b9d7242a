// Downloads from a mirror of Syzygy files that is laid out like Lichess's.

import { text } from "node:stream/consumers";
import { handleWhen, IterableBackoff, retry } from "cockatiel";
import { armiesOf, type Ending, pieceCount } from "../../lib/chess/ending.ts";
import { type NewFile, WrongContentError } from "../../lib/tablebase/files/store.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { type Checksums, parseChecksums } from "./checksums.ts";

export const PUBLIC_MIRROR = "https://tablebase.lichess.ovh/tables/standard";

export interface Mirror {
  readonly checksums: Checksums;
  /** Returns nothing if the mirror does not list the file. */
  find(ending: Ending, name: string): NewFile | undefined;
}

export interface DownloadOptions {
  /** Ends the download, with the signal's reason as the error. */
  readonly signal?: AbortSignal;
  /** How long the mirror may send nothing. */
  readonly stallMs?: number;
  /** The pause before each retry. Any progress starts this list anew. */
  readonly retryDelaysMs?: readonly number[];
}

/** The mirror works, but it refuses this file. Trying again would not help. */
export class RefusedFile extends Failure {}

class ShortFile extends Error {}

/** Reads the lists of checksums and sizes at a mirror's root. The signal ends the downloads of its files. */
export async function openMirror(url: string, signal: AbortSignal): Promise<Mirror> {
  const root = url.replace(/\/+$/, "");
  const readList = (name: string) => text(download({ url: `${root}/${name}` }, 0));
  const checksums = parseChecksums(await readList("sha256"));
  const lines = (await readList("bytes.tsv")).matchAll(/^(\d+)[ \t]+(?:.*\/)?(\S+)/gm);
  const sizes = new Map([...lines].map(([, size, name]) => [name, Number(size)]));
  if (checksums.size === 0 || sizes.size === 0) {
    throw new Failure(`${root} is no mirror of Syzygy files: its sha256 or bytes.tsv lists none.`, EXIT.unavailable);
  }
  return {
    checksums,
    find(ending, name) {
      const [size, sha256, url] = [sizes.get(name), checksums.get(name), `${root}/${folderOf(ending, name)}/${name}`];
      if (!size || !sha256) return undefined;
      return { name, size, sha256, bytesFrom: (offset) => download({ url, size }, offset, { signal }) };
    },
  };
}

function folderOf(ending: Ending, name: string): string {
  const pieces = pieceCount(ending);
  if (pieces < 7) return `${pieces === 6 ? "6" : "3-4-5"}-${name.endsWith("w") ? "wdl" : "dtz"}`;
  const [first, second] = armiesOf(ending);
  return `7/${first.length}v${second.length}_${ending.includes("P") ? "pawnful" : "pawnless"}`;
}

/** Yields a file's bytes from an offset on. If the mirror stalls or breaks off, it asks for the rest. */
export async function* download(
  { url, size }: { url: string; size?: number },
  offset: number,
  { signal, stallMs = 15_000, retryDelaysMs = [250, 1000, 4000] }: DownloadOptions = {},
): AsyncGenerator<Uint8Array> {
  const policy = retry(
    handleWhen((error) => !(error instanceof RefusedFile)),
    { maxAttempts: retryDelaysMs.length, backoff: new IterableBackoff(retryDelaysMs) },
  );
  let response: AsyncGenerator<Uint8Array, undefined> | undefined;

  async function nextChunk(): Promise<Uint8Array | undefined> {
    response ??= request(url, offset, stallMs, signal);
    try {
      const { value } = await response.next();
      if (!value && offset < (size ?? 0)) throw new ShortFile();
      return value;
    } catch (error) {
      response = undefined;
      throw error;
    }
  }

  function giveUp(error: Error): never {
    signal?.throwIfAborted();
    if (error instanceof RefusedFile) throw error;
    if (error instanceof ShortFile) throw new WrongContentError(`${url} is shorter than the mirror lists.`);
    throw new Failure(`${url} cannot be fetched: ${reasonOf(error)}.`, EXIT.unavailable);
  }

  try {
    // A file that is already whole needs no request. Otherwise the reply is read to its end, in case it is too long.
    while (offset !== size || response) {
      const chunk = await policy.execute(nextChunk, signal).catch(giveUp);
      if (!chunk) return;
      offset += chunk.length;
      if (size !== undefined && offset > size) throw new WrongContentError(`${url} is longer than the mirror lists.`);
      yield chunk;
    }
  } finally {
    await response?.return(undefined);
  }
}

async function* request(
  url: string,
  offset: number,
  stallMs: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array, undefined> {
  const own = new AbortController();
  // Only waiting for the mirror counts as a stall. Waiting for the disk or for S3 does not.
  const unlessStalled = <Value>(step: Promise<Value>) => {
    const timer = setTimeout(() => own.abort(new Error(`nothing came for ${stallMs / 1000} s`)), stallMs);
    return step.finally(() => clearTimeout(timer));
  };
  try {
    const headers = { "user-agent": "lucena", ...(offset > 0 && { range: `bytes=${offset}-` }) };
    const either = signal ? AbortSignal.any([signal, own.signal]) : own.signal;
    const { ok, status, body } = await unlessStalled(fetch(url, { headers, signal: either }));
    if (status === 416) return;
    if (status >= 500 || status === 408 || status === 429) throw new Error(`the mirror answers ${status}`);
    if (!ok || !body)
      throw new RefusedFile(`${url} cannot be fetched: the mirror answers ${status}.`, EXIT.unavailable);
    const reader = body.getReader();
    // A server that does not support ranges starts from the beginning.
    for (let toSkip = status === 206 ? 0 : offset; ; ) {
      const { value } = await unlessStalled(reader.read());
      if (!value) return;
      if (value.length > toSkip) yield value.subarray(toSkip);
      toSkip = Math.max(0, toSkip - value.length);
    }
  } finally {
    own.abort();
  }
}
