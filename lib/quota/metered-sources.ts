import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../analysis/tablebase.ts";
import type { Cache, CacheItem } from "../tablebase/cache/cache.ts";
import type { Store } from "../tablebase/files/store.ts";
import type { Calls } from "./prices.ts";

/** DynamoDB bills reads by the 4 KB and writes by the KB. Besides its data, an item has a key and a few numbers. */
const READ_UNIT_BYTES = 4096;
const WRITE_UNIT_BYTES = 1024;
const ITEM_OVERHEAD_BYTES = 200;
/** S3 bills a listing, of up to this many names, as it does 12.5 reads. */
const NAMES_IN_LISTING = 1000;
const READS_IN_LISTING = 12.5;

const unitsOf = (item: CacheItem | undefined, unitBytes: number): number =>
  Math.ceil(((item?.data?.length ?? 0) + ITEM_OVERHEAD_BYTES) / unitBytes);

/** The same cache, adding what it is asked to `calls`. */
export function countedCache(cache: Cache, calls: Calls): Cache {
  const swap = cache.swap?.bind(cache);
  return {
    async get(id, consistent) {
      const price = consistent ? 1 : 1 / 2;
      calls.reads += price;
      const item = await cache.get(id, consistent);
      calls.reads += price * (unitsOf(item, READ_UNIT_BYTES) - 1);
      return item;
    },
    set(id, item) {
      calls.writes += unitsOf(item, WRITE_UNIT_BYTES);
      return cache.set(id, item);
    },
    swap:
      swap &&
      ((id, item, expected) => {
        calls.writes += unitsOf(item, WRITE_UNIT_BYTES);
        return swap(id, item, expected);
      }),
  };
}

/** The same for a store in S3. */
export function countedStore(store: Store, calls: Calls): Store {
  return {
    isLocal: store.isLocal,
    async list(signal) {
      calls.s3Reads += READS_IN_LISTING;
      const files = await store.list(signal);
      calls.s3Reads += READS_IN_LISTING * Math.floor(files.length / NAMES_IN_LISTING);
      return files;
    },
    read(file, offset, length, signal) {
      calls.s3Reads++;
      return store.read(file, offset, length, signal);
    },
  };
}

/** Syzygy files whose answers are kept in the cache, which makes them dear even where their pages are in memory. */
export function dearTables(tablebase: Tablebase): Tablebase {
  return {
    ...tablebase,
    async probeMoves(position, moves, context) {
      if (fitsTables(position, MOST_SYZYGY_PIECES)) await context.meter?.admit();
      return tablebase.probeMoves(position, moves, context);
    },
  };
}
