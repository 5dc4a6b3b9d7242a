// A cache for one process. It never evicts, so only the pacer and the tests use it.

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
