// Wraps content in a cache item with a version and a checksum, and unwraps it again.

import { crc32 } from "node:zlib";
import type { CacheItem } from "./cache.ts";

const ITEM_VERSION = 1;

export function encodeItem(id: string, content: unknown, expiresAt?: number): CacheItem {
  const data = JSON.stringify(content);
  return { version: ITEM_VERSION, data, checksum: checksumOf(id, data), ...(expiresAt !== undefined && { expiresAt }) };
}

/** Readers must check this themselves, because DynamoDB deletes an expired item only days later. */
export function hasExpired({ expiresAt }: { expiresAt?: number | undefined }, nowMs: number): boolean {
  return expiresAt !== undefined && !(expiresAt * 1000 > nowMs);
}

/** Returns the content, or nothing if the item is missing, damaged, expired or of another format. */
export function decodeItem<Content>(id: string, item: CacheItem | undefined, nowMs: number): Content | undefined {
  if (item?.version !== ITEM_VERSION || item.checksum !== checksumOf(id, item.data) || hasExpired(item, nowMs))
    return undefined;
  return JSON.parse(item.data) as Content;
}

function checksumOf(id: string, data: string): number {
  return crc32(`${id}\n${data}`);
}
