// Solves endings one after the other, in the order that they need each other. One team of worker threads does them all,
// in one piece of shared memory, so more cores make solving quicker and take hardly any more memory.

import { on } from "node:events";
import type { Worker, WorkerOptions } from "node:worker_threads";
import type { Ending } from "../../../chess/ending.ts";
import { blocksFor, tableSizes } from "../table-file.ts";
import { type Plan, sharedBytesFor, threadsFor } from "./plan.ts";
import { fileOf } from "./table-io.ts";
import { teamMemory } from "./team.ts";
import type { FromWorker, WorkerData } from "./worker.ts";

/** Where solving runs, and where its files come from and go. */
export interface SolverPool {
  /** Fewer threads are started if one for each core would not fit into this. */
  readonly memoryBytes: number;
  /** Runs `worker.ts`. */
  startWorker(options: WorkerOptions): Worker;
  read(ending: Ending): Promise<Uint8Array>;
  write(ending: Ending, file: Uint8Array): Promise<void>;
  /** It is told the share of all the work that is done, and the ending that is being solved. */
  report(fraction: number, ending: Ending): void;
}

export async function solveAll(plans: readonly Plan[], pool: SolverPool): Promise<void> {
  if (plans.length === 0) return;
  const sharedBytes = Math.max(...plans.map(({ ending }) => sharedBytesFor(ending)));
  const memory = teamMemory(threadsFor(plans, pool.memoryBytes), sharedBytes);
  const workers: Worker[] = [];
  const totalSeconds = plans.reduce((sum, { seconds }) => sum + seconds, 0);
  const waiting = new Set(plans);
  let secondsDone = 0;
  try {
    for (let thread = 0; thread < memory.threads; thread++) {
      workers.push(pool.startWorker({ workerData: { memory, isLeader: thread === 0 } satisfies WorkerData }));
    }
    while (waiting.size > 0) {
      const plan = [...waiting].find(({ needs }) => ![...waiting].some(({ ending }) => needs.includes(ending))) as Plan;
      const report = (fraction: number) =>
        pool.report((secondsDone + fraction * plan.seconds) / totalSeconds, plan.ending);
      await pool.write(plan.ending, await solveWith(workers, plan.ending, pool, report));
      report(1);
      secondsDone += plan.seconds;
      waiting.delete(plan);
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** Returns the ending's file. Progress is the share of its blocks that have arrived, and is reported for each hundredth. */
async function solveWith(
  workers: readonly Worker[],
  ending: Ending,
  pool: SolverPool,
  report: (fraction: number) => void,
): Promise<Uint8Array> {
  const blocks = new Array<Uint8Array>(tableSizes(ending).reduce((sum, size) => sum + blocksFor(size), 0));
  let arrived = 0;
  report(0);

  async function serve(worker: Worker): Promise<void> {
    worker.postMessage(ending);
    for await (const [message] of on(worker, "message", { close: ["exit"] }) as AsyncIterable<[FromWorker]>) {
      if (message.kind === "done") return;
      if (message.kind === "read") {
        const file = await pool.read(message.ending);
        message.room.set(file);
        worker.postMessage(file.length);
      } else {
        blocks[message.block] = message.packed;
        if (++arrived % Math.ceil(blocks.length / 100) === 0) report(arrived / blocks.length);
      }
    }
    throw new Error(`Solving ${ending} was stopped.`);
  }

  await Promise.all(workers.map(serve));
  return fileOf(ending, blocks);
}
