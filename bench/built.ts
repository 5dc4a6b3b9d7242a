// Loads the library and starts the server from dist/, so that benchmarks and tests measure what users run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { inRoot } from "../build/paths.ts";

export const CLI = inRoot("dist/cli/lucena.mjs");

export const builtUrl = (file: string): string => pathToFileURL(inRoot("dist", file)).href;

export const loadLibrary = (): Promise<typeof import("../lib/index.ts")> => import(builtUrl("library/index.mjs"));

export interface Server {
  readonly url: string;
  /** The token in the link that it printed. */
  readonly token: string | undefined;
  /** The last lines that it has printed. */
  readonly log: readonly string[];
  readonly pid: number;
  /** Resolves to its exit code. */
  stop(): Promise<number | null>;
}

/** Starts `lucena serve` on a free port. Unless told otherwise it is offline, with a cache of its own. */
export async function startServer(environment: Record<string, string> = {}): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));
  const env = { ...process.env, PORT: "0", TABLEBASE_URL: "off", CACHE_DIR: folder, ...environment };
  const child = spawn(process.execPath, [CLI, "serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit").finally(() => rmSync(folder, { recursive: true, force: true }));
  const failed = ended.then(() => Promise.reject(new Error("The server ended before it listened.")));
  const log: string[] = [];
  const lines = createInterface({ input: child.stdout }).on("line", (line) => log.push(line) > 100 && log.shift());
  const [greeting] = (await Promise.race([once(lines, "line"), failed])) as [string];
  const stop = async () => {
    child.kill("SIGTERM");
    return ((await ended) as [number | null])[0];
  };
  return {
    url: /http:\S+(?=\/)/.exec(greeting)?.[0] ?? "",
    token: /#token=(\w+)/.exec(greeting)?.[1],
    log,
    pid: child.pid as number,
    stop,
  };
}
