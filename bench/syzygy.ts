import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { BUNDLING } from "../build/bundles.ts";
import { inRoot } from "../build/paths.ts";
import { type Ending, reachableFrom } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { type FolderStore, folderStore } from "../lib/tablebase/files/folders.ts";
import { builtUrl, loadLibrary, startServer } from "./built.ts";
import { median, time, timePeer } from "./measure.ts";
import type { Dice } from "./positions.ts";
import type { Row } from "./report.ts";
import { S3_DELAY_MS, simulateS3 } from "./simulated-s3.ts";

const POSITIONS = 20_000;

const storeOf = (path: string): FolderStore => folderStore(path.split(delimiter).filter(Boolean));
const mean = (figures: readonly number[]): number => figures.reduce((sum, figure) => sum + figure) / figures.length;

export function endingsIn(path: string): Ending[] {
  return storeOf(path)
    .list()
    .flatMap(({ name }) => (name.endsWith(".rtbz") ? (name.slice(0, -5) as Ending) : []));
}

/** The 5-piece endings of `SYZYGY_PATH` that have all that they can turn into, as Fathom needs. */
export async function* syzygy(dice: Dice): AsyncGenerator<Row> {
  const path = process.env.SYZYGY_PATH ?? "";
  const all = [...endingsIn(path), "KvK"];
  const endings = endingsIn(path).filter(
    (ending) => ending.length === 6 && reachableFrom([ending]).every((next) => all.includes(next)),
  );
  if (endings.length === 0) return;
  yield* fromFolders(dice, endings, path);
  yield* fromS3(dice, endings, path);
}

async function* fromFolders(dice: Dice, endings: readonly Ending[], path: string): AsyncGenerator<Row> {
  process.env.TABLES_PATH = path;
  const { nextMove } = await loadLibrary();
  await build({ ...BUNDLING, entryPoints: ["bench/rank-parsed.ts"], outdir: inRoot("dist/bench") });
  const { rank } = (await import(builtUrl("bench/rank-parsed.mjs"))) as typeof import("./rank-parsed.ts");

  const rows: { parsed: number; whole: number; fathom: number; python: number }[] = [];
  for (const ending of endings) {
    const positions = Array.from({ length: POSITIONS }, () => dice.ending(ending));
    const fens = JSON.parse(JSON.stringify(positions.map((position) => fenOf(position)))) as string[];
    rows.push({
      fathom: timePeer("fathom", fens)?.microseconds ?? Number.NaN,
      parsed: (await time(positions, rank)).microseconds,
      whole: (await time(fens, (fen) => nextMove({ fen }))).microseconds,
      python: timePeer("ranking", fens.slice(0, 100))?.microseconds ?? Number.NaN,
    });
    const { parsed, fathom } = rows.at(-1) as (typeof rows)[number];
    yield { work: `Rank a parsed ${ending}`, ours: parsed, unit: "µs", against: ["Fathom", fathom || undefined] };
  }
  const meanOf = (column: keyof (typeof rows)[number]): number => mean(rows.map((row) => row[column]));
  const fathom: Row["against"] = ["Fathom", meanOf("fathom") || undefined];
  const work = `Rank a parsed position, mean of ${endings.length} endings`;
  yield { work, ours: meanOf("parsed"), unit: "µs", against: fathom };
  const whole = { work: "`nextMove({ fen })` from Syzygy files", ours: meanOf("whole"), unit: "µs" } as const;
  yield { ...whole, against: fathom };
  yield { ...whole, against: ["python-chess, one ranking", meanOf("python") || undefined] };
}

async function* fromS3(dice: Dice, endings: readonly Ending[], path: string): AsyncGenerator<Row> {
  const s3 = await simulateS3(storeOf(path));
  const server = await startServer(s3.environment);
  const [waits, reads, fresh]: [number[], number[], number[]] = [[], [], []];
  for (const ending of endings) {
    // The first opens the ending. Few follow, or most of a small file would be in memory.
    for (let count = 0; count <= 8; count++) {
      const [began, before] = [performance.now(), s3.requests()];
      const reply = await fetch(`${server.url}/next-move?exact=true&fen=${fenOf(dice.ending(ending))}`);
      const { source } = (await reply.json()) as { source?: string };
      if (source !== "syzygy") throw new Error(`${ending} was not answered from S3.`);
      if (count === 0) continue;
      waits.push((performance.now() - began) * 1000);
      reads.push(s3.requests() - before);
    }
  }
  await server.stop();
  for (const ending of endings) {
    const request = JSON.stringify({ fen: fenOf(dice.ending(ending)), exact: true });
    const script = `await (await import("${builtUrl("library/index.mjs")}")).nextMove(${request})`;
    const began = performance.now();
    await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { env: s3.environment });
    fresh.push((performance.now() - began) * 1000);
  }
  s3.close();
  const work = `From S3 at ${S3_DELAY_MS} ms a GET, in an open ending (median)`;
  yield { work, ours: median(waits), unit: "µs" };
  yield { work: "Its GETs (median)", ours: median(reads), unit: "reads" };
  yield { work: "Its GETs (most)", ours: Math.max(...reads), unit: "reads" };
  yield { work: "The same from a fresh process (median)", ours: median(fresh), unit: "µs" };
}
