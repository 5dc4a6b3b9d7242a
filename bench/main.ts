// Runs the groups of benchmarks, and prints their table. Usage: npm run bench -- [GROUP…] [--seed N]

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { boards } from "./boards.ts";
import { cached } from "./cached.ts";
import { endings } from "./endings.ts";
import { exercises } from "./exercises.ts";
import { explain } from "./explain.ts";
import { handlers } from "./handlers.ts";
import { maps } from "./maps.ts";
import { RandomPositions } from "./positions.ts";
import { processes } from "./processes.ts";
import { repetition } from "./repetition.ts";
import { formatRow, HEADER, type Row } from "./report.ts";
import { review } from "./review.ts";
import { serve } from "./serve.ts";
import { solved } from "./solved.ts";
import { syzygy } from "./syzygy.ts";
import { tables } from "./tables.ts";
import { uci } from "./uci.ts";

const GROUPS: Record<string, (rng: RandomPositions) => AsyncGenerator<Row>> = {
  boards,
  endings,
  repetition,
  exercises,
  explain,
  maps,
  syzygy,
  solved,
  cached,
  handlers,
  processes,
  serve,
  review,
  tables,
  uci,
};

const { values, positionals } = parseArgs({
  options: { seed: { type: "string" }, rows: { type: "boolean" } },
  allowPositionals: true,
});
const seed = values.seed ?? String(randomInt(1e6));
const unknown = positionals.find((name) => !(name in GROUPS));
if (unknown) throw new Error(`There is no group "${unknown}". The groups are ${Object.keys(GROUPS).join(", ")}.`);
process.env.TABLEBASE_URL = "off";

if (values.rows) {
  for (const name of positionals)
    for await (const row of GROUPS[name]?.(new RandomPositions(Number(seed))) ?? []) console.log(formatRow(row));
} else {
  console.log(`Seed ${seed}, Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}\n\n${HEADER}`);
  // Each group has a process of its own, so that none inherits another's heap.
  for (const name of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1] as string, name, "--rows", "--seed", seed], {
      stdio: "inherit",
    });
  }
}
