// Keeps the folders of dist/ up to date. A folder is built aside and then renamed into place, so it appears whole
// or not at all. Its stamp file records what it was built from.

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { inRoot } from "./paths.ts";

export interface Target {
  readonly name: string;
  /** Changes whenever the target would. */
  readonly fingerprint: string;
  make(folder: string): void | Promise<void>;
}

const STAMP = ".stamp";
const STAGING = ".staging";

export function fingerprintOf(parts: readonly (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/** Changes with any file in these folders, with the build's own code, and with the dependencies. */
export function fingerprintOfSource(...folders: string[]): string {
  const files = ["build", ...folders].flatMap((folder) => filesIn(inRoot(folder)).map((file) => `${folder}/${file}`));
  return fingerprintOf(
    ["package.json", "package-lock.json", ...files].flatMap((file) => [file, readFileSync(inRoot(file))]),
  );
}

/** Makes a target where it is missing, incomplete or stale, and says whether it had to. */
export async function ensure(dist: string, target: Target): Promise<boolean> {
  const destination = join(dist, target.name);
  if (isFresh(destination, target.fingerprint)) return false;
  const workspace = openWorkspace(join(dist, STAGING));
  try {
    const folder = join(workspace, "new");
    mkdirSync(folder);
    await target.make(folder);
    writeFileSync(join(folder, STAMP), stampOf(folder, target.fingerprint));
    if (isFresh(destination, target.fingerprint)) return true;
    try {
      if (existsSync(destination)) renameSync(destination, join(workspace, "old"));
      renameSync(folder, destination);
    } catch (error) {
      // A build that ran beside this one may have got there first.
      if (!existsSync(destination)) renameSync(folder, destination);
      else if (!isFresh(destination, target.fingerprint)) throw error;
    }
    return true;
  } finally {
    rmSync(workspace, { recursive: true, force: true });
  }
}

export function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return entries.filter((entry) => entry !== STAMP && statSync(join(folder, entry)).isFile()).sort();
}

function stampOf(folder: string, fingerprint: string): string {
  return [fingerprint, ...filesIn(folder).map((file) => `${file} ${statSync(join(folder, file)).size}`)].join("\n");
}

function isFresh(folder: string, fingerprint: string): boolean {
  try {
    return readFileSync(join(folder, STAMP), "utf8") === stampOf(folder, fingerprint);
  } catch {
    return false;
  }
}

/** Creates a folder named after this process, and removes those that killed builds left behind. */
function openWorkspace(staging: string): string {
  mkdirSync(staging, { recursive: true });
  for (const entry of readdirSync(staging)) {
    if (!isRunning(Number.parseInt(entry, 10))) rmSync(join(staging, entry), { recursive: true, force: true });
  }
  return mkdtempSync(join(staging, `${process.pid}-`));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
