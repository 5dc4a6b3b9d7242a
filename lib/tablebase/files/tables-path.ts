// Reads the `TABLES_PATH` setting, and opens the store that it names.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import envPaths from "env-paths";
import { SettingError } from "../../settings.ts";
import { folderStore } from "./folders.ts";
import { s3Store } from "./s3.ts";
import type { Store } from "./store.ts";

/** Either one or more absolute folders, or `s3://bucket/prefix` with no slash at the end. */
export type TablesPath = { folders: string[] } | { s3: string };

/** Reads `TABLES_PATH`. The folders that it names must exist, though the default one need not. */
export function readTablesPath(text: string | undefined): TablesPath {
  const path = parseTablesPath(text);
  if ("folders" in path) for (const folder of path.folders) if (folder !== defaultFolder()) requireFolder(folder);
  return path;
}

/** Reads `TABLES_PATH` without looking at the disk, for commands that create the folder. */
export function parseTablesPath(text: string | undefined): TablesPath {
  const whole = unquoted(text ?? "");
  if (whole.includes("://")) return { s3: readS3Url(whole) };
  const folders = whole.split(delimiter).map(unquoted).filter(Boolean).map(absolute);
  return { folders: folders.length > 0 ? folders : [defaultFolder()] };
}

export function openStore(path: TablesPath): Store {
  return "s3" in path ? s3Store(path.s3) : folderStore(path.folders);
}

function defaultFolder(): string {
  return join(envPaths("lucena", { suffix: "" }).data, "tables");
}

/** Quotes and `~` arrive as typed from `.env` files, JSON and `--tables=~/…`, where no shell reads them. */
function unquoted(text: string): string {
  return text.trim().replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2");
}

function absolute(folder: string): string {
  return resolve(folder.replace(/^~(?=$|[\\/])/, homedir));
}

function readS3Url(text: string): string {
  const [, place] = /^s3:\/\/([\w.-]+(?:\/[^:;]*?)??)[/:;]*$/i.exec(text) ?? [];
  if (place) return `s3://${place}`;
  throw new SettingError(`The tables' path must be folders or one s3://bucket/prefix, not "${text}".`);
}

function requireFolder(folder: string): void {
  let problem: string;
  try {
    if (statSync(folder).isDirectory()) return;
    problem = "is a file. Name the folder that holds it";
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    problem = code === "ENOENT" ? "does not exist" : `cannot be opened (${code})`;
  }
  throw new SettingError(`The tables' folder ${folder} ${problem}.`);
}
