// Reads a whole table from a file into an array of codes, and writes a file from such arrays.
// An array must have room for a whole number of blocks.

import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import type { Ending } from "../../../chess/ending.ts";
import { type Code, NO_CODE } from "../code.ts";
import {
  BLOCK_ENTRIES,
  blocksFor,
  checksum,
  Directory,
  ENTRY_BYTES,
  HEAD_BYTES,
  headerBytes,
  MAGIC,
  NARROW_PALETTE,
  tableSizes,
  VERSION,
} from "../table-file.ts";

const COMPRESSION = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 17 },
  chunkSize: 65_536,
};
/** Node compresses these on other cores, where any are idle. */
const BLOCKS_AT_ONCE = 8;

const compress = promisify(brotliCompress);

export function readTable(ending: Ending, table: number, file: Uint8Array, codes: Uint16Array): void {
  const directory = new Directory(ending, file, file.length);
  for (let block = 0; block < blocksFor(tableSizes(ending)[table]!); block++) {
    const number = directory.firstBlocks[table]! + block;
    const { offset, length } = directory.spanOf(number);
    const { palette, low, high } = directory.unpack(number, file.subarray(offset, offset + length));
    const target = codes.subarray(block * BLOCK_ENTRIES);
    for (let entry = 0; entry < BLOCK_ENTRIES; entry++) target[entry] = palette[low[entry]! | (high[entry]! << 8)]!;
  }
}

/** `codesOf` is asked for each table in turn. */
export async function writeFile(ending: Ending, codesOf: (table: number) => Uint16Array): Promise<Buffer> {
  const packing: Promise<Buffer>[] = [];
  for (const [table, size] of tableSizes(ending).entries()) {
    const codes = codesOf(table);
    for (let start = 0; start < size; start += BLOCK_ENTRIES) {
      // The copy lets go of the compressor's spare room.
      packing.push(
        compress(encodeBlock(codes.subarray(start, start + BLOCK_ENTRIES)), COMPRESSION).then((packed) =>
          Buffer.from(packed),
        ),
      );
      await packing.at(-BLOCKS_AT_ONCE);
    }
  }
  const blocks = await Promise.all(packing);
  const header = Buffer.alloc(headerBytes(ending));
  header.writeUInt16LE(VERSION, header.write(MAGIC));
  let end = header.length;
  blocks.forEach((packed, number) => {
    end += packed.length;
    header.writeUInt32LE(end, HEAD_BYTES + number * ENTRY_BYTES);
    header.writeUInt32LE(checksum(ending, number, packed), HEAD_BYTES + number * ENTRY_BYTES + 4);
  });
  return Buffer.concat([header, ...blocks]);
}

/** Each code's index in the palette of the block that is being encoded, or -1. */
const places = new Int16Array(NO_CODE + 1).fill(-1);
const planes = Buffer.alloc(2 * BLOCK_ENTRIES);

/** A block is the palette's length, the palette, the entries' low bytes and, where the palette needs them, their high bytes. */
function encodeBlock(codes: Uint16Array): Buffer {
  const palette: Code[] = [];
  // Nobody reads an illegal position's entry, so it repeats its neighbour's, which compresses best.
  for (let entry = 0, place = 0; entry < BLOCK_ENTRIES; entry++) {
    const code = codes[entry]!;
    if (code !== NO_CODE) {
      if (places[code]! < 0) places[code] = palette.push(code) - 1;
      place = places[code]!;
    }
    planes[entry] = place;
    planes[BLOCK_ENTRIES + entry] = place >> 8;
  }
  for (const code of palette) places[code] = -1;
  const head = Buffer.from(Uint16Array.of(palette.length, ...palette).buffer);
  return Buffer.concat([head, palette.length > NARROW_PALETTE ? planes : planes.subarray(0, BLOCK_ENTRIES)]);
}
