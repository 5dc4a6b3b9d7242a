// Times answers from Syzygy files: in a folder beside Fathom and python-chess, and from a simulated S3.

import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import type { Chess } from "chessops/chess";
import { build } from "esbuild";
import { BUNDLING } from "../build/bundles.ts";
import { inRoot } from "../build/paths.ts";
import { createContext } from "../lib/analysis/context.ts";
import { type Ending, reachableFrom } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { legalMoves } from "../lib/chess/moves.ts";
import { type FolderStore, folderStore } from "../lib/tablebase/files/folders.ts";
import { embeddedTablebase } from "../lib/tablebase/solved/tablebase.ts";
import { syzygyTablebase } from "../lib/tablebase/syzygy/tablebase.ts";
import { builtUrl, loadLibrary, startServer } from "./built.ts";
import { mean, median, microsecondsOf, time, timePeer } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";
import { S3_DELAY_MS, simulateS3 } from "./simulated-s3.ts";

const POSITIONS = 20_000;

const storeOf = (path: string): FolderStore => folderStore(path.split(delimiter).filter(Boolean));

export function endingsIn(path: string): Ending[] {
  return storeOf(path)
    .list()
    .flatMap(({ name }) => (name.endsWith(".rtbz") ? (name.slice(0, -5) as Ending) : []));
}

/** The 5-piece endings of `SYZYGY_PATH` that have all that they can turn into, as Fathom needs. */
export async function* syzygy(rng: RandomPositions): AsyncGenerator<Row> {
  const path = process.env.SYZYGY_PATH ?? "";
  const all = [...endingsIn(path), "KvK"];
  const endings = endingsIn(path).filter(
    (ending) => ending.length === 6 && reachableFrom([ending]).every((next) => all.includes(next)),
  );
  if (endings.length === 0) return;
  yield* fromFolders(rng, endings, path);
  yield* damageChecks(rng, endings, path);
  yield* fromS3(rng, endings, path);
}

async function* fromFolders(rng: RandomPositions, endings: readonly Ending[], path: string): AsyncGenerator<Row> {
  process.env.TABLES_PATH = path;
  const { nextMove } = await loadLibrary();
  await build({ ...BUNDLING, entryPoints: ["bench/rank-parsed.ts"], outdir: inRoot("dist/bench") });
  const { rank } = (await import(builtUrl("bench/rank-parsed.mjs"))) as typeof import("./rank-parsed.ts");

  const rows: { parsed: number; whole: number; fathom: number; python: number }[] = [];
  for (const ending of endings) {
    const positions = Array.from({ length: POSITIONS }, () => rng.ending(ending));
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

/** What it costs to guard against damage: the checksum of a small local file, and the deeper check of any other. */
async function* damageChecks(rng: RandomPositions, endings: readonly Ending[], path: string): AsyncGenerator<Row> {
  const store = storeOf(path);
  const context = createContext({ timeLimitMs: Number.POSITIVE_INFINITY });
  const { boardValue } = embeddedTablebase(inRoot("dist/tables"));
  const positions = Array.from({ length: 2000 }, () => rng.ending(rng.pick(endings)));
  async function timeOn(isLocal: boolean): Promise<number> {
    const { probeMoves } = syzygyTablebase({ ...store, isLocal }, boardValue);
    const probe = (position: Chess): unknown => probeMoves(position, legalMoves(position), context);
    for (const position of positions) await probe(position);
    return (await time(positions, probe)).microseconds;
  }
  const against: Row["against"] = ["files that have passed their checksum", await timeOn(true)];
  yield { work: "Probe all moves, each checked one ply deeper", ours: await timeOn(false), unit: "µs", against };
  const slowest = Math.max(...(await fromFreshProcesses(rng, endings, { ...process.env, TABLES_PATH: path })));
  yield { work: "A first answer from a fresh process, with checksums (slowest ending)", ours: slowest, unit: "µs" };
}

async function fromFreshProcesses(
  rng: RandomPositions,
  endings: readonly Ending[],
  env: NodeJS.ProcessEnv,
): Promise<number[]> {
  const microseconds: number[] = [];
  for (const ending of endings) {
    const request = JSON.stringify({ fen: fenOf(rng.ending(ending)), exact: true });
    const script = `await (await import("${builtUrl("library/index.mjs")}")).nextMove(${request})`;
    const args = ["--input-type=module", "-e", script];
    microseconds.push(await microsecondsOf(() => promisify(execFile)(process.execPath, args, { env })));
  }
  return microseconds;
}

async function* fromS3(rng: RandomPositions, endings: readonly Ending[], path: string): AsyncGenerator<Row> {
  const s3 = await simulateS3(storeOf(path));
  const server = await startServer(s3.environment);
  const [waits, reads]: [number[], number[]] = [[], []];
  for (const ending of endings) {
    // The first opens the ending. Few follow, or most of a small file would be in memory.
    for (let count = 0; count <= 8; count++) {
      const [began, before] = [performance.now(), s3.requests()];
      const reply = await fetch(`${server.url}/next-move?exact=true&fen=${fenOf(rng.ending(ending))}`);
      const { source } = (await reply.json()) as { source?: string };
      if (source !== "syzygy") throw new Error(`${ending} was not answered from S3.`);
      if (count === 0) continue;
      waits.push((performance.now() - began) * 1000);
      reads.push(s3.requests() - before);
    }
  }
  await server.stop();
  const fresh = await fromFreshProcesses(rng, endings, s3.environment);
  s3.close();
  const work = `From S3 at ${S3_DELAY_MS} ms a GET, in an open ending (median)`;
  yield { work, ours: median(waits), unit: "µs" };
  yield { work: "Its GETs (median)", ours: median(reads), unit: "reads" };
  yield { work: "Its GETs (most)", ours: Math.max(...reads), unit: "reads" };
  yield { work: "The same from a fresh process (median)", ours: median(fresh), unit: "µs" };
}
