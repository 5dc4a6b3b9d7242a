import { setTimeout as sleep } from "node:timers/promises";
import { EXIT, Failure, reasonOf } from "../failure.ts";

export interface Patience {
  /** How long the mirror may send nothing. */
  readonly stallMs: number;
  /** The pause before each further try. Any progress starts the list anew. */
  readonly pausesMs: readonly number[];
  /** Ends the download, with its reason as the error. */
  readonly signal?: AbortSignal;
}

export const PATIENCE: Patience = { stallMs: 15_000, pausesMs: [250, 1000, 4000] };

/** The mirror works, but one of its files is absent or wrong. Trying again would not help. */
export class BadFile extends Failure {
  constructor(
    message: string,
    /** Whether the bytes that came so far are not to be trusted. */
    readonly isWrong = true,
  ) {
    super(message, EXIT.unavailable);
  }
}

/** A file's bytes from an offset on. Where the mirror stalls or breaks off, it asks for the rest. */
export async function* download(
  { url, size }: { url: string; size?: number },
  start: number,
  patience: Patience,
): AsyncGenerator<Uint8Array> {
  let [offset, failures] = [start, 0];
  while (offset !== size) {
    try {
      for await (const chunk of request(url, offset, patience)) {
        [offset, failures] = [offset + chunk.length, 0];
        if (size !== undefined && offset > size) throw new BadFile(`${url} is longer than the mirror lists.`);
        yield chunk;
      }
      if (size === undefined || offset === size) return;
      throw new ShortFile();
    } catch (error) {
      patience.signal?.throwIfAborted();
      if (error instanceof BadFile) throw error;
      const pause = patience.pausesMs[failures++];
      if (pause !== undefined) await sleep(pause);
      else if (error instanceof ShortFile) throw new BadFile(`${url} is shorter than the mirror lists.`);
      else throw new Failure(`${url} cannot be fetched: ${reasonOf(error as Error)}.`, EXIT.unavailable);
    }
  }
}

class ShortFile extends Error {}

async function* request(url: string, offset: number, { stallMs, signal }: Patience): AsyncGenerator<Uint8Array> {
  const own = new AbortController();
  // Only waiting for the mirror counts as a stall, and not waiting for the disk or for S3.
  const watched = <Value>(step: Promise<Value>) => {
    const timer = setTimeout(() => own.abort(new Error(`nothing came for ${stallMs / 1000} s`)), stallMs);
    return step.finally(() => clearTimeout(timer));
  };
  try {
    const headers = { "user-agent": "lucena", ...(offset > 0 && { range: `bytes=${offset}-` }) };
    const either = signal ? AbortSignal.any([signal, own.signal]) : own.signal;
    const { ok, status, body } = await watched(fetch(url, { headers, signal: either }));
    if (status === 416) return;
    if (status >= 500 || status === 408 || status === 429) throw new Error(`the mirror answers ${status}`);
    if (!ok || !body) throw new BadFile(`${url} cannot be fetched: the mirror answers ${status}.`, false);
    const reader = body.getReader();
    // A server that knows no ranges starts from the beginning.
    for (let unwanted = status === 206 ? 0 : offset; ; ) {
      const { value } = await watched(reader.read());
      if (!value) return;
      if (value.length > unwanted) yield value.subarray(unwanted);
      unwanted = Math.max(0, unwanted - value.length);
    }
  } finally {
    own.abort();
  }
}
