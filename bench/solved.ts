// Times the solving of five-piece endings, and answers from their tables.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fenOf } from "../lib/chess/fen.ts";
import { fileNameOf } from "../lib/tablebase/solved/layout.ts";
import { CLI, loadLibrary } from "./built.ts";
import { runNode, time } from "./measure.ts";
import type { Dice } from "./positions.ts";
import type { Row } from "./report.ts";

const CPU_TIME = `process.on("exit", () => { const { user, system } = process.cpuUsage(); console.error(user + system) });`;

/** The others are what KRPvKR turns into, and are solved first so that its time is its own. */
const TIMED = ["KRBvKR", "KBBvKN", "KRPvKR"] as const;
const NEEDED = ["KQRvKR", "KRRvKR", "KRNvKR"];

export async function* solved(dice: Dice): AsyncGenerator<Row> {
  const { createLucena } = await loadLibrary();
  const folder = mkdtempSync(join(tmpdir(), "lucena-"));
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(CPU_TIME)}`];
  const solve = (...endings: string[]) =>
    Number(
      runNode([...preload, CLI, "tables", "solve", ...endings, "--tables", folder])
        .stderr.trim()
        .split("\n")
        .at(-1),
    );
  try {
    solve(...NEEDED);
    for (const ending of TIMED) {
      yield { work: `Solve and write ${ending}, CPU time`, ours: solve(ending), unit: "µs" };
      yield { work: `${ending} on disk`, ours: statSync(join(folder, fileNameOf(ending))).size, unit: "bytes" };
    }
    const fens = Array.from({ length: 20_000 }, () => fenOf(dice.ending(dice.pick([...TIMED, ...NEEDED]))));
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
