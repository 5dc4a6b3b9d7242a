import { LRUCache } from "lru-cache";
import { OutOfTime, type RequestContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import { Problem } from "../../problem.ts";
import { Breaker, REST_MS } from "./breaker.ts";
import { Catalogue } from "./catalogue.ts";
import { Fetcher } from "./fetcher.ts";
import { PageCache, type PagedFile, TableFileError } from "./page-cache.ts";
import type { Store, StoredFile } from "./store.ts";

/** How long one call waits for a slow store. */
const PATIENCE_MS = 3000;

const LEAST_MEMORY_BYTES = 4 * 2 ** 20;

/** A file with its header read. */
export interface OpenTable {
  readonly file: PagedFile;
  readonly memoryBytes: number;
}

/**
 * The table files of a store, within a memory cap, for probes that never wait. Over a slow store a probe goes on past
 * each missing page as best it can. Those pages are then fetched together, and it runs again.
 */
export class TableCache<Table extends OpenTable> {
  private readonly catalogue: Catalogue;
  private readonly cache: PageCache;
  private readonly fetcher = new Fetcher();
  /** A read also fails where its file was replaced or removed. */
  private readonly breaker = new Breaker(() => this.catalogue.expire());
  private readonly opened: LRUCache<string, Table>;
  private readonly warned = new Set<string>();
  private listing: Promise<void> | undefined;
  private lacksFile = false;

  /** `open` gives nothing while a page is missing. It and the probes throw a `FileFault` where a file is damaged. */
  constructor(
    private readonly store: Store,
    private readonly open: (file: PagedFile) => Table | undefined,
    memoryBytes: number,
  ) {
    if (!(memoryBytes >= LEAST_MEMORY_BYTES)) throw new RangeError("Table files need at least 4 MB of memory.");
    const forHeaders = Math.floor(memoryBytes / 4);
    this.catalogue = new Catalogue(store.isLocal);
    this.cache = new PageCache(store, memoryBytes - forHeaders);
    this.opened = new LRUCache({ maxSize: forHeaders, sizeCalculation: (table) => table.memoryBytes });
  }

  /** For probes. Nothing where there is no such file, or while a page is missing. */
  table(name: string): Table | undefined {
    const opened = this.opened.get(name);
    if (opened) return opened;
    const stored = this.catalogue.find(name);
    this.lacksFile ||= !stored;
    const table = stored && this.open(this.cache.open(stored));
    if (table) this.opened.set(name, table);
    return table;
  }

  /** Runs a probe that is of no use without the `needed` files. A slow store that fails is a `Problem`. */
  probe<Found>(
    context: RequestContext,
    needed: readonly string[],
    probe: () => Found,
  ): Found | undefined | Promise<Found | undefined> {
    if (!this.store.isLocal) return this.consultSlowly(context, () => this.attempt(context.observer, needed, probe));
    if (this.catalogue.isStale("hit")) this.listNow(context.observer);
    return this.attempt(context.observer, needed, probe);
  }

  warnOnce(observer: Observer, message: string, cause: unknown, key = message): void {
    if (!this.warned.has(key)) observer.warn(message, cause);
    this.warned.add(key);
  }

  private attempt<Found>(observer: Observer, needed: readonly string[], probe: () => Found): Found | undefined {
    this.lacksFile = false;
    try {
      let areOpen = true;
      for (const name of needed) if (!this.table(name)) areOpen = false;
      return areOpen ? probe() : undefined;
    } catch (error) {
      if (!(error instanceof TableFileError)) throw error;
      const locations = error.files.map(({ location }) => location).join(" and ");
      const message = `Passing over ${locations}`;
      this.warnOnce(observer, message, error, message + error.files.map(({ version }) => version).join());
      this.catalogue.passOver(error);
      for (const { name } of error.files) this.opened.delete(name);
      return error.files.length > 0 ? this.attempt(observer, needed, probe) : undefined;
    }
  }

  private listNow(observer: Observer): void {
    try {
      this.update(this.store.list() as StoredFile[]);
    } catch (error) {
      this.warnOnce(observer, "The table files cannot be listed", error);
      this.update([]);
    }
  }

  private update(listing: readonly StoredFile[]): void {
    this.catalogue.update(listing);
    for (const [name, { file }] of [...this.opened]) {
      if (this.catalogue.find(name) !== file.stored) this.opened.delete(name);
    }
  }

  private async consultSlowly<Found>(
    context: RequestContext,
    attempt: () => Found | undefined,
  ): Promise<Found | undefined> {
    const { catalogue, cache, breaker } = this;
    const spent = { reads: 0, bytes: 0 };
    let patience: AbortSignal | undefined;
    for (;;) {
      let needsListing = catalogue.isStale("hit");
      const found = needsListing ? undefined : attempt();
      const missing = [...cache.missing];
      cache.missing.clear();
      needsListing ||= this.lacksFile && catalogue.isStale("miss");
      if (missing.length === 0 && !needsListing) return found;
      if (!breaker.allows(context)) {
        if (missing.length === 0 && found) return found;
        throw outOfReach(context);
      }
      patience ??= AbortSignal.timeout(PATIENCE_MS);
      const work = needsListing ? this.list(patience) : this.fetcher.fetch(missing, spent, patience);
      if (!(await breaker.succeeds(work, context))) throw outOfReach(context);
    }
  }

  private list(signal: AbortSignal): Promise<void> {
    const list = async (): Promise<void> => this.update(await this.store.list(signal));
    this.listing ??= list().finally(() => {
      this.listing = undefined;
    });
    return this.listing;
  }
}

function outOfReach(context: RequestContext): Problem {
  if (context.timeLeft() <= 0) return new OutOfTime("the table files");
  return new Problem("tablebase-unavailable", "The table files cannot be read now.", { retryAfter: REST_MS / 1000 });
}
