import type { Store, StoredFile } from "./store.ts";

export const PAGE_BYTES = 16 * 1024;

/** A page also holds this much of the next, so that no short read has to join two. */
const OVERLAP_BYTES = 1024 + 16;

const HELD_BYTES = PAGE_BYTES + OVERLAP_BYTES;

export const BYTES_PER_SCRATCH_WORD = 16;
const NOTES = HELD_BYTES / BYTES_PER_SCRATCH_WORD;

/** Offsets pass 2³², but their low bits survive `&`, which is much quicker than `%`. */
export const withinPage = (offset: number): number => offset & (PAGE_BYTES - 1);

/** Files that are of no use: `damaged` ones until one of them is replaced, and `unreadable` ones for now. */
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
  /** Zeros at first: room for what a reader has worked out about the bytes, which goes when they do. */
  readonly scratch: Int32Array;
  readonly file: PagedFile;
  readonly number: number;
  wasUsed: boolean;
}

/** The pages of a store's files that fit in some memory. A local one is read when asked for; others are only noted. */
export class PageCache {
  /** The numbers of the pages that were asked for in vain. */
  readonly missing = new Map<PagedFile, Set<number>>();
  private readonly files = new WeakMap<StoredFile, PagedFile>();
  private readonly ring: Page[] = [];
  private readonly capacity: number;
  private hand = 0;

  constructor(
    readonly store: Store,
    memoryBytes: number,
  ) {
    this.capacity = Math.floor(memoryBytes / (HELD_BYTES + 4 * NOTES));
  }

  open(stored: StoredFile): PagedFile {
    const file = this.files.get(stored) ?? new PagedFile(stored, this);
    this.files.set(stored, file);
    return file;
  }

  /** Once memory is full, this takes that of the next page which was not used since the hand last came by. */
  add(file: PagedFile, number: number, bytes: Uint8Array): void {
    for (; this.ring[this.hand]?.wasUsed; this.hand = (this.hand + 1) % this.capacity) {
      (this.ring[this.hand] as Page).wasUsed = false;
    }
    const old = this.ring[this.hand];
    old?.file.pages.delete(old.number);
    const view = old?.view ?? new DataView(new ArrayBuffer(HELD_BYTES));
    new Uint8Array(view.buffer).set(bytes);
    const page = { view, scratch: old?.scratch.fill(0) ?? new Int32Array(NOTES), file, number, wasUsed: true };
    file.pages.set(number, page);
    this.ring[this.hand] = page;
    this.hand = (this.hand + 1) % this.capacity;
  }
}

/** Consecutive pages, which one read brings. */
export interface Run {
  readonly first: number;
  readonly count: number;
}

export class PagedFile {
  readonly pages = new Map<number, Page>();

  constructor(
    readonly stored: StoredFile,
    private readonly cache: PageCache,
  ) {}

  /** The page that has this offset. It holds good until another is asked for. */
  pageAt(offset: number): Page | undefined {
    const number = Math.floor(offset / PAGE_BYTES);
    const page = this.pages.get(number) ?? this.miss(number);
    if (page) page.wasUsed = true;
    return page;
  }

  /** A copy, or nothing while a page is missing. */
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

  /** Has a slow store bring these bytes along with the next that are missing. */
  prefetch(offset: number, length: number): void {
    if (!this.cache.store.isLocal) this.bytes(offset, length);
  }

  read({ first, count }: Run, signal?: AbortSignal): Uint8Array | Promise<Uint8Array> {
    return this.cache.store.read(this.stored, first * PAGE_BYTES, this.lengthOf({ first, count }), signal);
  }

  keep(run: Run, bytes: Uint8Array): void {
    if (bytes.length < this.lengthOf(run))
      throw new TableFileError([this.stored], "unreadable", "it has become shorter");
    for (let at = 0; at < run.count; at++) {
      if (this.pages.has(run.first + at)) continue;
      this.cache.add(this, run.first + at, bytes.subarray(at * PAGE_BYTES, at * PAGE_BYTES + HELD_BYTES));
    }
  }

  private lengthOf({ first, count }: Run): number {
    return Math.min(count * PAGE_BYTES + OVERLAP_BYTES, this.stored.size - first * PAGE_BYTES);
  }

  private miss(number: number): Page | undefined {
    const { store, missing } = this.cache;
    if (!store.isLocal) {
      missing.set(this, (missing.get(this) ?? new Set<number>()).add(number));
      return undefined;
    }
    const run = { first: number, count: 1 };
    try {
      this.keep(run, this.read(run) as Uint8Array);
    } catch (error) {
      throw new TableFileError([this.stored], "unreadable", (error as Error).message);
    }
    return this.pages.get(number);
  }
}
