// The cache that the commands and `lucena serve` share. It touches no file before its first use.

import envPaths from "env-paths";
import { once } from "../lib/once.ts";
import { readSettings } from "../lib/settings.ts";
import type { SharedCache } from "../lib/tablebase/cache/cache.ts";

/** The folder is `CACHE_DIR` by default, or else `lucena` in the user's cache folder. */
export function localCache(folder?: string): SharedCache {
  const open = once(async () => {
    const { openLocalCache } = await import("../lib/tablebase/local-cache/local-cache.ts");
    const path = folder ?? readSettings().cacheDir ?? envPaths("lucena", { suffix: "" }).cache;
    return openLocalCache(path, (message) => console.error(`lucena: ${message}`));
  });
  return {
    get: async (id) => (await open()).get(id),
    set: async (id, item) => (await open()).set(id, item),
    swap: async (id, item, expected) => (await open()).swap(id, item, expected),
  };
}
