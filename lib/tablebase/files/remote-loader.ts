// Fetches listings and pages from a remote store on behalf of requests. It is loaded only for such a store.
//
// When the store fails, a circuit breaker leaves it alone for a few seconds, so that only one request waits in vain.
// A failure counts only while a request is waiting for the read. Lambda freezes a process after its reply and drops
// its connections, so a read that outlives its request may fail although the store is healthy. Such a read goes on,
// because its pages may still be useful, but no later request waits for it.

import { BrokenCircuitError, ConsecutiveBreaker, circuitBreaker, handleWhen } from "cockatiel";
import { OutOfTime, type RequestContext } from "../../analysis/context.ts";
import { timeoutSignal, untilAborted } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import { PAGE_BYTES, type PagedFile, type PageRange } from "./page-cache.ts";
import type { Store, StoredFile } from "./store.ts";

const BREAK_MS = 5000;

/** One probe may ask this much of the store, over all its rounds. A read takes tens of milliseconds. */
const PROBE_TIMEOUT_MS = 3000;
const MAX_READS = 2000;
const MAX_BYTES = 48 * 2 ** 20;

/** A gap of up to this many pages is read too, because a request costs more than its bytes. */
const MAX_GAP = 2;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** What one probe has asked of the store so far. */
export interface ProbeUsage {
  reads: number;
  bytes: number;
  timeout?: AbortSignal;
}

/** Offers a read to other requests, under the keys of what it will bring. */
type Share = (keys: string[], read: Promise<void>) => Promise<void>;

export class RemoteLoader {
  /** A `Problem` means that this request is over or may not read. The store itself has not failed. */
  private readonly breaker = circuitBreaker(
    handleWhen((error) => !(error instanceof Problem)),
    { halfOpenAfter: BREAK_MS, breaker: new ConsecutiveBreaker(1) },
  );
  /** Requests that need the same page, or the listing, share one read. */
  private readonly inFlight = new Map<string, Promise<void>>();
  private hasWarned = false;

  constructor(
    private readonly store: Store,
    private readonly listener: { listed(files: StoredFile[]): void; failed(): void },
  ) {
    this.breaker.onBreak(() => {
      this.hasWarned = false;
      listener.failed();
    });
  }

  list(usage: ProbeUsage, context: RequestContext): Promise<void> {
    const list = async (signal: AbortSignal) => this.listener.listed(await this.store.list(signal));
    return this.round(usage, context, (share, timeout) => [
      this.inFlight.get("listing") ?? share(["listing"], list(timeout)),
    ]);
  }

  /** Fetches all the missing pages side by side. */
  fetch(missing: ReadonlyMap<PagedFile, Set<number>>, usage: ProbeUsage, context: RequestContext): Promise<void> {
    return this.round(usage, context, (share, timeout) => {
      const shared = [...missing].flatMap(([file, pages]) =>
        [...pages].flatMap((page) => this.inFlight.get(keyOf(file, page)) ?? []),
      );
      const reads = [...missing].flatMap(([file, pages]) =>
        rangesOf([...pages].filter((page) => !this.inFlight.has(keyOf(file, page)))).map((range) => ({ file, range })),
      );
      usage.reads += reads.length;
      for (const { range } of reads) usage.bytes += range.count * PAGE_BYTES;
      if (usage.reads > MAX_READS || usage.bytes > MAX_BYTES) {
        const limits = `over ${MAX_READS} reads or ${MAX_BYTES / 2 ** 20} MB`;
        context.observer.warn("A position takes too many reads of the table files", limits);
        throw unavailable();
      }
      const started = reads.map(({ file, range }) => {
        const keys = Array.from({ length: range.count }, (_, index) => keyOf(file, range.first + index));
        // Each read gets a signal of its own, because Node warns of a leak when a hundred listen to one.
        return share(keys, readPages(file, range, AbortSignal.any([timeout])));
      });
      return [...shared, ...started];
    });
  }

  /** Starts some reads and waits for them, unless the circuit is open or the request ends first. */
  private async round(
    usage: ProbeUsage,
    context: RequestContext,
    start: (share: Share, timeout: AbortSignal) => Promise<void>[],
  ): Promise<void> {
    const sharedKeys: string[] = [];
    const share: Share = (keys, read) => {
      for (const key of keys) this.inFlight.set(key, read);
      sharedKeys.push(...keys);
      return read;
    };
    const requestEnd = endOfRequest(context);
    const run = async () => {
      requestEnd.signal.throwIfAborted();
      usage.timeout ??= timeoutSignal(PROBE_TIMEOUT_MS);
      // The SDK does not always watch its signal, such as while it looks for credentials.
      await untilAborted(requestEnd.signal, untilAborted(usage.timeout, Promise.all(start(share, usage.timeout))));
    };
    try {
      // The breaker may first wait for another request's trial of the store, so that wait needs the limit too.
      await untilAborted(requestEnd.signal, this.breaker.execute(run));
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (!(error instanceof BrokenCircuitError || this.hasWarned)) {
        context.observer.warn("The table files cannot be read just now", error);
        this.hasWarned = true;
      }
      throw unavailable();
    } finally {
      requestEnd.dispose();
      for (const key of sharedKeys) this.inFlight.delete(key);
    }
  }
}

const keyOf = ({ stored }: PagedFile, page: number): string => `${page} ${stored.version} ${stored.location}`;

function unavailable(): Problem {
  return new Problem("tablebase-unavailable", "The table files cannot be read now.", { retryAfter: BREAK_MS / 1000 });
}

async function readPages(file: PagedFile, range: PageRange, signal: AbortSignal): Promise<void> {
  try {
    file.addPages(range, await file.read(range, signal));
  } catch (cause) {
    if (cause instanceof Problem) throw cause;
    throw new Error(`${file.stored.location}: ${(cause as Error).message}`, { cause });
  }
}

function rangesOf(pages: number[]): PageRange[] {
  const ranges: { first: number; count: number }[] = [];
  for (const page of pages.sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && page <= last.first + last.count + MAX_GAP) last.count = page - last.first + 1;
    else ranges.push({ first: page, count: 1 });
  }
  return ranges;
}

/** Returns a signal that aborts when the request is cancelled or its time is up. */
function endOfRequest(context: RequestContext): { signal: AbortSignal; dispose(): void } {
  const controller = new AbortController();
  const end = () => controller.abort(context.endedBy() ?? new OutOfTime("the table files"));
  if (context.timeLeft() <= 0) end();
  // A timer may fire a millisecond early.
  const timer = setTimeout(end, Math.min(Math.max(context.timeLeft(), 0) + 1, MAX_TIMER_MS));
  context.signal?.addEventListener("abort", end);
  return {
    signal: controller.signal,
    dispose() {
      clearTimeout(timer);
      context.signal?.removeEventListener("abort", end);
    },
  };
}
