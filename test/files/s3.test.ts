import { expect, onTestFinished, test, vi } from "vitest";
import { IDLE_LIMIT_MS } from "../../lib/keep-alive.ts";
import { s3Store } from "../../lib/tablebase/files/s3.ts";
import { serve } from "../support/mirror.ts";
import { useS3At } from "./aws.ts";

const FILE = { name: "a", location: "s3://bucket/tables/a", size: 6, version: '"1"' };

async function storeOver(listener) {
  useS3At(await serve(listener));
  return s3Store("s3://bucket/tables");
}

test("lists every page under the prefix", async () => {
  const store = await storeOver(({ url }, response) => {
    const query = new URLSearchParams(url.split("?")[1]);
    const entry = (key) => `<Contents><Key>${query.get("prefix")}${key}</Key><Size>6</Size><ETag>"1"</ETag></Contents>`;
    const first = `${entry("5/")}${entry("5/b")}<NextContinuationToken>more</NextContinuationToken>`;
    response.end(`<ListBucketResult>${query.has("continuation-token") ? entry("a") : first}</ListBucketResult>`);
  });
  expect(await store.list()).toEqual([FILE, { ...FILE, name: "b", location: "s3://bucket/tables/5/b" }]);
});

test("reads a range of the version that was listed", async () => {
  const store = await storeOver(({ url, headers }, response) => {
    const [start, last] = headers.range.match(/\d+/g).map(Number);
    if (!url.startsWith("/bucket/tables/a") || headers["if-match"] !== '"1"') response.writeHead(412).end();
    else response.writeHead(206).end("abcdef".slice(start, last + 1));
  });
  const read = async (offset, length) => String(Buffer.from(await store.read(FILE, offset, length)));
  expect([await read(1, 2), await read(4, 9), await read(6, 1)]).toEqual(["bc", "ef", ""]);
  await expect(store.read({ ...FILE, version: '"0"' }, 0, 1)).rejects.toMatchObject({
    $metadata: { httpStatusCode: 412 },
  });
});

test("refuses a reply that is not the range", async () => {
  const store = await storeOver((_, response) => response.end("abcdef"));
  await expect(store.read(FILE, 1, 2)).rejects.toThrow(/another part/);
});

test("gives up on a reply that stalls when the caller does", async () => {
  const store = await storeOver((_, response) => response.writeHead(206, { "content-length": 2 }).write("a"));
  await expect(store.read(FILE, 0, 2, AbortSignal.timeout(300))).rejects.toThrow(/abort/i);
  await expect(store.list(AbortSignal.timeout(10))).rejects.toThrow(/abort/i);
  await expect(store.read(FILE, 0, 2, AbortSignal.abort())).rejects.toMatchObject({ name: "AbortError" });
});

test("has a hundred reads under way at once, on sockets that it keeps", { retry: 2 }, async () => {
  const [sockets, waiting] = [new Set(), []];
  const store = await storeOver(({ socket }, response) => {
    sockets.add(socket);
    if (waiting.push(response) === 100) for (const held of waiting.splice(0)) held.writeHead(206).end("a");
  });
  for (let round = 0; round < 2; round++) await Promise.all(Array.from({ length: 100 }, () => store.read(FILE, 0, 1)));
  expect(sockets.size).toBe(100);
});

/** A store that has eight kept sockets, on which the server then does `harm` instead of answering. */
async function storeWithDeadSockets(harm) {
  const [dead, waiting] = [new Set(), []];
  const store = await storeOver(({ socket }, response) => {
    if (dead.has(socket)) return harm(socket);
    if (dead.size === 8) return response.writeHead(206).end("a");
    dead.add(socket);
    if (waiting.push(response) === 8) for (const held of waiting) held.writeHead(206).end("a");
  });
  await Promise.all(Array.from({ length: 8 }, () => store.read(FILE, 0, 1)));
  return store;
}

test("does not use a socket that has been idle for long, even if no timer has run since", async () => {
  const store = await storeWithDeadSockets(() => {});
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + IDLE_LIMIT_MS);
  expect(await store.read(FILE, 0, 1, AbortSignal.timeout(5000))).toHaveLength(1);
});

test("after one kept socket is reset, it tries again on a new one", async () => {
  const store = await storeWithDeadSockets((socket) => socket.resetAndDestroy());
  expect(await store.read(FILE, 0, 1)).toHaveLength(1);
});
