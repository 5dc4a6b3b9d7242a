// The layout of the local cache's folder, with its places for unfinished writes and for damaged files.
// The folder may hold the user's own files too, so it is never moved or emptied as a whole.

import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { today } from "../../clock.ts";

/** No process works this long on one write or migration. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Runs a file operation that another process may do first, and returns nothing if it fails with one of `codes`. */
export function ignoring<Result>(codes: readonly string[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

export class CacheFolder {
  readonly items: string;
  private readonly staging: string;
  private readonly damaged: string;
  private readonly warned = new Set<string>();

  constructor(
    readonly path: string,
    private readonly onWarning: (message: string) => void,
  ) {
    this.items = join(path, "lucena-items");
    this.staging = join(path, "lucena-staging");
    this.damaged = join(path, "lucena-damaged");
  }

  /** Makes a temporary folder on the same disk as the items, so that it can be renamed into place. */
  newWorkspace(): string {
    this.ensure(this.staging);
    const workspace = join(this.staging, randomUUID());
    mkdirSync(workspace);
    return workspace;
  }

  /** Removes the workspaces of processes that were killed. */
  clearLeftovers(): void {
    for (const name of ignoring(["ENOENT", "ENOTDIR"], () => readdirSync(this.staging)) ?? []) {
      const workspace = join(this.staging, name);
      const changedAt = statSync(workspace, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(workspace, { recursive: true, force: true });
    }
  }

  /** Makes a folder, and sets aside a file that stands in its place. */
  ensure(folder: string): void {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      const aside = this.newFolderForDamage(`${basename(folder)} is no folder`);
      // A rename could move a folder that another process has just made here. These two steps only work on a file.
      ignoring(["ENOENT", "EISDIR", "EPERM"], () => {
        copyFileSync(folder, join(aside, basename(folder)));
        unlinkSync(folder);
      });
    }
    mkdirSync(folder, { recursive: true });
  }

  setAside(files: readonly string[], reason: string): void {
    const aside = this.newFolderForDamage(reason);
    for (const file of files) ignoring(["ENOENT"], () => renameSync(file, join(aside, basename(file))));
  }

  warnUnusable(error: unknown): undefined {
    const reason = error instanceof Error ? error.message : error;
    this.warn("unusable", `cannot be used in full (${reason}). New answers may last only as long as this run.`);
    return undefined;
  }

  private newFolderForDamage(reason: string): string {
    mkdirSync(this.damaged, { recursive: true });
    const aside = mkdtempSync(join(this.damaged, `${today()}-`));
    this.warn("damaged", `is damaged (${reason}). The damaged part is set aside in ${this.damaged}.`);
    return aside;
  }

  private warn(topic: string, message: string): void {
    if (!this.warned.has(topic)) this.onWarning(`The cache in ${this.path} ${message}`);
    this.warned.add(topic);
  }
}
