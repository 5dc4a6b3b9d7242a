// Solves one ending, given the files of the endings that it turns into.
//
// The ending is cut into slices (slices.ts). Every position first gets the value of its best capture or pawn move
// (conversions.ts, pawn-steps.ts). A backward search then solves each slice (retrograde.ts). At the end the codes are
// put into the order of the file and compressed (table-io.ts).

import { type Ending, pieceCount } from "../../../chess/ending.ts";
import { BLACK, type Side, WHITE } from "../../../chess/men.ts";
import { type CodeLookup, NO_CODE } from "../code.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { type Placement, packMaterial, packSquares } from "../placement.ts";
import { BLOCK_ENTRIES, blocksFor } from "../table-file.ts";
import { ConversionExits, conversionsOf } from "./conversions.ts";
import { addPawnSteps } from "./pawn-steps.ts";
import { largestTable, materialToSolve } from "./plan.ts";
import { Retrograde } from "./retrograde.ts";
import { RowIndex } from "./row-index.ts";
import { Rows, type Slice, slicesOf } from "./slices.ts";
import { readTable, writeFile } from "./table-io.ts";

/** The files of the endings that one conversion leads to. */
export type Files = ReadonlyMap<Ending, Uint8Array>;

/** Returns the bytes of the ending's file. */
export function solve(ending: Ending, files: Files, report: (fraction: number) => void = () => {}): Promise<Buffer> {
  const material = materialToSolve(ending);
  const rows = new Rows(material);
  const slices = slicesOf(rows);
  const scratch = roomFor(largestTable(ending));
  const codesOf = solvedTables(files, pieceCount(ending), scratch);

  for (const conversion of conversionsOf(material)) {
    const exits = new ConversionExits(rows, conversion, codesOf(conversion.layout));
    for (const slice of slices) exits.addExits(slice);
  }

  const smaller: CodeLookup = (board) => {
    const layout = layoutOf(packMaterial(board.material), board.turn);
    return codesOf(layout)[layout.indexOf(packSquares(board))]!;
  };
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

/** Unpacks tables as they are asked for. Those with as many men as the ending are large, so they share `scratch`. */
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
      index.moveTo(rows.placementOf(row, pawns));
      for (let king = 0; king < 64; king++) {
        const code = entries[row * 64 + king]!;
        if (code !== NO_CODE) codes[index.indexOf(king)] = code;
      }
    }
  }
  return codes;
}
