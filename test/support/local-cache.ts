import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

/** Starts `cache-process.ts`, after a shell command that may set its limits. */
export async function startCacheProcess(folder, limits = ":") {
  const command = [process.execPath, "--import", "tsx", join(import.meta.dirname, "cache-process.ts")];
  const child = spawn("sh", ["-c", `${limits}; exec "$@"`, "sh", ...command], {
    env: { ...process.env, CACHE_DIR: folder, ...(limits !== ":" && { TSX_DISABLE_CACHE: "1" }) },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const kill = () => void child.kill("SIGKILL");
  onTestFinished(kill);
  const stderr = text(child.stderr);
  await once(child, "message");
  const ask = async (job, input) => {
    child.send([job, input]);
    return (await once(child, "message"))[0];
  };
  return { ask, kill, stderr };
}

export const startCacheProcesses = (count, folder) =>
  Promise.all(Array.from({ length: count }, () => startCacheProcess(folder)));

export function catchWarnings() {
  const warnings = [];
  vi.spyOn(console, "error").mockImplementation((warning) => warnings.push(warning));
  return warnings;
}

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export const textsSetAside = (folder) =>
  filesUnder(join(folder, "lucena-damaged")).map((file) => readFileSync(file, "utf8"));
