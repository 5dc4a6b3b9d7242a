/**
 * Measures `lucena review` on a database of real games. One peer is pgn-extract, which replays games but grades nothing.
 * The other is the same review written with python-chess (review.py).
 */
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { inRoot } from "../build/paths.ts";
import { CLI } from "./built.ts";
import { byTurns, peakMemory, runNode } from "./measure.ts";
import type { Row } from "./report.ts";

/**
 * Needs real games in `GAMES_PGN`, which may be gzipped and is repeated to size, and tables in `SYZYGY_PATH`.
 * `REVIEW_GAMES` lowers the size, and `REVIEW_PLAYER` names a player of those games.
 */
export async function* review(): AsyncGenerator<Row> {
  const { GAMES_PGN: source, SYZYGY_PATH: tables, PYTHON: python = "python3" } = process.env;
  const { REVIEW_GAMES: size = 200_000, REVIEW_PLAYER: player = "Aronian" } = process.env;
  if (!source || !tables) return console.error("The group review needs GAMES_PGN and SYZYGY_PATH.");
  const bytes = readFileSync(source);
  const games = String(source.endsWith(".gz") ? gunzipSync(bytes) : bytes).split(/^(?=\[Event )/m);
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));

  function database(count: number): { file: string; name: string } {
    const file = join(folder, `${count}.pgn`);
    for (let left = count; left > 0; left -= games.length) appendFileSync(file, `${games.slice(0, left).join("")}\n`);
    return { file, name: `${count.toLocaleString("en")} games` };
  }
  // An empty cache of its own, as the bare environment would otherwise find the user's.
  const cache = `data:text/javascript,${encodeURIComponent(`process.env.CACHE_DIR = ${JSON.stringify(folder)}`)}`;
  const command = (...args: string[]): string[] => ["--import", cache, CLI, "review", ...args];
  const ours =
    (...args: string[]) =>
    (): number =>
      runNode(command(...args)).microseconds;
  const pgnExtract = (...args: string[]) => timeOf("pgn-extract", ["-s", "-o", "/dev/null", ...args]);

  try {
    const [large, small, tiny] = [database(Number(size)), database(Math.ceil(Number(size) / 20)), database(10)];
    const one = await byTurns(5, {
      ours: ours(large.file, "--player", player),
      theirs: pgnExtract(`-Tp${player}`, large.file),
    });
    yield row(`Review one player's games among ${large.name}`, one.ours, "pgn-extract", one.theirs);

    const all = await byTurns(3, {
      builtIn: ours(large.file),
      withFiles: ours(large.file, "--tables", tables),
      theirs: pgnExtract(large.file),
    });
    yield row(`Review ${large.name}`, all.builtIn, "pgn-extract", all.theirs);
    yield row(`Review ${large.name}, with Syzygy files`, all.withFiles, "pgn-extract", all.theirs);

    const few = await byTurns(3, {
      json: ours(small.file, "--tables", tables, "--json"),
      pgn: ours(small.file, "--tables", tables, "--format", "pgn"),
      theirs: timeOf(python, [inRoot("bench/review.py"), small.file, tables]),
    });
    yield row(`Review ${small.name}, with Syzygy files`, few.json, "python-chess", few.theirs);
    yield { work: `Review ${small.name}, and write them annotated`, ours: few.pgn, unit: "µs" };
    yield { work: `Review ${tiny.name}`, ours: (await byTurns(9, { ours: ours(tiny.file) })).ours, unit: "µs" };

    const memory = (times: number): number => peakMemory(command("--json", ...Array<string>(times).fill(small.file)));
    const against: Row["against"] = ["a quarter of them", memory(5)];
    yield { work: `Review ${large.name}, memory`, ours: memory(20), unit: "bytes", against };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function row(work: string, ours: number, peer: string, theirs: number): Row {
  return { work, ours, unit: "µs", against: [peer, theirs || undefined] };
}

/** A function that runs a peer and gives its microseconds, or NaN where it is not installed. */
function timeOf(program: string, args: string[]): () => number {
  // Debian installs pgn-extract among its games.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/games` };
  return () => {
    const began = performance.now();
    const { status } = spawnSync(program, args, { stdio: "ignore", env });
    return status === 0 ? (performance.now() - began) * 1000 : Number.NaN;
  };
}
