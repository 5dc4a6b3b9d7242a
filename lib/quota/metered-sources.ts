// Wraps the sources so that they ask the request's meter before work that costs money, and report their calls to it.
// The sources themselves know nothing of spending: a refusal reaches them as a `Problem`.

import type { Chess } from "chessops/chess";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../analysis/tablebase.ts";
import type { Wrappers } from "../sources.ts";
import type { Cache, CacheItem } from "../tablebase/cache/cache.ts";
import type { Store } from "../tablebase/files/store.ts";
import { currentMeter } from "./meter.ts";
import type { Calls } from "./prices.ts";

/** DynamoDB bills reads by the 4 KB and writes by the KB. Besides its data, an item has a key and a few numbers. */
const READ_UNIT_BYTES = 4096;
const WRITE_UNIT_BYTES = 1024;
const ITEM_OVERHEAD_BYTES = 200;
/** S3 bills a listing of up to 1,000 names like 12.5 reads. */
const NAMES_IN_LISTING = 1000;
const READS_IN_LISTING = 12.5;

/** Pass this to `createSources`, to meter its calls to other services. */
export const METERED: Wrappers = { cache: meteredCache, remoteStore: meteredStore, server: meteredServer };

function count(kind: keyof Calls, units: number): void {
  const meter = currentMeter();
  if (meter) meter.calls[kind] += units;
}

function unitsOf(item: CacheItem | undefined, unitBytes: number): number {
  return Math.ceil(((item?.data?.length ?? 0) + ITEM_OVERHEAD_BYTES) / unitBytes);
}

function meteredCache(cache: Cache): Cache {
  const swap = cache.swap?.bind(cache);
  return {
    async get(id, consistent) {
      await currentMeter()?.admitCacheRead();
      const price = consistent ? 1 : 1 / 2;
      count("reads", price);
      const item = await cache.get(id, consistent);
      count("reads", price * (unitsOf(item, READ_UNIT_BYTES) - 1));
      return item;
    },
    async set(id, item) {
      // A refused request still has its answer, and only goes without storing it.
      if ((await currentMeter()?.isAdmitted()) === false) return;
      count("writes", unitsOf(item, WRITE_UNIT_BYTES));
      await cache.set(id, item);
    },
    swap:
      swap &&
      ((id, item, expected) => {
        count("writes", unitsOf(item, WRITE_UNIT_BYTES));
        return swap(id, item, expected);
      }),
  };
}

function meteredStore(store: Store): Store {
  return {
    ...store,
    async list(...rest) {
      await currentMeter()?.admit();
      count("s3Reads", READS_IN_LISTING);
      const files = await store.list(...rest);
      count("s3Reads", READS_IN_LISTING * Math.floor(files.length / NAMES_IN_LISTING));
      return files;
    },
    async read(...range) {
      await currentMeter()?.admit();
      count("s3Reads", 1);
      return store.read(...range);
    },
  };
}

function meteredServer(server: Tablebase, isAsked: (position: Chess) => boolean): Tablebase {
  return {
    source: server.source,
    isLocal: false,
    async probeMoves(position, moves, context) {
      if (isAsked(position)) await currentMeter()?.admit();
      return server.probeMoves(position, moves, context);
    },
    async mainline(position, context) {
      if (fitsTables(position, MOST_SYZYGY_PIECES)) await currentMeter()?.admit();
      return server.mainline?.(position, context);
    },
  };
}
