// Measures the build of the embedded tables: its time, its memory and their size.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { tables as product } from "../build/tables.ts";
import { filesIn } from "../build/target.ts";
import { microsecondsOf } from "./measure.ts";
import type { Row } from "./report.ts";

export async function* tables(): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 20);
  try {
    const ours = await microsecondsOf(async () => (await product()).make(folder));
    yield { work: `Build the embedded tables on ${availableParallelism()} cores`, ours, unit: "µs" };
    yield { work: "Build the embedded tables, memory", ours: peak, unit: "bytes" };
    const bytes = filesIn(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
    yield { work: "The embedded tables on disk", ours: bytes, unit: "bytes" };
  } finally {
    clearInterval(sampler);
    rmSync(folder, { recursive: true, force: true });
  }
}
