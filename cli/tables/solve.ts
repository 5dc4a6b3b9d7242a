// `lucena tables solve`: solves endings on this machine, and writes their tables into a store.

import { readFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { assetPath } from "../../lib/assets.ts";
import type { Ending } from "../../lib/chess/ending.ts";
import { fileFromBytes } from "../../lib/tablebase/files/sha256.ts";
import { chunksOf, type Store, type StoredFile } from "../../lib/tablebase/files/store.ts";
import { firstCopies, needsFiles, SOLVED, tablesAmong } from "../../lib/tablebase/formats.ts";
import { fileNameOf } from "../../lib/tablebase/solved/layout.ts";
import { estimateFor, freeMemory, leastMemory, type Plan, planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../../lib/tablebase/solved/solver/schedule.ts";
import { counted, durationText, sizeText } from "../../lib/wording.ts";
import { Failure } from "../failure.ts";
import { progressBar } from "../progress.ts";
import { isSound } from "./checksums.ts";
import { eachWithProgress, printReady, requireRoom } from "./report.ts";

/** Endings whose tables are already there and sound are not solved again. */
export async function solve(endings: readonly Ending[], store: Store): Promise<void> {
  const present = await soundTables(endings, store);
  const plans = endings.filter((ending) => !present.has(ending)).map(planFor);
  if (plans.length === 0) return printReady(endings, true);

  requireRoom(
    store,
    plans.map(({ ending, fileBytes }) => ({ name: fileNameOf(ending), size: fileBytes })),
  );
  printEstimate(plans, store);

  const bar = progressBar("Solving");
  let written = 0;
  try {
    await solveAll(plans, {
      memoryBytes: freeMemory(),
      startWorker: (options) => new Worker(new URL("solver-worker.mjs", import.meta.url), options),
      async read(ending) {
        if (!needsFiles(ending)) return readFile(assetPath("tables", fileNameOf(ending)));
        const file = present.get(ending) ?? firstCopies(await store.list()).get(fileNameOf(ending));
        if (!file) throw new Failure(`${fileNameOf(ending)} was removed while it was needed.`);
        // Filling one array takes half the memory that collecting the chunks would.
        const bytes = new Uint8Array(file.size);
        let filled = 0;
        for await (const chunk of chunksOf(store, file)) {
          bytes.set(chunk, filled);
          filled += chunk.length;
        }
        return bytes;
      },
      async write(ending, bytes) {
        await store.write(fileFromBytes(fileNameOf(ending), bytes));
        bar.clear();
        console.log(`${String(++written).padStart(3)} of ${plans.length}  ${ending}  ${sizeText(bytes.length)}`);
      },
      report(fraction, ending) {
        bar.show(fraction, `${Math.floor(100 * fraction)}% ${ending}`);
        // `lucena serve` runs this command as a child process, and shows its progress in the page.
        process.send?.(fraction);
      },
    });
  } catch (error) {
    if (!isOutOfMemory(error as Error)) throw error;
    throw new Failure(
      `Memory ran out. Solving needs ${sizeText(leastMemory(plans))}. Free some memory and run the ` +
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

function printEstimate(plans: readonly Plan[], store: Store): void {
  const least = leastMemory(plans);
  const installed = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  if (least > installed) {
    throw new Failure(`That needs ${sizeText(least)} of memory, and this machine has ${sizeText(installed)}.`);
  }
  const { seconds, threads, memoryBytes, diskBytes } = estimateFor(plans.map(({ ending }) => ending));
  console.log(`${counted(plans.length, "ending")} to solve into ${store.roots[0]}`);
  console.log(
    `About ${durationText(seconds)} on ${counted(threads, "core")}, ${sizeText(memoryBytes)} of memory and ${sizeText(diskBytes)} of disk`,
  );
}
