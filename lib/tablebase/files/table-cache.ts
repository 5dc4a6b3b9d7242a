// Opens the table files of a store and runs probes on them, within a limit on memory.
//
// A probe is an ordinary synchronous function, so that the same decoder is fast on a disk and also works on S3.
// On a disk, a page that is not in memory is read on the spot, and the probe runs once. On S3 the probe cannot wait.
// It gets nothing for such a page, the page cache records which page it was, and the probe goes on with its other
// moves. Its result is then thrown away, all the recorded pages are fetched together, and the probe is run again.
// Each run gets one step further, from a file's header to its index to its data. The first run that misses no page
// gives the answer. A probe must therefore not remember anything that it concluded while a page was missing.

import { LRUCache } from "lru-cache";
import type { RequestContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import { once } from "../../once.ts";
import { FileList } from "./file-list.ts";
import { PageCache, type PagedFile, TableFileError } from "./page-cache.ts";
import type { Store, StoredFile } from "./store.ts";

const MIN_MEMORY_BYTES = 4 * 2 ** 20;

/** A table file whose header has been read. */
export interface OpenTable {
  readonly file: PagedFile;
  readonly memoryBytes: number;
}

export class TableCache<Table extends OpenTable> {
  private readonly files: FileList;
  private readonly pages: PageCache;
  private readonly tables: LRUCache<string, Table>;
  private readonly warned = new Set<string>();
  /** Whether the last run of a probe asked for a file that is not listed. */
  private lacksFile = false;

  private readonly loader = once(async () => {
    const { RemoteLoader } = await import("./remote-loader.ts");
    // A read also fails when its file has been replaced or removed, so a failure calls for a new listing.
    return new RemoteLoader(this.store, { listed: (files) => this.update(files), failed: () => this.files.expire() });
  });

  /** `open` reads a header, or returns nothing while a page is missing. A damaged file gives a `TableFileError`. */
  constructor(
    private readonly store: Store,
    private readonly open: (file: PagedFile) => Table | undefined,
    memoryBytes: number,
  ) {
    if (!(memoryBytes >= MIN_MEMORY_BYTES)) throw new RangeError("Table files need at least 4 MB of memory.");
    const forHeaders = Math.floor(memoryBytes / 4);
    this.files = new FileList(store.isLocal);
    this.pages = new PageCache(store, memoryBytes - forHeaders);
    this.tables = new LRUCache({ maxSize: forHeaders, sizeCalculation: (table) => table.memoryBytes });
  }

  /** Probes get their tables here. It returns nothing if there is no such file, or while a page is missing. */
  table(name: string): Table | undefined {
    const cached = this.tables.get(name);
    if (cached) return cached;
    const stored = this.files.find(name);
    this.lacksFile ||= !stored;
    const table = stored && this.open(this.pages.open(stored));
    if (table) this.tables.set(name, table);
    return table;
  }

  /** Runs a probe, provided that the `needed` files exist. If a remote store fails, it rejects with a `Problem`. */
  probe<Found>(
    context: RequestContext,
    needed: readonly string[],
    probe: () => Found,
  ): Found | undefined | Promise<Found | undefined> {
    if (!this.store.isLocal) return this.runUntilLoaded(context, () => this.run(context.observer, needed, probe));
    if (this.files.isStale("hit")) this.listLocalFiles(context.observer);
    return this.run(context.observer, needed, probe);
  }

  private warnOnce(observer: Observer, message: string, cause: unknown, key = message): void {
    if (!this.warned.has(key)) observer.warn(message, cause);
    this.warned.add(key);
  }

  /** When a file turns out to be unusable, the probe runs again without it, as there may be another copy. */
  private run<Found>(observer: Observer, needed: readonly string[], probe: () => Found): Found | undefined {
    this.lacksFile = false;
    try {
      // All the needed files are tried, so that their headers are fetched in the same round.
      let areOpen = true;
      for (const name of needed) if (!this.table(name)) areOpen = false;
      return areOpen ? probe() : undefined;
    } catch (error) {
      if (!(error instanceof TableFileError)) throw error;
      const message = `Passing over ${error.files.map(({ location }) => location).join(" and ")}`;
      this.warnOnce(observer, message, error, message + error.files.map(({ version }) => version).join());
      this.files.skip(error);
      for (const { name } of error.files) this.tables.delete(name);
      return error.files.length > 0 ? this.run(observer, needed, probe) : undefined;
    }
  }

  private async runUntilLoaded<Found>(
    context: RequestContext,
    run: () => Found | undefined,
  ): Promise<Found | undefined> {
    const loader = await this.loader();
    const usage = { reads: 0, bytes: 0 };
    for (;;) {
      if (this.files.isStale("hit")) await loader.list(usage, context);
      const found = run();
      const missing = new Map(this.pages.missing);
      this.pages.missing.clear();
      if (this.lacksFile && this.files.isStale("miss")) {
        // The file may have been added since the listing. If listing fails, a partial answer still stands.
        try {
          await loader.list(usage, context);
        } catch (error) {
          if (found && missing.size === 0) return found;
          throw error;
        }
      } else if (missing.size > 0) await loader.fetch(missing, usage, context);
      else return found;
    }
  }

  private listLocalFiles(observer: Observer): void {
    try {
      this.update(this.store.list() as StoredFile[]);
    } catch (error) {
      this.warnOnce(observer, "The table files cannot be listed", error);
      this.update([]);
    }
  }

  private update(listing: readonly StoredFile[]): void {
    this.files.update(listing);
    for (const [name, { file }] of [...this.tables]) {
      if (this.files.find(name) !== file.stored) this.tables.delete(name);
    }
  }
}
