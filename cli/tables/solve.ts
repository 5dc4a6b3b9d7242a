import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { Readable } from "node:stream";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../lib/assets.ts";
import { type Ending, reachableFrom } from "../../lib/chess/ending.ts";
import type { StoredFile } from "../../lib/tablebase/files/store.ts";
import { fileNameOf } from "../../lib/tablebase/solved/layout.ts";
import { type Plan, planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../../lib/tablebase/solved/solver/schedule.ts";
import { EMBEDDED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";
import { counted } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { progressBar } from "../progress.ts";
import { type Depot, readWhole } from "./depot.ts";
import { needsFiles, SOLVED, tablesAmong } from "./formats.ts";
import { isSoundSolved } from "./verify.ts";
import { sizeText, someOf, timeText } from "./wording.ts";

/** Solves the endings and all that they can turn into. Those that are there already, and sound, are kept. */
export async function solve(asked: readonly Ending[], depot: Depot): Promise<void> {
  const endings = reachableFrom(asked).filter(needsFiles);
  if (endings.length === 0)
    return console.log(`Endings of up to ${EMBEDDED_PIECES} pieces are built in. Nothing to solve.`);
  const present = await soundFiles(endings, depot);
  const plans = endings.filter((ending) => !present.has(ending)).map(planFor);
  if (plans.length === 0)
    return console.log(`${counted(endings.length, "ending")} already there: ${someOf(endings.toReversed())}`);

  // The rest of the machine keeps a tenth.
  const memoryBytes = 0.9 * process.availableMemory();
  announce(plans, memoryBytes, depot);
  const bar = progressBar("Solving");
  let written = 0;
  await solveAll(plans, {
    memoryBytes,
    startWorker: (options) => new Worker(new URL("solver-worker.mjs", import.meta.url), options),
    async read(ending) {
      if (!needsFiles(ending)) return new Uint8Array(await readFile(assetPath("tables", fileNameOf(ending))));
      const file =
        present.get(ending) ?? ((await depot.list()).find(({ name }) => name === fileNameOf(ending)) as StoredFile);
      return readWhole(file, depot.open(file));
    },
    async write(ending, bytes) {
      const file = {
        name: fileNameOf(ending),
        size: bytes.length,
        sha256: createHash("sha256").update(bytes).digest("hex"),
      };
      await depot.save(file, (offset) => Readable.from([Buffer.from(bytes.buffer, offset)]));
      bar.clear();
      console.log(`${String(++written).padStart(3)} of ${plans.length}  ${ending}  ${sizeText(bytes.length)}`);
    },
    report: (fraction, running) =>
      bar.show(fraction, `${Math.floor(100 * fraction)}% ${running.slice(0, 4).join(" ")}`),
  }).finally(bar.clear);
  console.log(`${counted(endings.length, "ending")} ready: ${someOf(endings.toReversed())}`);
}

/** Reading files back from S3 costs money, so there they are trusted. */
async function soundFiles(endings: readonly Ending[], depot: Depot): Promise<Map<Ending, StoredFile>> {
  const sound = new Map<Ending, StoredFile>();
  const bar = progressBar("Checking");
  const files = tablesAmong(await depot.list()).filter(
    ({ ending, format }) => format === SOLVED && endings.includes(ending),
  );
  for (const [index, file] of files.entries()) {
    bar.show(index / files.length, file.name);
    if (sound.has(file.ending)) continue;
    if (!depot.isLocal || (await isSoundSolved(file, depot.open(file)))) sound.set(file.ending, file);
  }
  bar.clear();
  return sound;
}

function announce(plans: readonly Plan[], memoryBytes: number, depot: Depot): void {
  const total = (figure: (plan: Plan) => number) => plans.reduce((sum, plan) => sum + figure(plan), 0);
  const largest = Math.max(...plans.map((plan) => plan.memoryBytes));
  const installed = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  if (largest > installed)
    throw new Failure(`That needs ${sizeText(largest)} of memory, and this machine has ${sizeText(installed)}.`);
  const workers = Math.max(1, Math.min(availableParallelism(), plans.length, Math.floor(memoryBytes / largest)));
  const seconds = Math.max(total((plan) => plan.seconds) / workers, ...plans.map((plan) => longestChain(plan, plans)));
  console.log(`${counted(plans.length, "ending")} to solve into ${depot.location}`);
  console.log(
    `About ${timeText(seconds)} on ${counted(workers, "core")}, ${sizeText(workers * largest)} of memory and ${sizeText(total((plan) => plan.fileBytes))} of disk`,
  );
  depot.requireRoom(plans.map(({ ending, fileBytes }) => ({ name: fileNameOf(ending), size: fileBytes })));
}

/** An ending cannot start before those that it needs are done. */
function longestChain({ seconds, needs }: Plan, plans: readonly Plan[]): number {
  const earlier = plans.filter(({ ending }) => needs.includes(ending));
  return seconds + Math.max(0, ...earlier.map((plan) => longestChain(plan, plans)));
}
