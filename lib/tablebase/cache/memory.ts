// A cache for one process. It never evicts, so it is used only for the pace, and in tests.

import type { CacheItem, SharedCache } from "./cache.ts";

export function memoryCache(): SharedCache {
  const items = new Map<string, CacheItem>();
  return {
    get: (id) => items.get(id),
    set: (id, item) => items.set(id, item),
    async swap(id, item, expected) {
      if (items.get(id)?.token !== expected) return false;
      items.set(id, item);
      return true;
    },
  };
}
