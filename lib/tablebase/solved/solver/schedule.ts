// Solves several endings in worker threads, in the order that they need each other, as far as cores and memory allow.

import { availableParallelism } from "node:os";
import type { Worker, WorkerOptions } from "node:worker_threads";
import type { Ending } from "../../../chess/ending.ts";
import type { Plan } from "./plan.ts";

/** Where solving runs, and where its files come from and go. */
export interface SolverPool {
  /** Endings are solved side by side only while their plans fit into this together. */
  readonly memoryBytes: number;
  /** Runs `worker.ts`. */
  startWorker(options: WorkerOptions): Worker;
  /** The bytes are transferred to a worker, so the pool must not keep them. */
  read(ending: Ending): Promise<Uint8Array>;
  write(ending: Ending, file: Uint8Array): Promise<void>;
  /** It is told the share of all the work that is done, and the endings that are being solved. */
  report(fraction: number, running: readonly Ending[]): void;
}

export async function solveAll(plans: readonly Plan[], pool: SolverPool): Promise<void> {
  const waiting = new Set(plans);
  const running = new Map<Plan, Promise<void>>();
  const workers = new Set<Worker>();
  const done = new Map<Plan, number>();
  const sum = (of: Iterable<Plan>, figure: (plan: Plan) => number) =>
    [...of].reduce((total, plan) => total + figure(plan), 0);

  function report(plan: Plan, fraction: number): void {
    done.set(plan, fraction);
    const seconds = sum(done.keys(), (each) => each.seconds * (done.get(each) as number));
    pool.report(
      seconds / sum(plans, (each) => each.seconds),
      [...running.keys()].map(({ ending }) => ending),
    );
  }

  async function run(plan: Plan): Promise<void> {
    const files = new Map<Ending, Uint8Array>();
    for (const needed of plan.needs) files.set(needed, await pool.read(needed));
    const transferList = [...files.values()].map(({ buffer }) => buffer as ArrayBuffer);
    const worker = pool.startWorker({ workerData: { ending: plan.ending, files }, transferList });
    workers.add(worker);
    report(plan, 0);
    const file = await new Promise<Uint8Array>((resolve, reject) => {
      // Packing the file, which comes last, takes a fifth of the time.
      worker.on("message", (news: number | Uint8Array) =>
        typeof news === "number" ? report(plan, 0.8 * news) : resolve(news),
      );
      worker.on("error", reject).on("exit", () => reject(new Error(`Solving ${plan.ending} was stopped.`)));
    });
    await worker.terminate();
    workers.delete(worker);
    await pool.write(plan.ending, file);
    running.delete(plan);
    report(plan, 1);
  }

  function mayStart({ needs, memoryBytes }: Plan): boolean {
    if ([...waiting, ...running.keys()].some(({ ending }) => needs.includes(ending))) return false;
    const fits = sum(running.keys(), (plan) => plan.memoryBytes) + memoryBytes <= pool.memoryBytes;
    return running.size === 0 || (running.size < availableParallelism() && fits);
  }

  try {
    while (waiting.size + running.size > 0) {
      for (const plan of waiting) if (mayStart(plan) && waiting.delete(plan)) running.set(plan, run(plan));
      await Promise.race(running.values());
    }
  } finally {
    await Promise.all([...workers].map((worker) => worker.terminate()));
  }
}
