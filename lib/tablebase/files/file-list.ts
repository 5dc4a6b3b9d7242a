// Remembers the last listing of a store, and which of its files have turned out to be unusable.

import type { TableFileError } from "./page-cache.ts";
import type { StoredFile } from "./store.ts";

/** A listing may be this old when it has the wanted file (a hit), and when it lacks it (a miss). */
const LOCAL_MAX_AGE_MS = { hit: 3000, miss: 3000 };
const REMOTE_MAX_AGE_MS = { hit: 600_000, miss: 30_000 };

let generation = 0;

/** Makes every reader in this thread list its store again, so that files which have just arrived are found at once. */
export function expireFileLists(): void {
  generation++;
}

export class FileList {
  private byName = new Map<string, StoredFile[]>();
  private readonly errors = new Map<StoredFile, TableFileError>();
  private readonly maxAgeMs: typeof LOCAL_MAX_AGE_MS;
  private listedAt = -Infinity;
  private listedGeneration = generation;

  constructor(isLocal: boolean) {
    this.maxAgeMs = isLocal ? LOCAL_MAX_AGE_MS : REMOTE_MAX_AGE_MS;
  }

  /** Returns the first usable file of this name. */
  find(name: string): StoredFile | undefined {
    return this.byName.get(name)?.find((file) => !this.errors.has(file));
  }

  isStale(after: "hit" | "miss"): boolean {
    if (this.listedGeneration !== generation) return true;
    // The difference is negative if the clock has been set back.
    return Math.abs(Date.now() - this.listedAt) >= this.maxAgeMs[after];
  }

  expire(): void {
    this.listedAt = -Infinity;
  }

  /** A file that has not changed stays the same object, and so keeps its cached pages. */
  update(listing: readonly StoredFile[]): void {
    const byName = new Map<string, StoredFile[]>();
    for (const listed of listing) {
      const isSame = ({ location, version, size }: StoredFile): boolean =>
        location === listed.location && version === listed.version && size === listed.size;
      const file = this.byName.get(listed.name)?.find(isSame) ?? listed;
      byName.set(file.name, [...(byName.get(file.name) ?? []), file]);
    }
    for (const [file, { files, kind }] of this.errors) {
      const areUnchanged = files.every((suspect) => byName.get(suspect.name)?.includes(suspect));
      if (kind === "unreadable" || !areUnchanged) this.errors.delete(file);
    }
    this.byName = byName;
    this.listedAt = Date.now();
    this.listedGeneration = generation;
  }

  skip(error: TableFileError): void {
    for (const file of error.files) this.errors.set(file, error);
  }
}
