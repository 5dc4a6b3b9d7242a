import { randomUUID } from "node:crypto";
import { copyFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { CacheItem } from "../../lib/tablebase/cache/cache.ts";
import { hasExpired, openItem, sealItem } from "../../lib/tablebase/cache/item.ts";
import type { Pace } from "../../lib/tablebase/lichess/pace.ts";
import { type CacheFolder, unless } from "./folder.ts";
import type { ItemStore } from "./item-store.ts";
import { readLevelDb } from "./level-db.ts";

const PACE_ID = "pace";
/** Holds the stamp of the files that were last migrated. */
const MIGRATED_ID = "migrated";

/**
 * Takes over what Lucena 1.0 stored in the folder, unless that is done and its files have not changed since.
 * It reads a copy, so it needs no lock, and any number of processes may do it at once or die halfway.
 */
export async function migrate(folder: CacheFolder, store: ItemStore): Promise<void> {
  const files = levelDbFiles(folder.path);
  if (files.length === 0) return;
  const stamp = stampOf(files);
  if (openItem(MIGRATED_ID, store.read(MIGRATED_ID)?.item, Date.now()) === stamp) return;
  const copy = folder.newWorkspace();
  try {
    for (const file of files) unless(["ENOENT"], () => copyFileSync(file, join(copy, basename(file))));
    const damage = await readLevelDb(copy, (id, old) =>
      store.update(id, (stored) => (id === PACE_ID ? mergePaces : mergeAnswers)(old, stored?.item)),
    );
    // Files that were being written make a torn copy, which proves no damage. The next process reads them again.
    if (stampOf(levelDbFiles(folder.path)) !== stamp) return;
    if (damage) folder.setAside(files, damage);
    else store.update(MIGRATED_ID, () => sealItem(MIGRATED_ID, stamp));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function levelDbFiles(folder: string): string[] {
  const names = unless(["ENOENT"], () => readdirSync(folder)) ?? [];
  const indexes = names.filter((name) => /^(?:CURRENT|MANIFEST-\d+)$/.test(name));
  const data = names.filter((name) => /^\d{6,}\.(?:log|ldb)$/.test(name));
  return indexes.length === 0 ? [] : [...indexes, ...data].map((name) => join(folder, name));
}

function stampOf(files: readonly string[]): string {
  const stamps = files.map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return `${basename(file)} ${stats?.size} ${stats?.mtimeMs}`;
  });
  return stamps.join();
}

function mergeAnswers(old: CacheItem, current: CacheItem | undefined): CacheItem | undefined {
  return !current || hasExpired(current, Date.now()) ? old : undefined;
}

/** The longer pause holds. The old lease is left behind, because its holder would never release it here. */
function mergePaces(oldItem: CacheItem, currentItem: CacheItem | undefined): CacheItem | undefined {
  const [old, current] = [oldItem, currentItem].map((item) => openItem<Pace>(PACE_ID, item, Date.now()));
  if (!old || (current && current.pausedUntil >= old.pausedUntil)) return undefined;
  const pace: Pace = current ? { ...current, pausedUntil: old.pausedUntil } : { ...old, leasedUntil: 0 };
  return { ...sealItem(PACE_ID, pace), token: randomUUID() };
}
