import envPaths from "env-paths";
import { once } from "../lib/once.ts";
import { readSettings } from "../lib/settings.ts";
import type { CacheItem, SharedCache } from "../lib/tablebase/cache/cache.ts";
import { CacheFolder } from "./cache/folder.ts";
import { ItemStore, type Revision } from "./cache/item-store.ts";
import { migrate } from "./cache/migration.ts";

/**
 * The cache that all local processes share, by default in `CACHE_DIR`. It touches no file before its first use.
 * Trouble with the folder is a warning on standard error, never a failure.
 */
export function localCache(folder?: string): SharedCache {
  const opened = once(() => open(folder ?? readSettings().cacheDir ?? envPaths("lucena", { suffix: "" }).cache));
  return {
    get: async (id) => (await opened()).get(id),
    set: async (id, item) => (await opened()).set(id, item),
    swap: async (id, item, expected) => (await opened()).swap(id, item, expected),
  };
}

async function open(path: string): Promise<SharedCache> {
  const folder = new CacheFolder(path);
  const store = new ItemStore(folder);
  /** Swaps that the disk refused, so that this process still keeps a pace. Each holds until the disk has news. */
  const unsaved = new Map<string, { item: CacheItem; over: string | undefined }>();

  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return folder.warnUnusable(error);
    }
  }

  function latest(id: string, stored: Revision | undefined): CacheItem | undefined {
    const own = unsaved.get(id);
    return own && own.over === stored?.name ? own.item : stored?.item;
  }

  const read = (id: string) => attempt(() => store.read(id));

  attempt(() => folder.clearLeftovers());
  await migrate(folder, store).catch((error: unknown) => folder.warnUnusable(error));
  return {
    get: (id) => latest(id, read(id)),
    set: (id, item) => attempt(() => store.update(id, () => item)),
    async swap(id, item, expected) {
      const holds = (stored: Revision | undefined) => latest(id, stored)?.token === expected;
      const swapped = attempt(() => store.update(id, (stored) => (holds(stored) ? item : undefined)));
      if (swapped !== undefined) return swapped;
      const stored = read(id);
      if (!holds(stored)) return false;
      unsaved.set(id, { item, over: stored?.name });
      return true;
    },
  };
}
