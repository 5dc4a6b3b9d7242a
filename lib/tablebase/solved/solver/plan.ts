import { armiesOf, type Ending, pieceCount } from "../../../chess/ending.ts";
import { type Material, materialOf } from "../placement.ts";
import { tableSizes } from "../table-file.ts";
import { conversionsOf } from "./conversions.ts";
import { pawnPlacements, Rows } from "./slices.ts";

/** What solving an ending takes. The figures are estimates, from the benchmark's machine. */
export interface Plan {
  readonly ending: Ending;
  /** The endings whose files it reads. */
  readonly needs: readonly Ending[];
  /** On one core. */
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

/** Black gets the weaker army: its king is the one that takes 64 squares at a time, and refutes most losses in a step. */
export function materialToSolve(ending: Ending): Material {
  const [first, second] = armiesOf(ending);
  const worth = (army: string) => [...army].reduce((sum, letter) => sum + "KP.NBR...Q".indexOf(letter), 0);
  return materialOf(worth(first) >= worth(second) ? ending : (`${second}v${first}` as Ending));
}

/** The entries of the largest table that solving reads or writes. */
export function largestTable(ending: Ending): number {
  const asLarge = needsOf(ending).filter((needed) => pieceCount(needed) === pieceCount(ending));
  return Math.max(...[ending, ...asLarge].flatMap(tableSizes));
}

function needsOf(ending: Ending): Ending[] {
  const reached = new Set(conversionsOf(materialOf(ending)).map(({ layout }) => layout.ending));
  return [...reached].filter((needed) => needed !== "KvK");
}

function estimatedSize(ending: Ending): number {
  return tableSizes(ending).reduce((bytes, entries) => bytes + entries * BYTES_PER_ENTRY, 0);
}
