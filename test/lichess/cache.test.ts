import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { localCache } from "../../cli/local-cache.ts";
import { dynamoDbCache } from "../../lib/tablebase/cache/dynamodb.ts";
import { memoryCache } from "../../lib/tablebase/cache/memory.ts";
import { startDynamoDb } from "../support/dynamodb.ts";

const dynamoDb = await startDynamoDb();
afterAll(dynamoDb.close);
const folder = mkdtempSync(join(tmpdir(), "lucena-"));
afterAll(() => rmSync(folder, { recursive: true }));

const item = (more = {}) => ({ version: 1, data: '{"a":"♔"}', checksum: 4_000_000_000, ...more });

describe.each([
  ["memory", memoryCache()],
  ["DynamoDB", dynamoDbCache(dynamoDb)],
  ["local", localCache(folder)],
])("the %s cache", (_, cache) => {
  test("gives back what was set", async () => {
    expect(await cache.get("a")).toBeUndefined();
    await cache.set("a", item({ expiresAt: 5 }));
    expect(await cache.get("a", true)).toEqual(item({ expiresAt: 5 }));
  });

  test("lets exactly one of many writers swap", async () => {
    const race = async (round, expected) => {
      const tokens = ["p", "q", "r"].map((name) => name + round);
      const won = await Promise.all(tokens.map((token) => cache.swap("b", item({ token }), expected)));
      expect(won.filter(Boolean)).toHaveLength(1);
      expect((await cache.get("b", true)).token).toBe(tokens[won.indexOf(true)]);
      return tokens[won.indexOf(true)];
    };
    await race(2, await race(1, undefined));
  });

  test("keeps apart ids that differ in case or look like paths", async () => {
    const ids = ["k7/8 w", "K7/8 w", "../k7", "k7".repeat(200)];
    for (const data of ids) await cache.set(data, item({ data }));
    for (const data of ids) expect(await cache.get(data, true)).toEqual(item({ data }));
  });

  test("refuses a swap whose token is gone, and keeps the item", async () => {
    expect(await cache.swap("d", item({ token: "new" }), "old")).toBe(false);
    expect(await cache.swap("d", item({ token: "old" }), undefined)).toBe(true);
    await cache.set("d", item({ token: "set" }));
    expect(await cache.swap("d", item({ token: "new" }), "old")).toBe(false);
    expect(await cache.get("d", true)).toEqual(item({ token: "set" }));
  });

  test("can swap over an item that has lost its token", async () => {
    await cache.set("c", item());
    expect(await cache.swap("c", item({ token: "t" }), undefined)).toBe(true);
  });
});

test("a DynamoDB that never answers is given up on", async () => {
  const silent = createServer(() => {}).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const cache = dynamoDbCache({ tableName: "lucena", endpoint: `http://127.0.0.1:${silent.address().port}` });
  await expect(cache.get("a")).rejects.toThrow(/abort/i);
  silent.close();
});
