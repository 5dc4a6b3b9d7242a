// Estimates what solving an ending takes: the other endings that it needs, and its time, memory and disk space.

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
