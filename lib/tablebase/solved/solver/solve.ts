import { type Ending, pieceCount } from "../../../chess/ending.ts";
import { BLACK, type Side, WHITE } from "../../../chess/men.ts";
import { NO_CODE } from "../code.ts";
import { type Layout, layoutOf } from "../layout.ts";
import type { Lookup } from "../moves.ts";
import type { Placement } from "../placement.ts";
import { BLOCK_ENTRIES, blocksFor } from "../table-file.ts";
import { Converter, conversionsOf } from "./conversions.ts";
import { addPawnSteps } from "./pawn-steps.ts";
import { largestTable, materialToSolve } from "./plan.ts";
import { Retrograde } from "./retrograde.ts";
import { RowIndex } from "./row-index.ts";
import { Rows, type Slice, slicesOf } from "./slices.ts";
import { readTable, writeFile } from "./whole-table.ts";

/** The files of the endings that one conversion leads to. */
export type Files = ReadonlyMap<Ending, Uint8Array>;

/** Solves an ending into the bytes of its file. */
export function solve(ending: Ending, files: Files, report: (fraction: number) => void = () => {}): Promise<Buffer> {
  const material = materialToSolve(ending);
  const rows = new Rows(material);
  const slices = slicesOf(rows);
  const scratch = roomFor(largestTable(ending));
  const codesOf = solvedTables(files, pieceCount(ending), scratch);

  for (const conversion of conversionsOf(material)) {
    const converter = new Converter(rows, conversion, codesOf(conversion.layout));
    for (const slice of slices) converter.addExits(slice);
  }

  const smaller: Lookup = (next, placement, turn) =>
    codesOf(layoutOf(next, turn))[layoutOf(next, turn).indexOf(placement)]!;
  const retrograde = new Retrograde(rows);
  const solved = new Map<Placement, Slice>();
  for (const slice of slices) {
    addPawnSteps(rows, slice, solved, smaller);
    retrograde.solve(slice);
    solved.set(slice.pawns, slice);
    report(solved.size / slices.length);
  }
  return writeFile(ending, (table) =>
    copyInto(scratch, rows, slices, layoutOf(material, WHITE).table === table ? WHITE : BLACK),
  );
}

const roomFor = (entries: number): Uint16Array => new Uint16Array(blocksFor(entries) * BLOCK_ENTRIES);

/** Unpacks tables as they are asked for. Those of as many men as the ending itself are large, and take turns in `scratch`. */
function solvedTables(files: Files, men: number, scratch: Uint16Array): (layout: Layout) => Uint16Array {
  const unpacked = new Map<string, Uint16Array>();
  return ({ ending, table, size }) => {
    const name = `${ending} ${table}`;
    const known = unpacked.get(name);
    if (known) return known;
    const codes = pieceCount(ending) === men ? scratch : roomFor(size);
    for (const [other, held] of unpacked) if (held === codes) unpacked.delete(other);
    try {
      // Bare kings have no file, and a new array is full of draws.
      if (ending !== "KvK") readTable(ending, table, files.get(ending) as Uint8Array, codes);
    } catch (error) {
      throw new Error(`The table of ${ending} cannot be used: ${(error as Error).message}.`);
    }
    return unpacked.set(name, codes) && codes;
  };
}

function copyInto(codes: Uint16Array, rows: Rows, slices: readonly Slice[], turn: Side): Uint16Array {
  const index = new RowIndex(layoutOf(rows.material, turn));
  codes.fill(NO_CODE);
  for (const { pawns, entries } of slices) {
    for (let row = turn * rows.count; row < (turn + 1) * rows.count; row++) {
      index.aim(rows.placementOf(row, pawns));
      for (let king = 0; king < 64; king++) {
        const code = entries[row * 64 + king]!;
        if (code !== NO_CODE) codes[index.indexOf(king)] = code;
      }
    }
  }
  return codes;
}
