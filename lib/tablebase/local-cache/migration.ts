// Copies the items of Lucena 1.0 into the local cache.
// It reads a copy of the old files, so it needs no lock, and any number of processes may do it at once or die halfway.

import { randomUUID } from "node:crypto";
import { copyFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { CacheItem } from "../cache/cache.ts";
import { decodeItem, encodeItem, hasExpired } from "../cache/item.ts";
import { PACE_ID, type Pace } from "../lichess/pacer.ts";
import { type CacheFolder, ignoring } from "./folder.ts";
import type { ItemFiles } from "./items.ts";
import { readLevelDb } from "./level-db.ts";

/** This item holds the names, sizes and times of the files that were last migrated. */
const MIGRATED_ID = "migrated";

/** Does nothing if the old files have not changed since the last migration. */
export async function migrate(folder: CacheFolder, store: ItemFiles): Promise<void> {
  const files = levelDbFiles(folder.path);
  if (files.length === 0) return;
  const stamp = stampOf(files);
  if (decodeItem(MIGRATED_ID, store.read(MIGRATED_ID)?.item, Date.now()) === stamp) return;
  const copy = folder.newWorkspace();
  try {
    for (const file of files) ignoring(["ENOENT"], () => copyFileSync(file, join(copy, basename(file))));
    const damage = await readLevelDb(copy, (id, old) =>
      store.update(id, (stored) => (id === PACE_ID ? mergePaces : mergeAnswers)(old, stored?.item)),
    );
    // If the files changed meanwhile, the copy may look damaged although they are not. The next process tries again.
    if (stampOf(levelDbFiles(folder.path)) !== stamp) return;
    if (damage) folder.setAside(files, damage);
    else store.update(MIGRATED_ID, () => encodeItem(MIGRATED_ID, stamp));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function levelDbFiles(folder: string): string[] {
  const names = ignoring(["ENOENT"], () => readdirSync(folder)) ?? [];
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
  const [old, current] = [oldItem, currentItem].map((item) => decodeItem<Pace>(PACE_ID, item, Date.now()));
  if (!old || (current && current.pausedUntil >= old.pausedUntil)) return undefined;
  const pace: Pace = current ? { ...current, pausedUntil: old.pausedUntil } : { ...old, leasedUntil: 0 };
  return { ...encodeItem(PACE_ID, pace), token: randomUUID() };
}
