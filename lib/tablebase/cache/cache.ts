// The interface to a cache. DynamoDB, a local folder and a plain `Map` all implement it.

import type { Observer } from "../../analysis/observer.ts";

export interface CacheItem {
  /** The format of `data`. */
  version: number;
  /** The content, as JSON. */
  data: string;
  checksum: number;
  /** Seconds since the epoch. An item without it never expires. */
  expiresAt?: number;
  /** This changes with every `swap`. */
  token?: string;
}

/** Storage that outlives an instance, or that several share. A `Map` will do. A method may fail: Lucena logs that. */
export interface Cache {
  /** With `consistent`, it must see every write that has finished. */
  get(id: string, consistent?: boolean): CacheItem | undefined | Promise<CacheItem | undefined>;
  set(id: string, item: CacheItem): unknown;
  /**
   * Writes only if the stored item's token is still `expected`, and says whether it did.
   * Instances whose cache has this take turns at the tablebase server as one client.
   */
  swap?(id: string, item: CacheItem, expected: string | undefined): Promise<boolean>;
}

export type SharedCache = Required<Cache>;

export function reportCacheFailure(observer: Observer, error: unknown): undefined {
  observer.warn("The cache is down or slow", error);
  observer.record("cacheFailures", 1);
  return undefined;
}
