import type { TableFileError } from "./page-cache.ts";
import type { StoredFile } from "./store.ts";

/** How old a listing may be: one that has the wanted files, and one that lacks some. Listing S3 costs a wait. */
const LOCAL_AGES_MS = { hit: 3000, miss: 3000 };
const REMOTE_AGES_MS = { hit: 600_000, miss: 30_000 };

/** A store's files by name, as last listed, less those that were found to be of no use. */
export class Catalogue {
  private byName = new Map<string, StoredFile[]>();
  private readonly faults = new Map<StoredFile, TableFileError>();
  private readonly ages: typeof LOCAL_AGES_MS;
  private listedAt = -Infinity;

  constructor(isLocal: boolean) {
    this.ages = isLocal ? LOCAL_AGES_MS : REMOTE_AGES_MS;
  }

  /** Of several with this name, the first that is sound. */
  find(name: string): StoredFile | undefined {
    return this.byName.get(name)?.find((file) => !this.faults.has(file));
  }

  isStale(after: "hit" | "miss"): boolean {
    // The clock may have been set back.
    return Math.abs(Date.now() - this.listedAt) >= this.ages[after];
  }

  expire(): void {
    this.listedAt = -Infinity;
  }

  /** A file that has not changed stays the same object, and so keeps its pages. */
  update(listing: readonly StoredFile[]): void {
    const byName = new Map<string, StoredFile[]>();
    for (const listed of listing) {
      const isSame = ({ location, version, size }: StoredFile): boolean =>
        location === listed.location && version === listed.version && size === listed.size;
      const file = this.byName.get(listed.name)?.find(isSame) ?? listed;
      byName.set(file.name, [...(byName.get(file.name) ?? []), file]);
    }
    for (const [file, { files, kind }] of this.faults) {
      const areUnchanged = files.every((suspect) => byName.get(suspect.name)?.includes(suspect));
      if (kind === "unreadable" || !areUnchanged) this.faults.delete(file);
    }
    this.byName = byName;
    this.listedAt = Date.now();
  }

  passOver(fault: TableFileError): void {
    for (const file of fault.files) this.faults.set(file, fault);
  }
}
