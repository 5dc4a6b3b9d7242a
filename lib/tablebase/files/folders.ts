// The store of table files in local folders.

import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { Store, StoredFile } from "./store.ts";

/** This is half of the 256 open files that a macOS shell allows. */
export const MAX_OPEN_FILES = 128;

/** All stores share the open files, by path, so that a store that is dropped leaks none. */
const openFiles = new LRUCache<string, { descriptor: number; version: string }>({
  max: MAX_OPEN_FILES,
  dispose: ({ descriptor }) => closeSync(descriptor),
});

export interface FolderStore extends Store {
  list(): StoredFile[];
  read(file: StoredFile, offset: number, length: number): Uint8Array;
}

/** The folders are listed in order, and each folder's own files come before those of its subfolders. */
export function folderStore(folders: readonly string[]): FolderStore {
  const [first = ".", ...others] = folders;
  return {
    roots: [first, ...others],
    isLocal: true,
    list() {
      const visited = new Set<string>();
      return folders.flatMap((folder) => filesUnder(folder, visited));
    },
    read(file, offset, length) {
      const descriptor = descriptorOf(file);
      const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, file.size - offset)));
      for (let filled = 0; filled < bytes.length; ) {
        const count = readSync(descriptor, bytes, filled, bytes.length - filled, offset + filled);
        if (count === 0) throw new Error(`${file.location} has become shorter.`);
        filled += count;
      }
      return bytes;
    },
    write: async (file) => (await import("./folder-writer.ts")).writeToFolder(first, file),
  };
}

function filesUnder(folder: string, visited: Set<string>): StoredFile[] {
  const realPath = ifReadable(() => realpathSync.native(folder));
  if (realPath === undefined || visited.has(realPath)) return [];
  visited.add(realPath);
  const files: StoredFile[] = [];
  const subfolders: string[] = [];
  for (const name of ifReadable(() => readdirSync(folder).sort()) ?? []) {
    const location = join(folder, name);
    const stats = ifReadable(() => statSync(location));
    if (stats?.isDirectory()) subfolders.push(location);
    else if (stats?.isFile()) files.push({ name, location, size: stats.size, version: versionOf(stats) });
  }
  return files.concat(subfolders.flatMap((subfolder) => filesUnder(subfolder, visited)));
}

/** A broken link or an unreadable folder, such as `lost+found`, must not hide the rest. */
function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function versionOf({ ino, size, mtimeMs }: Stats): string {
  return `${ino}-${size}-${mtimeMs}`;
}

function descriptorOf({ location, version }: StoredFile): number {
  const open = openFiles.get(location);
  if (open?.version === version) return open.descriptor;
  const descriptor = openSync(location, "r");
  const found = versionOf(fstatSync(descriptor));
  openFiles.set(location, { descriptor, version: found });
  if (found !== version) throw new Error(`${location} has been replaced.`);
  return descriptor;
}
