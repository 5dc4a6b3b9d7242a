// Reads and writes the items of the local cache, safely between processes and without locks.
//
// Each item is a folder, in which an empty file `NAME.head` says that the body `NAME.json` is the current one. A writer
// adds a new body, and then renames the head that it read. Only one writer can do that, so the rename is a
// compare-and-swap. A process that is killed at any point leaves either the old item or the new one.

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { CacheItem } from "../cache/cache.ts";
import { type CacheFolder, ignoring } from "./folder.ts";

/** One state of an item. Every write gives it a new name. */
export interface Revision {
  readonly name: string;
  readonly item: CacheItem;
  /** The files that were in the item's folder when it was read. */
  readonly files: readonly string[];
}

const HEAD = ".head";
const BODY = ".json";

const Body = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.number(),
    data: v.string(),
    checksum: v.number(),
    expiresAt: v.optional(v.number()),
    token: v.optional(v.string()),
  }),
);

export class ItemFiles {
  constructor(private readonly folder: CacheFolder) {}

  read(id: string): Revision | undefined {
    const itemFolder = this.folderOf(id);
    let before: string | undefined;
    for (;;) {
      const files = this.list(itemFolder);
      if (files.length === 0) return undefined;
      const revision = revisionIn(itemFolder, files);
      if (revision) return revision;
      // A writer may have overtaken this reader. It is damage only if nothing has moved since the last look.
      if (files.join() === before) {
        const paths = files.map((file) => join(itemFolder, file));
        this.folder.setAside(paths, "an item cannot be read");
      }
      before = files.join();
    }
  }

  /** Stores the item that `change` returns for the current revision. Returns false if `change` returns nothing. */
  update(id: string, change: (stored: Revision | undefined) => CacheItem | undefined): boolean {
    const itemFolder = this.folderOf(id);
    for (;;) {
      const stored = this.read(id);
      const item = change(stored);
      if (!item) return false;
      const body = JSON.stringify({ id, ...item });
      if (stored ? replace(itemFolder, stored, body) : this.create(itemFolder, body)) return true;
    }
  }

  /** A folder cannot be renamed over one that holds files, so here too only one writer wins. */
  private create(itemFolder: string, body: string): boolean {
    this.folder.ensure(this.folder.items);
    const workspace = this.folder.newWorkspace();
    const name = randomUUID();
    try {
      writeFileSync(join(workspace, name + BODY), body);
      writeFileSync(join(workspace, name + HEAD), "");
      // Windows does not rename over an empty folder either.
      if (existsSync(itemFolder)) ignoring(["ENOENT", "ENOTEMPTY", "EEXIST"], () => rmdirSync(itemFolder));
      renameSync(workspace, itemFolder);
      return true;
    } catch (error) {
      rmSync(workspace, { recursive: true, force: true });
      if (this.list(itemFolder).length > 0) return false;
      throw error;
    }
  }

  private list(itemFolder: string): string[] {
    const files = ignoring(["ENOTDIR"], () => ignoring(["ENOENT"], () => readdirSync(itemFolder)) ?? []);
    if (files) return files;
    for (const folder of [this.folder.items, itemFolder]) this.folder.ensure(folder);
    return [];
  }

  private folderOf(id: string): string {
    // Ids hold slashes, and may differ only in case.
    return join(this.folder.items, createHash("sha256").update(id).digest("hex"));
  }
}

function revisionIn(itemFolder: string, files: readonly string[]): Revision | undefined {
  const [head, ...otherHeads] = files.filter((file) => file.endsWith(HEAD));
  if (head === undefined || otherHeads.length > 0) return undefined;
  const name = head.slice(0, -HEAD.length);
  const text = ignoring(["ENOENT", "EISDIR"], () => readFileSync(join(itemFolder, name + BODY), "utf8"));
  const body = v.safeParse(Body, text);
  return body.success ? { name, item: body.output, files } : undefined;
}

function replace(itemFolder: string, stored: Revision, body: string): boolean {
  const name = randomUUID();
  try {
    writeFileSync(join(itemFolder, name + BODY), body);
    renameSync(join(itemFolder, stored.name + HEAD), join(itemFolder, name + HEAD));
  } catch (error) {
    rmSync(join(itemFolder, name + BODY), { force: true });
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
  // These bodies can never become current, because their writers would have to rename a head that is now gone.
  for (const file of stored.files) if (file.endsWith(BODY)) rmSync(join(itemFolder, file), { force: true });
  return true;
}
