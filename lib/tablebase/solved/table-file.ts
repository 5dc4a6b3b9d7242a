// Reads the directory and the blocks of a `.lucena` file. docs/solved-tables.md describes the format.
// Users keep these files, so any change to the format needs a new version number.

import { brotliDecompressSync, crc32 } from "node:zlib";
import { armiesOf, type Ending } from "../../chess/ending.ts";
import { BLACK, WHITE } from "../../chess/men.ts";
import { layoutOf } from "./layout.ts";
import { packedMaterialOf } from "./placement.ts";

export const MAGIC = "LUCENA";
export const VERSION = 1;
export const HEAD_BYTES = MAGIC.length + 2;
export const ENTRY_BYTES = 8;

export const BLOCK_BITS = 16;
export const BLOCK_ENTRIES = 1 << BLOCK_BITS;
export const NARROW_PALETTE = 256;

/** A block's codes. Each entry is an index into the palette, split into a low and a high byte. */
export interface Block {
  readonly palette: Uint16Array;
  readonly low: Uint8Array;
  readonly high: Uint8Array;
}

export const codeIn = ({ palette, low, high }: Block, entry: number): number =>
  palette[low[entry]! | (high[entry]! << 8)]!;

/** How many entries each of an ending's tables has. Where the armies are alike, one table serves both. */
export function tableSizes(ending: Ending): number[] {
  const [first, second] = armiesOf(ending);
  return (first === second ? [WHITE] : [WHITE, BLACK]).map((turn) => layoutOf(packedMaterialOf(ending), turn).size);
}

export const blocksFor = (entries: number): number => Math.ceil(entries / BLOCK_ENTRIES);

export function headerBytes(ending: Ending): number {
  return tableSizes(ending).reduce((bytes, size) => bytes + blocksFor(size) * ENTRY_BYTES, HEAD_BYTES);
}

/** The checksum covers the ending and the block's number too, so that a block from elsewhere also fails it. */
export function checksum(ending: Ending, block: number, packed: Uint8Array): number {
  return crc32(packed, crc32(`${ending} ${block}`));
}

const ZEROS = new Uint8Array(BLOCK_ENTRIES);

/** The directory at the start of a file says where its blocks lie. Its methods throw an `Error` if the file is damaged. */
export class Directory {
  /** The number of each table's first block. */
  readonly firstBlocks: readonly number[];
  readonly blockCount: number;
  private readonly view: DataView;

  constructor(
    readonly ending: Ending,
    header: Uint8Array,
    private readonly fileSize: number,
  ) {
    this.view = new DataView(header.buffer, header.byteOffset, header.length);
    this.firstBlocks = [0, blocksFor(tableSizes(ending)[0]!)];
    this.blockCount = (headerBytes(ending) - HEAD_BYTES) / ENTRY_BYTES;
    if (header.length < HEAD_BYTES || String.fromCharCode(...header.subarray(0, MAGIC.length)) !== MAGIC) {
      throw new Error("it is no table of Lucena's");
    }
    const version = this.view.getUint16(MAGIC.length, true);
    if (version !== VERSION) throw new Error(`it has format ${version}, and this release reads format ${VERSION}`);
    if (header.length < headerBytes(ending) || this.endOf(this.blockCount - 1) !== fileSize) {
      throw new Error("it is cut short, or holds another ending");
    }
  }

  spanOf(block: number): { offset: number; length: number } {
    const [offset, end] = [this.endOf(block - 1), this.endOf(block)];
    if (offset >= end || end > this.fileSize || end - offset > 4 * BLOCK_ENTRIES)
      throw new Error("its directory is damaged");
    return { offset, length: end - offset };
  }

  check(block: number, packed: Uint8Array): void {
    const expected = this.view.getUint32(HEAD_BYTES + block * ENTRY_BYTES + 4, true);
    if (expected !== checksum(this.ending, block, packed)) throw new Error(`its block ${block} is damaged`);
  }

  unpack(block: number, packed: Uint8Array): Block {
    this.check(block, packed);
    // One chunk holds a narrow block, so that the decoder neither copies nor keeps much spare room.
    const plain = brotliDecompressSync(packed, { chunkSize: BLOCK_ENTRIES + 2 * NARROW_PALETTE + 8 });
    const length = plain.readUInt16LE(0);
    const start = 2 + 2 * length;
    return {
      palette: new Uint16Array(plain.buffer, plain.byteOffset + 2, length),
      low: new Uint8Array(plain.buffer, plain.byteOffset + start, BLOCK_ENTRIES),
      high:
        length > NARROW_PALETTE
          ? new Uint8Array(plain.buffer, plain.byteOffset + start + BLOCK_ENTRIES, BLOCK_ENTRIES)
          : ZEROS,
    };
  }

  private endOf(block: number): number {
    const header = HEAD_BYTES + this.blockCount * ENTRY_BYTES;
    return block < 0 ? header : this.view.getUint32(HEAD_BYTES + block * ENTRY_BYTES, true);
  }
}
