// Measures fresh processes: the functions' cold starts, and the CLI's time and memory.

import { mkdirSync, writeFileSync } from "node:fs";
import { inRoot } from "../build/paths.ts";
import { builtUrl, CLI } from "./built.ts";
import { eventFor } from "./handlers.ts";
import { byTurns, median, peakMemory, runNode } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const STARTS = 41;

/** Does what Lambda's runtime does: imports the bundle, hands it an event and prints its reply. */
const RUNTIME = `const { handler } = await import(process.argv[2]);
const reply = await handler(JSON.parse(process.argv[3]));
process.stdout.write(JSON.stringify(reply));
process.exitCode = reply.statusCode === 200 ? 0 : 1;`;

const FIRST_TOUCH = `const { nextMove } = await import(process.argv[2]);
const began = performance.now();
await nextMove({ fen: process.argv[3] });
console.log((performance.now() - began) * 1000);`;

function script(name: string, code: string): string {
  mkdirSync(inRoot("dist/bench"), { recursive: true });
  writeFileSync(inRoot("dist/bench", name), code);
  return inRoot("dist/bench", name);
}

export async function* processes(rng: RandomPositions): AsyncGenerator<Row> {
  const fens = rng.endingFens(100_000);
  const runtime = script("runtime.mjs", RUNTIME);
  script("empty.mjs", "export const handler = async () => ({ statusCode: 200 });");
  const coldStart = (bundle: string, route: string) => (round: number) =>
    runNode([runtime, builtUrl(bundle), JSON.stringify(eventFor(route, fens[round] as string))]).microseconds;
  const cold = await byTurns(STARTS, {
    empty: coldStart("bench/empty.mjs", ""),
    render: coldStart("render/index.mjs", "render"),
    nextMove: coldStart("next-move/index.mjs", "next-move"),
    node: () => runNode(["-e", "0"]).microseconds,
    cli: (round) => runNode([CLI, "next-move", fens[round] as string]).microseconds,
  });
  const empty: Row["against"] = ["an empty handler", cold.empty];
  yield { work: "Process start to first answer, render", ours: cold.render, unit: "µs", against: empty };
  yield { work: "Process start to first answer, embedded ending", ours: cold.nextMove, unit: "µs", against: empty };
  const touch = script("first-touch.mjs", FIRST_TOUCH);
  const touches = fens
    .slice(0, STARTS)
    .map((fen) => Number(runNode([touch, builtUrl("library/index.mjs"), fen]).stdout));
  yield { work: "A fresh process's first `nextMove`", ours: median(touches), unit: "µs" };
  yield { work: "CLI, one position", ours: cold.cli, unit: "µs", against: ["`node -e 0`", cold.node] };

  const batch = (count: number) => [[CLI, "next-move"], fens.slice(0, count).join("\n")] as const;
  yield { work: "CLI, 100,000 FENs", ours: runNode(...batch(100_000)).microseconds, unit: "µs" };
  const [many, few] = [peakMemory(...batch(100_000)), peakMemory(...batch(10_000))];
  yield { work: "CLI, 100,000 FENs, memory", ours: many, unit: "bytes", against: ["10,000 FENs", few] };
  yield { work: "Memory with every ending in use", ours: many, unit: "bytes" };
}
