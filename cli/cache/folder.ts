import { randomUUID } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

/** No process works this long on one write or migration. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Does something to files that another process may get to first. Gives nothing where it fails with one of `codes`. */
export function unless<Result>(codes: readonly string[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** The cache's place on disk. It may hold the user's own files too, so it is never moved or emptied as a whole. */
export class CacheFolder {
  readonly items: string;
  private readonly staging: string;
  private readonly damaged: string;
  private readonly warned = new Set<string>();

  constructor(readonly path: string) {
    this.items = join(path, "lucena-items");
    this.staging = join(path, "lucena-staging");
    this.damaged = join(path, "lucena-damaged");
  }

  /** An empty folder for the caller alone, on the same disk as the items. */
  newWorkspace(): string {
    this.ensure(this.staging);
    const workspace = join(this.staging, randomUUID());
    mkdirSync(workspace);
    return workspace;
  }

  /** Removes the workspaces of processes that were killed. */
  clearLeftovers(): void {
    for (const name of unless(["ENOENT", "ENOTDIR"], () => readdirSync(this.staging)) ?? []) {
      const workspace = join(this.staging, name);
      const changedAt = statSync(workspace, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(workspace, { recursive: true, force: true });
    }
  }

  /** Makes a folder, and sets aside a file that stands in its place. */
  ensure(folder: string): void {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      const aside = this.newPlaceAside(`${basename(folder)} is no folder`);
      // Unlike a rename, neither step can take the folder that another process has made meanwhile.
      unless(["ENOENT", "EISDIR", "EPERM"], () => {
        copyFileSync(folder, join(aside, basename(folder)));
        unlinkSync(folder);
      });
    }
    mkdirSync(folder, { recursive: true });
  }

  setAside(files: readonly string[], reason: string): void {
    const aside = this.newPlaceAside(reason);
    for (const file of files) unless(["ENOENT"], () => renameSync(file, join(aside, basename(file))));
  }

  warnUnusable(error: unknown): undefined {
    const reason = error instanceof Error ? error.message : error;
    this.warn("unusable", `cannot be used in full (${reason}). New answers may last only as long as this run.`);
    return undefined;
  }

  private newPlaceAside(reason: string): string {
    mkdirSync(this.damaged, { recursive: true });
    const aside = mkdtempSync(join(this.damaged, `${new Date().toISOString().slice(0, 10)}-`));
    this.warn("damaged", `is damaged (${reason}). The damaged part is set aside in ${this.damaged}.`);
    return aside;
  }

  private warn(topic: string, message: string): void {
    if (!this.warned.has(topic)) console.error(`lucena: The cache in ${this.path} ${message}`);
    this.warned.add(topic);
  }
}
