import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { createContext } from "../../lib/analysis/context.ts";
import { timeoutSignal } from "../../lib/clock.ts";
import { Problem } from "../../lib/problem.ts";
import { PAGE_BYTES, PageCache } from "../../lib/tablebase/files/page-cache.ts";
import { TableCache } from "../../lib/tablebase/files/table-cache.ts";

afterEach(() => vi.useRealTimers());

/** A remote store with one file. Each of its next reads first does what is queued in `troubles`. */
function setUp() {
  const [troubles, warn] = [[], vi.fn()];
  const store = {
    isLocal: false,
    list: async () => [{ name: "a", location: "a", size: 2 ** 30, version: "1" }],
    async read(_file, _offset, length) {
      await troubles.shift()?.();
      return new Uint8Array(length);
    },
  };
  const cache = new TableCache(store, (file) => ({ file, memoryBytes: 1 }), 4 * 2 ** 20);
  const readPage = (page, options) =>
    cache.probe(
      createContext({ observer: { warn }, timeLimitMs: 60_000, ...options }),
      ["a"],
      () => cache.table("a").file.pageAt(page * PAGE_BYTES)?.number,
    );
  return { store, troubles, warn, readPage };
}

test("a read that outlives its request is not waited for, and its failure does not count", async () => {
  const { troubles, warn, readPage } = setUp();
  const request = new AbortController();
  let failRead = () => {};
  troubles.push(() => {
    request.abort();
    return new Promise((_, reject) => {
      failRead = reject;
    });
  });
  await expect(readPage(1, { signal: request.signal })).rejects.toThrow("time ran out");
  expect(await readPage(1)).toBe(1);
  failRead(new Error("socket hang up"));
  await sleep(1);
  expect([await readPage(9), warn.mock.calls]).toEqual([9, []]);
});

test("a refusal of one request reaches it unchanged, and does not open the breaker", async () => {
  const { troubles, warn, readPage } = setUp();
  const refusal = new Problem("over-budget", "No.");
  troubles.push(() => Promise.reject(refusal));
  await expect(readPage(1)).rejects.toBe(refusal);
  expect([await readPage(1), warn.mock.calls]).toEqual([1, []]);
});

test("a timeout does not count the time in which the process stood still", async () => {
  const signal = timeoutSignal(200);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  await sleep(1);
  expect(signal.aborted).toBe(false);
  await vi.waitFor(() => expect(signal.reason).toMatchObject({ name: "TimeoutError" }), 10_000);
});

test("a page that takes over another's memory starts with empty scratch space", () => {
  const store = { isLocal: true, read: (_file, _offset, length) => new Uint8Array(length) };
  const file = new PageCache(store, 100_000).open({ name: "a", size: 2 ** 30 });
  const found = Array.from({ length: 20 }, (_, page) => file.pageAt(page * PAGE_BYTES).scratch[0]++);
  expect([new Set(found), file.pages.size]).toEqual([new Set([0]), 4]);
});

test("after a failed read the store is listed again, as the file may have been replaced", async () => {
  const { store, troubles, readPage } = setUp();
  const list = vi.spyOn(store, "list");
  troubles.push(() => Promise.reject(new Error("412")));
  await expect(readPage(1)).rejects.toMatchObject({ retryAfter: 5 });
  vi.setSystemTime(Date.now() + 5000);
  expect([await readPage(1), list.mock.calls.length]).toEqual([1, 2]);
});
