/** Measures `lucena review` on a database of real games, beside the same job in python-chess (review.py). */
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { inRoot } from "../build/paths.ts";
import { CLI } from "./built.ts";
import { byTurns, peakMemory, runNode } from "./measure.ts";
import type { Row } from "./report.ts";

const GAMES = 10_000;

/** Needs real games in `GAMES_PGN`, which may be gzipped and is repeated to size, and tables in `SYZYGY_PATH`. */
export async function* review(): AsyncGenerator<Row> {
  const { GAMES_PGN: source, SYZYGY_PATH: tables, PYTHON: python = "python3" } = process.env;
  if (!source || !tables) return console.error("The group review needs GAMES_PGN and SYZYGY_PATH.");
  const bytes = readFileSync(source);
  const games = String(source.endsWith(".gz") ? gunzipSync(bytes) : bytes).split(/^(?=\[Event )/m);
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));
  const file = join(folder, "games.pgn");
  // An empty cache of its own, as the bare environment would otherwise find the user's.
  const cache = `data:text/javascript,${encodeURIComponent(`process.env.CACHE_DIR = ${JSON.stringify(folder)}`)}`;
  const command = (times: number, format: string) => [
    ...["--import", cache, CLI, "review", "--tables", tables, "--format", format],
    ...Array<string>(times).fill(file),
  ];
  const peer = () => {
    const began = performance.now();
    const { status } = spawnSync(python, [inRoot("bench/review.py"), file, tables], { stdio: "ignore" });
    return status === 0 ? (performance.now() - began) * 1000 : Number.NaN;
  };
  try {
    for (let index = 0; index < GAMES; index++) appendFileSync(file, `${games[index % games.length]}\n`);
    const ours = (format: string) => () => runNode(command(1, format)).microseconds;
    const { json, pgn, theirs } = await byTurns(3, { json: ours("json"), pgn: ours("pgn"), theirs: peer });
    const against: Row["against"] = ["python-chess", theirs || undefined];
    yield { work: "Review 10,000 games", ours: json, unit: "µs", against };
    yield { work: "Review 10,000 games, and write them annotated", ours: pgn, unit: "µs" };
    const [few, many] = [peakMemory(command(1, "json")), peakMemory(command(10, "json"))];
    yield {
      work: "Review 100,000 games, memory",
      ours: many,
      unit: "bytes",
      against: ["10,000 games", few],
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
