// Keeps the recently used parts of table files in memory, in pages of 16 KB.
// A missing page of a local file is read at once. A missing page of a remote file is only recorded, and
// `table-cache.ts` has it fetched.

import { LRUCache } from "lru-cache";
import type { Store, StoredFile } from "./store.ts";

export const PAGE_BYTES = 16 * 1024;

/** A page also holds this much of the next one, so that a short read never has to join two pages. */
const OVERLAP_BYTES = 1024 + 16;
const HELD_BYTES = PAGE_BYTES + OVERLAP_BYTES;

export const BYTES_PER_SCRATCH_WORD = 16;
const SCRATCH_WORDS = HELD_BYTES / BYTES_PER_SCRATCH_WORD;

/** Offsets can pass 2³², but their low bits survive `&`, which is much quicker than `%`. */
export const withinPage = (offset: number): number => offset & (PAGE_BYTES - 1);

/** These files cannot be used. `damaged` ones are skipped until one is replaced, `unreadable` ones only for a while. */
export class TableFileError extends Error {
  constructor(
    readonly files: readonly StoredFile[],
    readonly kind: "damaged" | "unreadable",
    message: string,
  ) {
    super(message);
  }
}

export interface Page {
  readonly view: DataView;
  /** A reader may keep here what it has worked out about the bytes. It starts as zeros, and is evicted with them. */
  readonly scratch: Int32Array;
  readonly file: PagedFile;
  readonly number: number;
  /** How many pages the cache had loaded when this one was last used. */
  lastUsed: number;
}

/** Consecutive pages, which one read brings. */
export interface PageRange {
  readonly first: number;
  readonly count: number;
}

export class PageCache {
  /** The numbers of the remote pages that were asked for and are not in memory. */
  readonly missing = new Map<PagedFile, Set<number>>();
  private readonly files = new WeakMap<StoredFile, PagedFile>();
  private readonly pages: LRUCache<Page, Page>;
  private loaded = 0;

  constructor(
    readonly store: Store,
    memoryBytes: number,
  ) {
    this.pages = new LRUCache({
      maxSize: Math.floor(memoryBytes / (HELD_BYTES + 4 * SCRATCH_WORDS)),
      sizeCalculation: () => 1,
      dispose: ({ file, number }) => file.pages.delete(number),
    });
  }

  open(stored: StoredFile): PagedFile {
    const file = this.files.get(stored) ?? new PagedFile(stored, this);
    this.files.set(stored, file);
    return file;
  }

  /** When the cache is full, the new page takes over the memory of the least recently used one. */
  add(file: PagedFile, number: number, bytes: Uint8Array): void {
    const evicted = this.pages.size === this.pages.maxSize ? this.pages.pop() : undefined;
    const view = evicted?.view ?? new DataView(new ArrayBuffer(HELD_BYTES));
    const scratch = evicted?.scratch.fill(0) ?? new Int32Array(SCRATCH_WORDS);
    new Uint8Array(view.buffer).set(bytes);
    const page = { view, scratch, file, number, lastUsed: ++this.loaded };
    file.pages.set(number, page);
    this.pages.set(page, page);
  }

  /** Every probe comes through here. Only a load can evict, so marking a page once between loads is enough. */
  markUsed(page: Page): void {
    if (page.lastUsed === this.loaded) return;
    page.lastUsed = this.loaded;
    this.pages.get(page);
  }
}

export class PagedFile {
  readonly pages = new Map<number, Page>();

  constructor(
    readonly stored: StoredFile,
    private readonly cache: PageCache,
  ) {}

  /** Returns the page that has this offset. It is valid only until another page is asked for. */
  pageAt(offset: number): Page | undefined {
    const number = Math.floor(offset / PAGE_BYTES);
    const page = this.pages.get(number) ?? this.load(number);
    if (page) this.cache.markUsed(page);
    return page;
  }

  /** Returns a copy of these bytes, or nothing while one of their pages is missing. */
  bytes(offset: number, length: number): Uint8Array | undefined {
    const copy = new Uint8Array(length);
    let isWhole = true;
    for (let done = 0; done < length; ) {
      const start = withinPage(offset + done);
      const count = Math.min(PAGE_BYTES - start, length - done);
      const page = this.pageAt(offset + done);
      if (page) copy.set(new Uint8Array(page.view.buffer, start, count), done);
      else isWhole = false;
      done += count;
    }
    return isWhole ? copy : undefined;
  }

  /** Asks a remote store to bring these bytes along with the next missing pages. */
  prefetch(offset: number, length: number): void {
    if (!this.cache.store.isLocal) this.bytes(offset, length);
  }

  read({ first, count }: PageRange, signal?: AbortSignal): Uint8Array | Promise<Uint8Array> {
    return this.cache.store.read(this.stored, first * PAGE_BYTES, this.lengthOf({ first, count }), signal);
  }

  addPages(range: PageRange, bytes: Uint8Array): void {
    if (bytes.length < this.lengthOf(range))
      throw new TableFileError([this.stored], "unreadable", "it has become shorter");
    for (let at = 0; at < range.count; at++) {
      if (this.pages.has(range.first + at)) continue;
      this.cache.add(this, range.first + at, bytes.subarray(at * PAGE_BYTES, at * PAGE_BYTES + HELD_BYTES));
    }
  }

  private lengthOf({ first, count }: PageRange): number {
    return Math.min(count * PAGE_BYTES + OVERLAP_BYTES, this.stored.size - first * PAGE_BYTES);
  }

  private load(number: number): Page | undefined {
    const { store, missing } = this.cache;
    if (!store.isLocal) {
      missing.set(this, (missing.get(this) ?? new Set<number>()).add(number));
      return undefined;
    }
    const range = { first: number, count: 1 };
    try {
      this.addPages(range, this.read(range) as Uint8Array);
    } catch (error) {
      throw new TableFileError([this.stored], "unreadable", (error as Error).message);
    }
    return this.pages.get(number);
  }
}
