// Estimates what solving an ending takes: the other endings that it needs, and its time, memory and disk space.

import { availableParallelism } from "node:os";
import { armiesOf, type Ending, pieceCount } from "../../../chess/ending.ts";
import { type PackedMaterial, packedMaterialOf } from "../placement.ts";
import { tableSizes } from "../table-file.ts";
import { conversionsOf } from "./conversions.ts";
import { pawnPlacements, Rows } from "./slices.ts";

/** The figures are estimates, which were measured on the benchmark's machine. */
export interface Plan {
  readonly ending: Ending;
  /** The endings whose files it reads. */
  readonly needs: readonly Ending[];
  /** The time on one core. */
  readonly seconds: number;
  readonly memoryBytes: number;
  readonly fileBytes: number;
}

const SECONDS_PER_POSITION = 75e-9;
const BYTES_PER_ENTRY = 0.244;
/** The solver's sets and queues, for each position of a slice. */
const WORKING_BYTES = 2.2;
const WORKER_BYTES = 60e6;

export function planFor(ending: Ending): Plan {
  const rows = new Rows(materialToSolve(ending));
  const slicePositions = rows.count * 128;
  const positions = pawnPlacements(rows).length * slicePositions;
  const needs = needsOf(ending);
  const fileBytes = estimatedSize(ending);
  const files = needs.reduce((bytes, needed) => bytes + estimatedSize(needed), 2 * fileBytes);
  const memoryBytes = 2 * positions + 2 * largestTable(ending) + WORKING_BYTES * slicePositions + files + WORKER_BYTES;
  return { ending, needs, seconds: positions * SECONDS_PER_POSITION, memoryBytes, fileBytes };
}

/** What solving exactly these endings takes on this machine. */
export function estimateFor(endings: readonly Ending[]): { seconds: number; diskBytes: number; workers: number } {
  const plans = endings.map(planFor);
  const total = (figure: (plan: Plan) => number) => plans.reduce((sum, plan) => sum + figure(plan), 0);
  const fitting = Math.floor(process.availableMemory() / Math.max(...plans.map((plan) => plan.memoryBytes)));
  const workers = Math.max(1, Math.min(availableParallelism(), plans.length, fitting));
  const seconds = Math.max(total((plan) => plan.seconds) / workers, ...plans.map((plan) => longestChain(plan, plans)));
  return { seconds, diskBytes: total((plan) => plan.fileBytes), workers };
}

/** An ending cannot start before those that it needs are done, however many cores there are. */
function longestChain({ seconds, needs }: Plan, plans: readonly Plan[]): number {
  const earlier = plans.filter(({ ending }) => needs.includes(ending));
  return seconds + Math.max(0, ...earlier.map((plan) => longestChain(plan, plans)));
}

/** Black gets the weaker army. The solver moves Black's king most cheaply, and the defender's king has most of the escapes. */
export function materialToSolve(ending: Ending): PackedMaterial {
  const [first, second] = armiesOf(ending);
  const worth = (army: string) => [...army].reduce((sum, letter) => sum + "KP.NBR...Q".indexOf(letter), 0);
  return packedMaterialOf(worth(first) >= worth(second) ? ending : (`${second}v${first}` as Ending));
}

/** The entries of the largest table that solving reads or writes. */
export function largestTable(ending: Ending): number {
  const asLarge = needsOf(ending).filter((needed) => pieceCount(needed) === pieceCount(ending));
  return Math.max(...[ending, ...asLarge].flatMap(tableSizes));
}

function needsOf(ending: Ending): Ending[] {
  const marked = new Set(conversionsOf(packedMaterialOf(ending)).map(({ layout }) => layout.ending));
  return [...marked].filter((needed) => needed !== "KvK");
}

function estimatedSize(ending: Ending): number {
  return tableSizes(ending).reduce((bytes, entries) => bytes + entries * BYTES_PER_ENTRY, 0);
}
