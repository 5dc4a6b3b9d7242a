import type { RequestContext } from "../../analysis/context.ts";
import type { Ending } from "../../chess/ending.ts";
import type { Side } from "../../chess/men.ts";
import { type PagedFile, TableFileError } from "../files/page-cache.ts";
import type { Store } from "../files/store.ts";
import { type OpenTable, TableCache } from "../files/table-cache.ts";
import { type Code, DRAWN, NO_CODE } from "./code.ts";
import { type Layout, layoutOf } from "./layout.ts";
import type { Lookup } from "./moves.ts";
import { BARE_KINGS, type Material, type Placement } from "./placement.ts";
import { BLOCK_BITS, BLOCK_ENTRIES, type Block, codeIn, Directory, headerBytes } from "./table-file.ts";

interface OpenFile extends OpenTable {
  readonly directory: Directory;
  readonly blocks: (Block | undefined)[];
}

export interface ReaderMemory {
  /** For the files' directories, and for their bytes on the way to being unpacked. */
  readonly packedBytes: number;
  readonly unpackedBytes: number;
}

/** Looks codes up in the table files of a store. A block is unpacked when first needed, and kept while memory allows. */
export class TableReader {
  private readonly tableCache: TableCache<OpenFile>;
  /** The blocks in memory, the oldest first. */
  private readonly unpacked = new Set<{ file: OpenFile; number: number; bytes: number }>();
  private unpackedBytes = 0;
  /** Most lookups of a probe go to the same table. */
  private last: { material: Material; turn: Side; layout: Layout; file: OpenFile | undefined } | undefined;

  constructor(
    store: Store,
    private readonly memory: ReaderMemory,
  ) {
    this.tableCache = new TableCache(store, open, memory.packedBytes);
  }

  /** Runs a probe that needs this material's file, and calls `lookUp`. */
  consult<Found>(
    material: Material,
    context: RequestContext,
    probe: () => Found,
  ): Found | undefined | Promise<Found | undefined> {
    return this.tableCache.probe(context, material === BARE_KINGS ? [] : [layoutOf(material, 0).fileName], () => {
      this.last = undefined;
      return probe();
    });
  }

  readonly lookUp: Lookup = (material: Material, placement: Placement, turn: Side): Code => {
    if (this.last?.material !== material || this.last.turn !== turn) {
      if (material === BARE_KINGS) return DRAWN;
      const layout = layoutOf(material, turn);
      this.last = { material, turn, layout, file: this.tableCache.table(layout.fileName) };
    }
    const { layout, file } = this.last;
    if (!file) return NO_CODE;
    const index = layout.indexOf(placement);
    const number = file.directory.firstBlocks[layout.table]! + (index >> BLOCK_BITS);
    const block = file.blocks[number] ?? this.unpack(file, number);
    return block ? codeIn(block, index & (BLOCK_ENTRIES - 1)) : NO_CODE;
  };

  private unpack(file: OpenFile, number: number): Block | undefined {
    const { directory } = file;
    const { offset, length } = blaming(file.file, () => directory.spanOf(number));
    const packed = file.file.bytes(offset, length);
    if (!packed) return undefined;
    const block = blaming(file.file, () => directory.unpack(number, packed));
    const bytes = block.low.buffer.byteLength;
    this.unpackedBytes += bytes;
    for (const oldest of this.unpacked) {
      if (this.unpackedBytes <= this.memory.unpackedBytes) break;
      oldest.file.blocks[oldest.number] = undefined;
      this.unpackedBytes -= oldest.bytes;
      this.unpacked.delete(oldest);
    }
    this.unpacked.add({ file, number, bytes });
    file.blocks[number] = block;
    return block;
  }
}

function open(file: PagedFile): OpenFile | undefined {
  const { name, size } = file.stored;
  const ending = name.split(".")[0] as Ending;
  const header = file.bytes(0, Math.min(size, headerBytes(ending)));
  if (!header) return undefined;
  const directory = blaming(file, () => new Directory(ending, header, size));
  return {
    file,
    directory,
    blocks: new Array<undefined>(directory.blockCount).fill(undefined),
    memoryBytes: 2 * header.length,
  };
}

function blaming<Result>({ stored }: PagedFile, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new TableFileError([stored], "damaged", (error as Error).message);
  }
}
