// Looks up codes in the solved tables of a store. A block is unpacked when it is first needed, and is kept while
// memory allows.

import { LRUCache } from "lru-cache";
import type { RequestContext } from "../../analysis/context.ts";
import type { Ending } from "../../chess/ending.ts";
import { BLACK, type Side, WHITE } from "../../chess/men.ts";
import type { Material, ProbeBoard } from "../board.ts";
import { type PagedFile, TableFileError } from "../files/page-cache.ts";
import type { Store } from "../files/store.ts";
import { type OpenTable, TableCache } from "../files/table-cache.ts";
import { type CodeLookup, DRAWN, NO_CODE } from "./code.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { packMaterial, packSquares } from "./placement.ts";
import { BLOCK_BITS, BLOCK_ENTRIES, type Block, codeIn, Directory, headerBytes } from "./table-file.ts";

interface OpenFile extends OpenTable {
  readonly directory: Directory;
  /** The blocks that are unpacked, by their number. */
  readonly blocks: (Block | undefined)[];
}

export interface ReaderMemory {
  /** The limit for the files' directories and for their compressed bytes. */
  readonly packedBytes: number;
  readonly unpackedBytes: number;
}

export class TableReader {
  private readonly tableCache: TableCache<OpenFile>;
  /** This only evicts blocks, the oldest first. A lookup finds its block in `OpenFile.blocks`, which is much quicker. */
  private readonly unpacked: LRUCache<Block, { file: OpenFile; number: number }>;
  /** Most lookups of a probe go to the same table as the one before. */
  private last: { material: Material; turn: Side; layout: Layout; file: OpenFile | undefined } | undefined;

  constructor(store: Store, memory: ReaderMemory) {
    this.tableCache = new TableCache(store, open, memory.packedBytes);
    this.unpacked = new LRUCache({
      maxSize: memory.unpackedBytes,
      sizeCalculation: (_, block) => block.low.buffer.byteLength,
      dispose({ file, number }) {
        file.blocks[number] = undefined;
      },
    });
  }

  /** Runs a probe that needs this board's file. Only such a probe may call `lookUp`. */
  probe<Found>(
    board: ProbeBoard,
    context: RequestContext,
    run: () => Found,
  ): Found | undefined | Promise<Found | undefined> {
    return this.tableCache.probe(context, board.squares.length === 2 ? [] : [layoutFor(board).fileName], () => {
      this.last = undefined;
      return run();
    });
  }

  readonly lookUp: CodeLookup = (board) => {
    const { material, turn } = board;
    if (this.last?.material !== material || this.last.turn !== turn) {
      if (material.men.length === 2) return DRAWN;
      const layout = layoutFor(board);
      this.last = { material, turn, layout, file: this.tableCache.table(layout.fileName) };
    }
    const { layout, file } = this.last;
    if (!file) return NO_CODE;
    const index = layout.indexOf(packSquares(board));
    const number = file.directory.firstBlocks[layout.table]! + (index >> BLOCK_BITS);
    const block = file.blocks[number] ?? this.unpack(file, number);
    return block ? codeIn(block, index & (BLOCK_ENTRIES - 1)) : NO_CODE;
  };

  private unpack(file: OpenFile, number: number): Block | undefined {
    const { directory } = file;
    const { offset, length } = reportingDamage(file.file, () => directory.spanOf(number));
    const packed = file.file.bytes(offset, length);
    if (!packed) return undefined;
    const block = reportingDamage(file.file, () => directory.unpack(number, packed));
    this.unpacked.set(block, { file, number });
    file.blocks[number] = block;
    return block;
  }
}

const layouts = [WHITE, BLACK].map(() => new Map<Material, Layout>());

function layoutFor({ material, turn }: ProbeBoard): Layout {
  let layout = layouts[turn]!.get(material);
  if (!layout) {
    layout = layoutOf(packMaterial(material), turn);
    layouts[turn]!.set(material, layout);
  }
  return layout;
}

function open(file: PagedFile): OpenFile | undefined {
  const { name, size } = file.stored;
  const ending = name.split(".")[0] as Ending;
  const header = file.bytes(0, Math.min(size, headerBytes(ending)));
  if (!header) return undefined;
  const directory = reportingDamage(file, () => new Directory(ending, header, size));
  return {
    file,
    directory,
    blocks: new Array<undefined>(directory.blockCount).fill(undefined),
    memoryBytes: 2 * header.length,
  };
}

function reportingDamage<Result>({ stored }: PagedFile, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new TableFileError([stored], "damaged", (error as Error).message);
  }
}
