// `lucena tables solve`: solves endings on this machine, and writes their tables into a store.

import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { arrayBuffer } from "node:stream/consumers";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../lib/assets.ts";
import type { Ending } from "../../lib/chess/ending.ts";
import { fileFromBytes } from "../../lib/tablebase/files/sha256.ts";
import { chunksOf, type Store, type StoredFile } from "../../lib/tablebase/files/store.ts";
import { firstCopies, needsFiles, SOLVED, tablesAmong } from "../../lib/tablebase/formats.ts";
import { fileNameOf } from "../../lib/tablebase/solved/layout.ts";
import { type Plan, planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../../lib/tablebase/solved/solver/schedule.ts";
import { counted } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { progressBar } from "../progress.ts";
import { isSound } from "./checksums.ts";
import { eachWithProgress, printReady, requireRoom, sizeText } from "./report.ts";

/** Endings whose tables are already there and sound are not solved again. */
export async function solve(endings: readonly Ending[], store: Store): Promise<void> {
  const present = await soundTables(endings, store);
  const plans = endings.filter((ending) => !present.has(ending)).map(planFor);
  if (plans.length === 0) return printReady(endings, true);

  requireRoom(
    store,
    plans.map(({ ending, fileBytes }) => ({ name: fileNameOf(ending), size: fileBytes })),
  );
  // A tenth of the free memory is left for the rest of the machine.
  const memoryBytes = 0.9 * process.availableMemory();
  printEstimate(plans, memoryBytes, store);

  const bar = progressBar("Solving");
  let written = 0;
  try {
    await solveAll(plans, {
      memoryBytes,
      startWorker: (options) => new Worker(new URL("solver-worker.mjs", import.meta.url), options),
      async read(ending) {
        if (!needsFiles(ending)) return new Uint8Array(await readFile(assetPath("tables", fileNameOf(ending))));
        const file = present.get(ending) ?? firstCopies(await store.list()).get(fileNameOf(ending));
        if (!file) throw new Failure(`${fileNameOf(ending)} was removed while it was needed.`);
        return new Uint8Array(await arrayBuffer(chunksOf(store, file)));
      },
      async write(ending, bytes) {
        await store.write(fileFromBytes(fileNameOf(ending), bytes));
        bar.clear();
        console.log(`${String(++written).padStart(3)} of ${plans.length}  ${ending}  ${sizeText(bytes.length)}`);
      },
      report: (fraction, running) =>
        bar.show(fraction, `${Math.floor(100 * fraction)}% ${running.slice(0, 4).join(" ")}`),
    });
  } catch (error) {
    if (!isOutOfMemory(error as Error)) throw error;
    throw new Failure(
      `Memory ran out. Solving needs ${sizeText(peakMemory(plans))} for one ending. Free some memory and run the ` +
        "command again: the tables that are finished are kept.",
    );
  } finally {
    bar.clear();
  }
  printReady(endings, false);
}

/** Node has no one type or code for this: it depends on whether a buffer, a heap or a thread could not be made. */
function isOutOfMemory({ code = "", message }: NodeJS.ErrnoException): boolean {
  return /MEMORY|ENOMEM|ERR_WORKER_INIT_FAILED/.test(code) || /allocation failed|out of memory/i.test(message);
}

async function soundTables(endings: readonly Ending[], store: Store): Promise<Map<Ending, StoredFile>> {
  const sound = new Map<Ending, StoredFile>();
  const tables = tablesAmong(await store.list()).filter(
    ({ ending, format }) => format === SOLVED && endings.includes(ending),
  );
  await eachWithProgress("Checking", tables, async (table, track) => {
    if (sound.has(table.ending)) return;
    // Reading a file back from S3 costs money, so there it is trusted.
    if (!store.isLocal || (await isSound(table, track(chunksOf(store, table))))) sound.set(table.ending, table);
  });
  return sound;
}

const peakMemory = (plans: readonly Plan[]): number => Math.max(...plans.map((plan) => plan.memoryBytes));

function printEstimate(plans: readonly Plan[], memoryBytes: number, store: Store): void {
  const total = (figure: (plan: Plan) => number) => plans.reduce((sum, plan) => sum + figure(plan), 0);
  const peak = peakMemory(plans);
  const installed = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  if (peak > installed) {
    throw new Failure(`That needs ${sizeText(peak)} of memory, and this machine has ${sizeText(installed)}.`);
  }
  const workers = Math.max(1, Math.min(availableParallelism(), plans.length, Math.floor(memoryBytes / peak)));
  const seconds = Math.max(total((plan) => plan.seconds) / workers, ...plans.map((plan) => longestChain(plan, plans)));
  const time =
    seconds < 90 ? counted(Math.ceil(seconds / 10) * 10, "second") : counted(Math.round(seconds / 60), "minute");
  const disk = sizeText(total((plan) => plan.fileBytes));
  console.log(`${counted(plans.length, "ending")} to solve into ${store.roots[0]}`);
  console.log(
    `About ${time} on ${counted(workers, "core")}, ${sizeText(workers * peak)} of memory and ${disk} of disk`,
  );
}

/** An ending cannot start before those that it needs are done, however many cores there are. */
function longestChain({ seconds, needs }: Plan, plans: readonly Plan[]): number {
  const earlier = plans.filter(({ ending }) => needs.includes(ending));
  return seconds + Math.max(0, ...earlier.map((plan) => longestChain(plan, plans)));
}
