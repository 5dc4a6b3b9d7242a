// A worker thread that solves one ending. It posts its progress as fractions, and then the file's bytes.
// Each ending gets a new thread, because ending a thread is the only sure way to give gigabytes of memory back.

import { parentPort, workerData } from "node:worker_threads";
import type { Ending } from "../../../chess/ending.ts";
import { type Files, solve } from "./solve.ts";

const { ending, files } = workerData as { ending: Ending; files: Files };
let reported = 0;

function report(fraction: number): void {
  if (fraction - reported < 0.01) return;
  reported = fraction;
  parentPort?.postMessage(fraction);
}

solve(ending, files, report).then((file) => {
  const bytes = new Uint8Array(file);
  parentPort?.postMessage(bytes, [bytes.buffer]);
});
