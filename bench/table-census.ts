// Counts what a solved table holds, so that it can be compared with published figures.

import { type Category, positionCategory } from "../lib/analysis/category.ts";
import type { Ending } from "../lib/chess/ending.ts";
import type { Side } from "../lib/chess/men.ts";
import { type Code, decodeValue, NO_CODE } from "../lib/tablebase/solved/code.ts";
import { layoutOf } from "../lib/tablebase/solved/layout.ts";
import { packedMaterialOf } from "../lib/tablebase/solved/placement.ts";
import { KingSquares } from "../lib/tablebase/solved/solver/bitboards.ts";
import { RowIndex } from "../lib/tablebase/solved/solver/row-index.ts";
import { pawnPlacements, Rows } from "../lib/tablebase/solved/solver/slices.ts";
import { readBlock } from "../lib/tablebase/solved/solver/table-io.ts";
import { BLOCK_ENTRIES, blocksFor, Directory, tableSizes } from "../lib/tablebase/solved/table-file.ts";

/** Every code that occurs in a file. A palette holds those of its block's legal positions, and no others. */
export function codesIn(ending: Ending, file: Uint8Array): Code[] {
  const directory = new Directory(ending, file, file.length);
  const codes = new Set<Code>();
  for (let block = 0; block < directory.blockCount; block++) {
    const { offset, length } = directory.spanOf(block);
    for (const code of directory.unpack(block, file.subarray(offset, offset + length)).palette) codes.add(code);
  }
  return [...codes];
}

export function readTable(ending: Ending, table: number, file: Uint8Array): Uint16Array {
  const directory = new Directory(ending, file, file.length);
  const blocks = blocksFor(tableSizes(ending)[table] as number);
  const codes = new Uint16Array(blocks * BLOCK_ENTRIES);
  for (let block = 0; block < blocks; block++) readBlock(directory, file, table, block, codes);
  return codes;
}

/** How many legal positions have each verdict. For endings with pawns and no like men, where each entry stands for two. */
export function countVerdicts(ending: Ending, file: Uint8Array, turn: Side): Partial<Record<Category, number>> {
  const rows = new Rows(packedMaterialOf(ending));
  const layout = layoutOf(rows.material, turn);
  const codes = readTable(ending, layout.table, file);
  const [index, legal, tally] = [new RowIndex(layout), new KingSquares(), new Float64Array(NO_CODE + 1)];
  for (const pawns of pawnPlacements(rows)) {
    for (let row = turn * rows.count; row < (turn + 1) * rows.count; row++) {
      const placement = rows.placementOf(row, pawns);
      legal.setLegal(rows.material, placement, turn);
      index.moveTo(placement);
      for (let king = 0; king < 64; king++)
        if (legal.has(king)) (tally[codes[index.placeOf(king)] as Code] as number) += 2;
    }
  }
  const counts: Partial<Record<Category, number>> = {};
  tally.forEach((count, code) => {
    const category = positionCategory(decodeValue(code), 0);
    if (count > 0) counts[category] = (counts[category] ?? 0) + count;
  });
  return counts;
}
