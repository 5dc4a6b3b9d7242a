// Holds the tables of the ending that is being solved, in the order of its file.
//
// Solving goes through stages, and it is known beforehand which stages write or read a block. A block is in memory only
// from the first of them to the last. It is then packed, and another block takes its place.

import { BLACK, ROLE, roleOf, type Side, sideOf, WHITE } from "../../../chess/men.ts";
import { NO_CODE } from "../code.ts";
import { layoutOf } from "../layout.ts";
import { manIn, type Placement, slotsOf, withSquare } from "../placement.ts";
import { BLOCK_BITS, BLOCK_ENTRIES, blocksFor, tableSizes } from "../table-file.ts";
import { lowestBit } from "./bitboards.ts";
import { RowIndex, type Table } from "./row-index.ts";
import type { Rows, Slice } from "./slices.ts";
import { packBlock } from "./table-io.ts";
import type { Team } from "./team.ts";

/** The positions of a slice that have one side to move. */
export interface HalfSlice {
  readonly pawns: Placement;
  readonly turn: Side;
}

export class NewTables {
  /** The table of each side to move. */
  readonly tables: readonly Table[];
  private readonly codes: Uint16Array;
  /** The number in the file of each side's first block. */
  private readonly firstBlocks: readonly number[];
  /** Where in `codes` each block of the file lies while it is in memory. */
  private readonly starts: Int32Array;
  /** For each stage, these list the blocks that it is the first to use, and those that it is the last to use. */
  private readonly opening: number[][];
  private readonly closing: number[][];

  /** `stages` lists what each stage writes or reads. */
  constructor(
    private readonly rows: Rows,
    stages: readonly (readonly HalfSlice[])[],
    private readonly team: Team,
  ) {
    const layouts = [WHITE, BLACK].map((turn) => layoutOf(rows.material, turn));
    const blockCounts = tableSizes(layouts[0]!.ending).map(blocksFor);
    this.firstBlocks = layouts.map(({ table }) => table * blockCounts[0]!);
    this.starts = new Int32Array(blockCounts.reduce((sum, count) => sum + count));

    const firstStages = this.starts.map(() => stages.length - 1);
    const lastStages = this.starts.map(() => -1);
    stages.forEach((halves, stage) => {
      for (const half of halves) {
        this.visitBlocks(half, (block) => {
          firstStages[block] = Math.min(firstStages[block]!, stage);
          lastStages[block] = stage;
        });
      }
    });
    this.opening = stages.map(() => []);
    this.closing = stages.map(() => []);
    firstStages.forEach((first, block) => {
      this.opening[first]!.push(block);
      this.closing[Math.max(first, lastStages[block]!)]!.push(block);
    });

    const free: number[] = [];
    let places = 0;
    this.opening.forEach((blocks, stage) => {
      for (const block of blocks) this.starts[block] = free.pop() ?? BLOCK_ENTRIES * places++;
      for (const block of this.closing[stage]!) free.push(this.starts[block]!);
    });
    this.codes = team.allocate(Uint16Array, places * BLOCK_ENTRIES);
    this.tables = layouts.map((layout, turn) => ({
      codes: this.codes,
      index: new RowIndex(layout, this.starts.slice(this.firstBlocks[turn])),
    }));
  }

  /** Makes room for the blocks that a stage is the first to write. */
  open(stage: number): void {
    const blocks = this.opening[stage]!;
    this.team.each(blocks.length, (job) => this.codesOf(blocks[job]!).set(ILLEGAL_BLOCK));
  }

  /** Packs the blocks that no later stage needs. */
  close(stage: number, deliver: (block: number, packed: Uint8Array<ArrayBuffer>) => void): void {
    const blocks = this.closing[stage]!;
    this.team.each(blocks.length, (job) => deliver(blocks[job]!, packBlock(this.codesOf(blocks[job]!))));
  }

  writeRow({ legal, matePlies, zeroingPlies }: Slice, pawns: Placement, row: number): void {
    const { rows, codes } = this;
    if ((legal[row * 2]! | legal[row * 2 + 1]!) === 0 || rows.swappedRow(row) < row) return;
    const { index } = this.tables[rows.turnOf(row)]!;
    index.moveTo(rows.placementOf(row, pawns));
    for (let word = row * 2; word < row * 2 + 2; word++) {
      for (let bits = legal[word]!; bits !== 0; bits &= bits - 1) {
        const at = (word << 5) | lowestBit(bits);
        codes[index.placeOf(at & 63)] = (matePlies[at]! << 8) | zeroingPlies[at]!;
      }
    }
  }

  private codesOf(block: number): Uint16Array {
    return this.codes.subarray(this.starts[block], this.starts[block]! + BLOCK_ENTRIES);
  }

  private visitBlocks({ pawns, turn }: HalfSlice, visit: (block: number) => void): void {
    const { material, pawnSlots } = this.rows;
    const layout = layoutOf(material, turn);
    const visitRun = (start: number, length: number) => {
      for (let block = start >> BLOCK_BITS; block < blocksFor(start + length); block++)
        visit(this.firstBlocks[turn]! + block);
    };
    if (pawnSlots.length === 0) {
      visitRun(0, layout.size);
      return;
    }
    // The pawns and the mover's pieces choose a run of entries. The kings choose whether the board is mirrored.
    const symmetries = [layout.kingPair(0, 16) & 7, layout.kingPair(7, 23) & 7];
    const pieces = slotsOf(material).filter((slot) => roleOf(manIn(material, slot)) !== ROLE.pawn);
    const place = (placement: Placement, squares: readonly number[]): void => {
      const slot = pieces[squares.length];
      if (slot === undefined) {
        for (const symmetry of symmetries) {
          const index = layout.indexOfMen(placement, symmetry);
          visitRun(index - (index % layout.runLength), layout.runLength);
        }
        return;
      }
      const isMovers = sideOf(manIn(material, slot)) === turn;
      const isLike = squares.length > 0 && manIn(material, slot) === manIn(material, slot - 1);
      for (let square = isMovers ? 0 : slot; square <= (isMovers ? 63 : slot); square++) {
        if (!(isLike && squares.includes(square))) place(withSquare(placement, slot, square), [...squares, square]);
      }
    };
    place(pawns, []);
  }
}

const ILLEGAL_BLOCK = new Uint16Array(BLOCK_ENTRIES).fill(NO_CODE);
