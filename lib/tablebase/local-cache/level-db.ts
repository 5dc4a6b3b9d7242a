// Reads the cache of Lucena 1.0, which was the LevelDB of the DynamoDB emulator dynalite.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { CacheItem } from "../cache/cache.ts";

const ITEM_KEYS = { gt: "item-lucena~", lt: "item-lucena\x7f" };

const StringAttribute = v.pipe(
  v.object({ S: v.string() }),
  v.transform(({ S }) => S),
);
const NumberAttribute = v.pipe(
  v.object({ N: v.pipe(v.string(), v.decimal()) }),
  v.transform(({ N }) => Number(N)),
);
const Attributes = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: StringAttribute,
    version: NumberAttribute,
    data: StringAttribute,
    checksum: NumberAttribute,
    expiresAt: v.optional(NumberAttribute),
    token: v.optional(StringAttribute),
  }),
);

/**
 * Calls `take` for every item that can be read. If the database is damaged, it returns a description of the damage.
 * LevelDB locks and rewrites what it opens, so `path` should be a copy.
 */
export async function readLevelDb(
  path: string,
  take: (id: string, item: CacheItem) => void,
): Promise<string | undefined> {
  const { ClassicLevel } = await import("classic-level");
  let damage: string | undefined;

  async function scan(): Promise<void> {
    const database = new ClassicLevel(path, { createIfMissing: false });
    try {
      await database.open();
      // LevelDB skips garbled recent writes, and says so only here.
      if (readFileSync(join(path, "LOG"), "utf8").includes("Corruption")) damage = "writes of Lucena 1.0 are garbled";
      for await (const value of database.values(ITEM_KEYS)) {
        const attributes = v.safeParse(Attributes, value);
        if (attributes.success) {
          const { id, ...item } = attributes.output;
          take(id, item);
        } else damage = "an item of Lucena 1.0 cannot be read";
      }
    } catch (error) {
      if (!isDamage(error as Error)) throw error;
      damage = "the files of Lucena 1.0 do not open";
    } finally {
      await database.close();
    }
  }

  await scan();
  if (damage) await ClassicLevel.repair(path).then(scan);
  return damage;
}

/** Tells garbled or missing files from other trouble, such as a full disk, by LevelDB's message. */
function isDamage({ message, cause }: Error): boolean {
  if (cause instanceof Error) return isDamage(cause);
  return /^(?:Corruption|Invalid argument|NotFound|IO error: .*(?:No such file|Invalid argument))/.test(message);
}
