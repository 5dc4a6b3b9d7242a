// Times the solving of five-piece endings, and answers from their tables.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { Ending } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { fileNameOf } from "../lib/tablebase/solved/layout.ts";
import { CLI, loadLibrary } from "./built.ts";
import { runNode, time } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

/** The solver prints its CPU time and its peak memory as it exits. Its own high-water mark starts at this process's, so it samples. */
const USAGE = `let peak = 0; setInterval(() => { peak = Math.max(peak, process.memoryUsage.rss()) }, 20).unref();
  process.on("exit", () => { const { user, system } = process.cpuUsage(); console.error(user + system, peak) });`;

/** KRPvKR and the four endings that it promotes into. */
const ROOK_ENDINGS: Ending[] = ["KRPvKR", "KQRvKR", "KRRvKR", "KRBvKR", "KRNvKR"];

function solve(ending: string, folder: string): { wall: number; cpu: number; memory: number } {
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(USAGE)}`];
  const { microseconds, stderr } = runNode([...preload, CLI, "tables", "solve", ending, "--tables", folder]);
  const [cpu, memory] = stderr.trim().split(/\s+/).slice(-2).map(Number) as [number, number];
  return { wall: microseconds, cpu, memory };
}

export async function* solved(rng: RandomPositions): AsyncGenerator<Row> {
  const { createLucena } = await loadLibrary();
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));
  const sizeOf = (endings: Ending[]) =>
    endings.reduce((sum, ending) => sum + statSync(join(folder, fileNameOf(ending))).size, 0);
  try {
    const { wall, cpu, memory } = solve("KRPvKR", folder);
    yield { work: `Solve KRPvKR from nothing on ${availableParallelism()} cores`, ours: wall, unit: "µs" };
    yield { work: "Solve KRPvKR from nothing, CPU time", ours: cpu, unit: "µs" };
    yield { work: "Solve KRPvKR from nothing, memory", ours: memory, unit: "bytes" };
    yield { work: "KRPvKR and the four endings that it needs, on disk", ours: sizeOf(ROOK_ENDINGS), unit: "bytes" };
    yield { work: "Solve KBBvKN, CPU time", ours: solve("KBBvKN", folder).cpu, unit: "µs" };
    yield { work: "KBBvKN on disk", ours: sizeOf(["KBBvKN"]), unit: "bytes" };
    const fens = Array.from({ length: 20_000 }, () => fenOf(rng.ending(rng.pick([...ROOK_ENDINGS, "KBBvKN"]))));
    const timeOn = async (tablesPath: string) => {
      const { nextMove } = createLucena({ tablesPath });
      return (await time(fens, (fen) => nextMove({ fen, exact: true }))).microseconds;
    };
    const syzygy = process.env.SYZYGY_PATH ? await timeOn(process.env.SYZYGY_PATH) : undefined;
    yield {
      work: "`nextMove({ fen })`, solved tables",
      ours: await timeOn(folder),
      unit: "µs",
      against: ["our Syzygy reader", syzygy],
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
