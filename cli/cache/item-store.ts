import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { CacheItem } from "../../lib/tablebase/cache/cache.ts";
import { type CacheFolder, unless } from "./folder.ts";

/** One state of an item. No two have the same name. */
export interface Revision {
  readonly name: string;
  readonly item: CacheItem;
  /** All that its folder held when it was read. */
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

/**
 * An item is a folder, in which the empty file `NAME.head` says that `NAME.json` is current. A writer adds a body and
 * renames the head that it read. Only one can do that, so it is a compare-and-swap with no lock to wait for or to leak.
 */
export class ItemStore {
  constructor(private readonly folder: CacheFolder) {}

  read(id: string): Revision | undefined {
    const home = this.homeOf(id);
    let before: string | undefined;
    for (;;) {
      const files = this.list(home);
      if (files.length === 0) return undefined;
      const revision = revisionIn(home, files);
      if (revision) return revision;
      // A writer may have overtaken this reader. It is damage only if nothing has moved since the last look.
      if (files.join() === before) {
        const paths = files.map((file) => join(home, file));
        this.folder.setAside(paths, "an item cannot be read");
      }
      before = files.join();
    }
  }

  /** Stores what `change` makes of the current revision, if anything, and says whether it did. */
  update(id: string, change: (stored: Revision | undefined) => CacheItem | undefined): boolean {
    const home = this.homeOf(id);
    for (;;) {
      const stored = this.read(id);
      const item = change(stored);
      if (!item) return false;
      const body = JSON.stringify({ id, ...item });
      if (stored ? replace(home, stored, body) : this.create(home, body)) return true;
    }
  }

  /** A folder cannot be renamed over one that holds files, so here too only one writer wins. */
  private create(home: string, body: string): boolean {
    this.folder.ensure(this.folder.items);
    const workspace = this.folder.newWorkspace();
    const name = randomUUID();
    try {
      writeFileSync(join(workspace, name + BODY), body);
      writeFileSync(join(workspace, name + HEAD), "");
      // Windows does not rename over an empty folder either.
      if (existsSync(home)) unless(["ENOENT", "ENOTEMPTY", "EEXIST"], () => rmdirSync(home));
      renameSync(workspace, home);
      return true;
    } catch (error) {
      rmSync(workspace, { recursive: true, force: true });
      if (this.list(home).length > 0) return false;
      throw error;
    }
  }

  private list(home: string): string[] {
    const files = unless(["ENOTDIR"], () => unless(["ENOENT"], () => readdirSync(home)) ?? []);
    if (files) return files;
    for (const folder of [this.folder.items, home]) this.folder.ensure(folder);
    return [];
  }

  private homeOf(id: string): string {
    // Ids hold slashes, and may differ only in case.
    return join(this.folder.items, createHash("sha256").update(id).digest("hex"));
  }
}

function revisionIn(home: string, files: readonly string[]): Revision | undefined {
  const [head, ...otherHeads] = files.filter((file) => file.endsWith(HEAD));
  if (head === undefined || otherHeads.length > 0) return undefined;
  const name = head.slice(0, -HEAD.length);
  const text = unless(["ENOENT", "EISDIR"], () => readFileSync(join(home, name + BODY), "utf8"));
  const body = v.safeParse(Body, text);
  return body.success ? { name, item: body.output, files } : undefined;
}

function replace(home: string, stored: Revision, body: string): boolean {
  const name = randomUUID();
  try {
    writeFileSync(join(home, name + BODY), body);
    renameSync(join(home, stored.name + HEAD), join(home, name + HEAD));
  } catch (error) {
    rmSync(join(home, name + BODY), { force: true });
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
  // The writers of these bodies, dead or alive, need a head that is now gone.
  for (const file of stored.files) if (file.endsWith(BODY)) rmSync(join(home, file), { force: true });
  return true;
}
