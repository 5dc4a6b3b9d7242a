import { afterEach, expect, test, vi } from "vitest";
import { createContext } from "../../lib/analysis/context.ts";
import { PAGE_BYTES } from "../../lib/tablebase/files/page-cache.ts";
import { TableCache } from "../../lib/tablebase/files/table-cache.ts";
import { writeWin } from "./endings.ts";
import { positionOf, reading, scratchFolder, slowStore } from "./support.ts";

const folder = scratchFolder();
const FEN = "8/8/8/8/8/1k6/8/4KNNN b";
const LOST = positionOf(FEN);
writeWin(folder, "KNNNvK", "KkNNN", FEN, [21, 5, 33, 9, 17, 3, 41, 11]);

afterEach(() => vi.useRealTimers());

const hang = (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

test("a page is fetched once, however many ask", async () => {
  const [alone, shared] = [slowStore(folder), slowStore(folder)];
  const probed = await reading(alone).probeMoves(LOST);
  expect(probed).toEqual(reading(folder).probeMoves(LOST));

  const reader = reading(shared);
  expect(await Promise.all([1, 2, 3].map(() => reader.probeMoves(LOST)))).toEqual([probed, probed, probed]);
  await reader.probeMoves(LOST);
  expect([shared.lists, shared.reads]).toEqual([1, alone.reads]);
});

test("positions that no file covers do not each list the store", async () => {
  const store = slowStore(folder);
  const reader = reading(store);
  for (let count = 0; count < 5; count++) await reader.probeMoves(positionOf("8/8/8/8/8/1k6/8/4KBNN b"));
  expect([store.lists, store.reads]).toEqual([1, 0]);
});

test.each([
  ["fails", () => Promise.reject(new Error("503"))],
  ["hangs", hang],
])("a store that %s gets one warning and a rest", async (_, trouble) => {
  const store = slowStore(folder);
  const reader = reading(store);
  store.before = (signal) => store.reads > 2 && trouble(signal);
  const refused = () =>
    expect(reader.probeMoves(LOST)).rejects.toMatchObject({ code: "tablebase-unavailable", retryAfter: 5 });
  await Promise.all([refused(), refused()]);
  const requests = store.lists + store.reads;
  await refused();
  expect(store.lists + store.reads).toBe(requests);

  store.before = () => {};
  vi.setSystemTime(Date.now() + 5000);
  expect((await reader.probeMoves(LOST)).own.outcome).toBe("loss");
  expect(reader.warnings).toHaveLength(1);
});

test("a request that ends stops waiting, and the store is not blamed", async () => {
  const store = slowStore(folder);
  const reader = reading(store);
  await expect(reader.probeMoves(LOST, createContext({ timeLimitMs: 0 }))).rejects.toThrow("time ran out");
  expect(store.lists).toBe(0);

  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  store.before = () => released;
  const request = new AbortController();
  const waits = [{ timeLimitMs: 5 }, { signal: request.signal }].map((limit) =>
    reader.probeMoves(LOST, createContext(limit)),
  );
  request.abort();
  await Promise.all(waits.map((wait) => expect(wait).rejects.toThrow("time ran out")));
  release();
  expect([(await reader.probeMoves(LOST)).own.outcome, reader.warnings]).toEqual(["loss", []]);
});

/** One endless file, in which each page starts with its number. */
function endless(isLocal) {
  const store = {
    isLocal,
    reads: 0,
    list: () => [{ name: "a", location: "a", size: 2 ** 40, version: "1" }],
    read(_, offset, length) {
      store.reads++;
      const bytes = Buffer.alloc(length);
      bytes.writeUInt32LE(offset / PAGE_BYTES);
      return bytes;
    },
  };
  const tableCache = new TableCache(store, (file) => ({ file, memoryBytes: 1 }), 4 * 2 ** 20);
  const warn = vi.fn();
  const consult = (probe) =>
    tableCache.probe({ observer: { warn }, timeLeft: () => 60_000 }, ["a"], () => probe(tableCache.table("a").file));
  return { store, warn, consult };
}

test("memory stays under its cap, and pages in use stay in it", () => {
  const { store, consult } = endless(true);
  consult((file) => {
    const numberAt = (page) => file.pageAt(page * PAGE_BYTES).view.getUint32(0, true);
    for (let page = 1; page <= 2000; page++) expect([numberAt(page * 1000), numberAt(7)]).toEqual([page * 1000, 7]);
    expect(file.pages.size * PAGE_BYTES).toBeLessThan(3 * 2 ** 20);
  });
  expect(store.reads).toBeLessThan(2005);
});

test("one call's reads are bounded, even where its pages do not fit in memory together", async () => {
  const { store, warn, consult } = endless(false);
  const probe = (file) => Array.from({ length: 500 }, (_, page) => file.pageAt(page * 10 * PAGE_BYTES));
  await expect(consult(probe)).rejects.toMatchObject({ status: 503 });
  expect(warn).toHaveBeenCalledOnce();
  expect(store.reads).toBeLessThanOrEqual(2000);
  expect(await consult((file) => file.pageAt(PAGE_BYTES)?.number)).toBe(1);
});

test("missing pages are fetched in one round, and neighbours in one read", async () => {
  const { store, consult } = endless(false);
  const probe = vi.fn((file) => [900, 5, 6, 8, 70].map((page) => file.pageAt(page * PAGE_BYTES)?.number));
  expect(await consult(probe)).toEqual([900, 5, 6, 8, 70]);
  expect([probe.mock.calls.length, store.reads]).toEqual([2, 3]);
});
