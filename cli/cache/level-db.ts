import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { CacheItem } from "../../lib/tablebase/cache/cache.ts";

const ITEM_KEYS = { gt: "item-lucena~", lt: "item-lucena\x7f" };

const Text = v.pipe(
  v.object({ S: v.string() }),
  v.transform(({ S }) => S),
);
const Figure = v.pipe(
  v.object({ N: v.pipe(v.string(), v.decimal()) }),
  v.transform(({ N }) => Number(N)),
);
const Attributes = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: Text,
    version: Figure,
    data: Text,
    checksum: Figure,
    expiresAt: v.optional(Figure),
    token: v.optional(Text),
  }),
);

/**
 * Hands over every item that can be read from dynalite's LevelDB, and names the damage if there is any.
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

/** LevelDB's words for garbled or missing files, as against a disk that is full. */
function isDamage({ message, cause }: Error): boolean {
  if (cause instanceof Error) return isDamage(cause);
  return /^(?:Corruption|Invalid argument|NotFound|IO error: .*(?:No such file|Invalid argument))/.test(message);
}
