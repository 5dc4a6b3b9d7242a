// A cache in a folder of plain files, which any number of processes can use at once. docs/local-cache.md has the format.

import type { CacheItem, SharedCache } from "../cache/cache.ts";
import { CacheFolder } from "./folder.ts";
import { ItemFiles, type Revision } from "./items.ts";
import { migrate } from "./migration.ts";

/** Trouble with the folder leads to a warning, and never to a failure. */
export async function openLocalCache(path: string, warn: (message: string) => void): Promise<SharedCache> {
  const folder = new CacheFolder(path, warn);
  const items = new ItemFiles(folder);
  /** Swaps that the disk refused stay here, so that this process still keeps a pace, until the stored item changes. */
  const unsaved = new Map<string, { item: CacheItem; replaces: string | undefined }>();

  function orWarn<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return folder.warnUnusable(error);
    }
  }

  function latest(id: string, stored: Revision | undefined): CacheItem | undefined {
    const own = unsaved.get(id);
    return own && own.replaces === stored?.name ? own.item : stored?.item;
  }

  const read = (id: string) => orWarn(() => items.read(id));

  orWarn(() => folder.clearLeftovers());
  await migrate(folder, items).catch((error: unknown) => folder.warnUnusable(error));
  return {
    get: (id) => latest(id, read(id)),
    set: (id, item) => orWarn(() => items.update(id, () => item)),
    async swap(id, item, expected) {
      const isExpected = (stored: Revision | undefined) => latest(id, stored)?.token === expected;
      const swapped = orWarn(() => items.update(id, (stored) => (isExpected(stored) ? item : undefined)));
      if (swapped !== undefined) return swapped;
      const stored = read(id);
      if (!isExpected(stored)) return false;
      unsaved.set(id, { item, replaces: stored?.name });
      return true;
    },
  };
}
