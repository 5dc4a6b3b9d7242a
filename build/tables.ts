// Builds the embedded tables, by solving every ending of three and four pieces.

import { readFile, writeFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { progressBar } from "../cli/progress.ts";
import { endingsWith } from "../lib/chess/ending.ts";
import { fileNameOf } from "../lib/tablebase/solved/layout.ts";
import { planFor } from "../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../lib/tablebase/solved/solver/schedule.ts";
import { inRoot } from "./paths.ts";
import { fingerprintOf, type Target } from "./target.ts";

/** The embedded tables. They are stale exactly when the solver's bundled code has changed. */
export async function tables(): Promise<Target> {
  const { outputFiles } = await build({
    entryPoints: [inRoot("lib/tablebase/solved/solver/worker.ts")],
    bundle: true,
    write: false,
    minifySyntax: true,
    minifyWhitespace: true,
    platform: "node",
    format: "cjs",
    mainFields: ["module", "main"],
  });
  const solver = outputFiles[0]?.text ?? "";
  return { name: "tables", fingerprint: fingerprintOf([solver]), make: (folder) => solveInto(folder, solver) };
}

async function solveInto(folder: string, solver: string): Promise<void> {
  const progress = progressBar("Solving endings");
  await solveAll([3, 4].flatMap(endingsWith).map(planFor), {
    memoryBytes: totalmem() / 2,
    startWorker: (options) => new Worker(solver, { ...options, eval: true, execArgv: [] }),
    read: async (ending) => new Uint8Array(await readFile(join(folder, fileNameOf(ending)))),
    write: (ending, file) => writeFile(join(folder, fileNameOf(ending)), file),
    report: (fraction, ending) => progress.show(fraction, ending),
  }).finally(progress.clear);
}
