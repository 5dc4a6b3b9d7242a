// Turns the blocks of a file into arrays of codes, and such arrays into a file.

import { brotliCompressSync, constants } from "node:zlib";
import type { Ending } from "../../../chess/ending.ts";
import { type Code, NO_CODE } from "../code.ts";
import {
  BLOCK_ENTRIES,
  checksum,
  type Directory,
  ENTRY_BYTES,
  HEAD_BYTES,
  headerBytes,
  MAGIC,
  NARROW_PALETTE,
  VERSION,
} from "../table-file.ts";

const COMPRESSION = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 17 },
  chunkSize: 65_536,
};

/** Unpacks one block of a table into its place in `codes`, which has room for a whole number of blocks. */
export function readBlock(
  directory: Directory,
  file: Uint8Array,
  table: number,
  block: number,
  codes: Uint16Array,
): void {
  const number = directory.firstBlocks[table]! + block;
  const { offset, length } = directory.spanOf(number);
  const { palette, low, high } = directory.unpack(number, file.subarray(offset, offset + length));
  const target = codes.subarray(block * BLOCK_ENTRIES);
  for (let entry = 0; entry < BLOCK_ENTRIES; entry++) target[entry] = palette[low[entry]! | (high[entry]! << 8)]!;
}

/** The copy lets go of the compressor's spare room. */
export function packBlock(codes: Uint16Array): Uint8Array<ArrayBuffer> {
  return new Uint8Array(brotliCompressSync(encodeBlock(codes), COMPRESSION));
}

/** Puts the directory in front of an ending's packed blocks. */
export function fileOf(ending: Ending, blocks: readonly Uint8Array[]): Buffer {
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

const UNSEEN = -2;
/** Each code's index in the palette of the block that is being encoded. NO_CODE has -1, which keeps the index before. */
const places = new Int16Array(NO_CODE + 1).fill(UNSEEN).fill(-1, NO_CODE);
const planes = Buffer.alloc(2 * BLOCK_ENTRIES);

/** A block is the palette's length, the palette, the entries' low bytes and, where the palette needs them, their high bytes. */
function encodeBlock(codes: Uint16Array): Buffer {
  const palette: Code[] = [];
  // Nobody reads an illegal position's entry, so it repeats its neighbour's, which compresses best.
  for (let entry = 0, place = 0; entry < BLOCK_ENTRIES; entry++) {
    const code = codes[entry]!;
    if (places[code] === UNSEEN) places[code] = palette.push(code) - 1;
    const own = places[code]!;
    place = own ^ ((own ^ place) & (own >> 31));
    planes[entry] = place;
    planes[BLOCK_ENTRIES + entry] = place >> 8;
  }
  for (const code of palette) places[code] = UNSEEN;
  const head = Buffer.from(Uint16Array.of(palette.length, ...palette).buffer);
  return Buffer.concat([head, palette.length > NARROW_PALETTE ? planes : planes.subarray(0, BLOCK_ENTRIES)]);
}
