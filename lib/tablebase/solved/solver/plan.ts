// Estimates what solving an ending takes: the other endings that it needs, and its time, memory and disk space.

import { availableParallelism } from "node:os";
import { armiesOf, type Ending, pieceCount } from "../../../chess/ending.ts";
import { type PackedMaterial, packedMaterialOf } from "../placement.ts";
import { tableSizes } from "../table-file.ts";
import { conversionsOf } from "./conversions.ts";

/** The figures are estimates, which were measured on the benchmark's machine. */
export interface Plan {
  readonly ending: Ending;
  /** The endings whose files it reads. */
  readonly needs: readonly Ending[];
  /** The time on one core. */
  readonly seconds: number;
  /** The memory with one thread. */
  readonly memoryBytes: number;
  readonly fileBytes: number;
}

/** What solving some endings takes on this machine. */
export interface Estimate {
  readonly seconds: number;
  readonly threads: number;
  readonly memoryBytes: number;
  readonly diskBytes: number;
}

const SECONDS_PER_ENTRY = 100e-9;
const BYTES_PER_ENTRY = 0.244;
/** This much shared memory is enough for any ending of four pieces, and for any of five. */
const SHARED_BYTES = { four: 128e6, five: 1400e6 };
const THREAD_BYTES = 50e6;
/** This share of the work does not get quicker with more threads. It is mostly reading and writing the files. */
const SERIAL_SHARE = 0.04;

export function planFor(ending: Ending): Plan {
  const entries = tableSizes(ending).reduce((sum, size) => sum + size);
  const fileBytes = entries * BYTES_PER_ENTRY;
  // The main thread holds the packed blocks, and then the file as well.
  const memoryBytes = sharedBytesFor(ending) + 2 * fileBytes + THREAD_BYTES;
  return { ending, needs: needsOf(ending), seconds: entries * SECONDS_PER_ENTRY, memoryBytes, fileBytes };
}

/** The estimate is for exactly these endings, without the others that they need. */
export function estimateFor(endings: readonly Ending[], freeBytes = freeMemory()): Estimate {
  const plans = endings.map(planFor);
  const total = (figure: (plan: Plan) => number) => plans.reduce((sum, plan) => sum + figure(plan), 0);
  const threads = threadsFor(plans, freeBytes);
  return {
    seconds: total((plan) => plan.seconds) * (SERIAL_SHARE + (1 - SERIAL_SHARE) / threads),
    threads,
    memoryBytes: leastMemory(plans) + (threads - 1) * THREAD_BYTES,
    diskBytes: total((plan) => plan.fileBytes),
  };
}

/** A tenth of the free memory is left for the rest of the machine. */
export const freeMemory = (): number => 0.9 * process.availableMemory();

export const leastMemory = (plans: readonly Plan[]): number => Math.max(0, ...plans.map((plan) => plan.memoryBytes));

export const sharedBytesFor = (ending: Ending): number =>
  pieceCount(ending) === 5 ? SHARED_BYTES.five : SHARED_BYTES.four;

/** Each core gets a thread, as far as the memory allows. */
export function threadsFor(plans: readonly Plan[], memoryBytes: number): number {
  const further = Math.floor((memoryBytes - leastMemory(plans)) / THREAD_BYTES);
  return Math.max(1, Math.min(availableParallelism(), 1 + further));
}

/** Black gets the weaker army. The solver moves Black's king most cheaply, and the defender's king has most of the escapes. */
export function materialToSolve(ending: Ending): PackedMaterial {
  const [first, second] = armiesOf(ending);
  const worth = (army: string) => [...army].reduce((sum, letter) => sum + "KP.NBR...Q".indexOf(letter), 0);
  return packedMaterialOf(worth(first) >= worth(second) ? ending : (`${second}v${first}` as Ending));
}

function needsOf(ending: Ending): Ending[] {
  const marked = new Set(conversionsOf(packedMaterialOf(ending)).map(({ layout }) => layout.ending));
  return [...marked].filter((needed) => needed !== "KvK");
}
