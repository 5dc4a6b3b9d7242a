// Reads the header of a Syzygy file. Its generator defines the format: https://github.com/syzygy1/tb
//
// A file is split into subtables: one for each side to move that it holds and, with pawns, for each file from a to d
// of the first lead pawn. After the magic number come these sections, and each has an item for every subtable: the
// order of the men, the Huffman codes, the value maps (in DTZ only), the sparse indexes, the block lengths and the
// blocks. The first three are the header. The file ends with a checksum.

import { canonical, endingOfMen } from "../../chess/ending.ts";
import { type Man, ROLE, recoloured, roleOf } from "../../chess/men.ts";
import { type Material, materialOf } from "../board.ts";
import type { StoredFile } from "../files/store.ts";
import { CHECKSUM_BYTES } from "./checksum.ts";
import { type PairsData, SPARSE_ENTRY_BYTES } from "./decompress.ts";
import { Encoding } from "./encoding.ts";

export const MAGIC = { wdl: 0x5d23e871, dtz: 0xa50c66d7 } as const;
export const Flag = { blackToMove: 1, mapped: 2, exactWins: 4, exactLosses: 8, wideMaps: 16, constant: 128 } as const;

/** This has room for eight Huffman codes of 4,095 symbols each, which is the most that a file can have. */
export const MOST_HEADER_BYTES = 128 * 1024;

export interface Subtable {
  readonly encoding: Encoding;
  readonly flags: number;
  /** This is a plain number where all positions have the same value. */
  readonly values: PairsData | number;
  /** The distances that a DTZ file's values stand for: in wins, in losses, in cursed wins and in blessed losses. */
  dtzMaps: readonly (readonly number[])[] | undefined;
}

export interface Header {
  /** The material has the file's colours, which need not be those of its name. */
  readonly material: Material;
  /** Whether both sides have the same men. */
  readonly isSymmetric: boolean;
  /** They are listed by pawn file, and then by side to move where the file has both. */
  readonly subtables: readonly (readonly Subtable[])[];
  readonly length: number;
  /** The offset at which the sparse indexes and block lengths end. */
  readonly indexEnd: number;
}

/** Throws a `RangeError` that says what is wrong with the file. */
export function readHeader(bytes: Uint8Array, { name, size }: StoredFile): Header {
  const ending = name.slice(0, -".rtbw".length);
  const isWdl = name.endsWith("w");
  const [white, black] = ending.split("v");
  const isSymmetric = white === black;
  const cursor = new Cursor(bytes);
  if (size < 4 || cursor.number(4) !== (isWdl ? MAGIC.wdl : MAGIC.dtz)) throw new RangeError("it is no Syzygy file");
  if (size % 64 !== CHECKSUM_BYTES) throw new RangeError("it is cut short or has grown");
  // The next byte only repeats what the name says.
  cursor.skip(1);

  let sorted: Man[] | undefined;
  const encodings = (ending.includes("P") ? [0, 1, 2, 3] : [0]).map((pawnFile) => {
    const orderBytes = cursor.take(/P.*v.*P/.test(ending) ? 2 : 1);
    const menBytes = cursor.take(ending.length - 1);
    // The low half of each byte is for White to move, and the high half is for Black.
    return (isWdl && !isSymmetric ? [0, 4] : [0]).map((shift) => {
      const half = (byte: number): number => (byte >> shift) & 15;
      const men = Array.from(menBytes, half);
      sorted ??= men.toSorted((a, b) => a - b);
      const isSame = men.toSorted((a, b) => a - b).join() === sorted.join();
      if (!isSame || canonical(endingOfMen(men)) !== ending || !isGrouped(men))
        throw new RangeError(`it is not of ${ending}`);
      return new Encoding(men, Array.from(orderBytes, half), pawnFile);
    });
  });
  cursor.align(2);
  const subtables = encodings.map((sides) => sides.map((encoding) => readSubtable(cursor, encoding, isWdl)));
  if (!isWdl) for (const subtable of subtables.flat()) subtable.dtzMaps = readDtzMaps(cursor, subtable.flags);
  cursor.align(2);

  const length = cursor.at;
  const indexEnd = locateData(cursor, subtables.flat());
  if (cursor.at + CHECKSUM_BYTES > size) throw new RangeError("it is cut short");
  return { material: materialOf(sorted!), isSymmetric, subtables, length, indexEnd };
}

/** Whether the pawns come first and like men come together, as the encoding needs. */
function isGrouped(men: readonly Man[]): boolean {
  return men.every((man, at) => {
    const before = men[at - 1] ?? man;
    return before === man || (men.indexOf(man) === at && (roleOf(man) > ROLE.pawn || before === recoloured(man)));
  });
}

function readSubtable(cursor: Cursor, encoding: Encoding, isWdl: boolean): Subtable {
  const flags = cursor.number(1);
  if (!(flags & Flag.constant)) return { encoding, flags, values: readPairsData(cursor), dtzMaps: undefined };
  const value = cursor.number(1);
  return { encoding, flags, values: isWdl ? value : 0, dtzMaps: undefined };
}

function readPairsData(cursor: Cursor): PairsData {
  const blockBytes = 2 ** cursor.number(1);
  const span = 2 ** cursor.number(1);
  const padding = cursor.number(1);
  const blockCount = cursor.number(4);
  const maxLength = cursor.number(1);
  const minLength = cursor.number(1);
  if (blockBytes < 16 || blockBytes > 1024 || span < 2 || span > 2 ** 30)
    throw new RangeError("its blocks have no valid size");
  if (minLength < 1 || minLength > maxLength || maxLength > 32) throw new RangeError("a code is invalid");
  const lowestSymbols = cursor.numbers(maxLength - minLength + 1, 2);
  const code = { minLength, lowestSymbols, pairs: cursor.take(3 * cursor.number(2)).slice() };
  cursor.align(2);
  const offsets = { sparseIndexOffset: 0, blockLengthsOffset: 0, blocksOffset: 0 };
  return { code, blockBytes, blockCount, blockLengthCount: blockCount + padding, span, ...offsets, decoder: undefined };
}

function readDtzMaps(cursor: Cursor, flags: number): Subtable["dtzMaps"] {
  if (!(flags & Flag.mapped)) return undefined;
  const width = flags & Flag.wideMaps ? 2 : 1;
  cursor.align(width);
  return Array.from({ length: 4 }, () => cursor.numbers(cursor.number(width), width));
}

/** Fills in the offsets of the sections after the header, and returns the offset at which the block lengths end. */
function locateData(cursor: Cursor, subtables: readonly Subtable[]): number {
  const stored = subtables.flatMap(({ encoding, values }) => (typeof values === "number" ? [] : { encoding, values }));
  for (const { encoding, values } of stored)
    values.sparseIndexOffset = cursor.skip(SPARSE_ENTRY_BYTES * Math.ceil(encoding.size / values.span));
  for (const { values } of stored) values.blockLengthsOffset = cursor.skip(2 * values.blockLengthCount);
  const indexEnd = cursor.at;
  for (const { values } of stored) {
    cursor.align(64);
    values.blocksOffset = cursor.skip(values.blockCount * values.blockBytes);
  }
  return indexEnd;
}

/** Reads a header's little-endian numbers in turn. */
class Cursor {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  take(length: number): Uint8Array {
    this.at += length;
    if (this.at > this.bytes.length) throw new RangeError("its header is cut short");
    return this.bytes.subarray(this.at - length, this.at);
  }

  number(bytes: number): number {
    return this.take(bytes).reduceRight((higher, byte) => higher * 256 + byte, 0);
  }

  numbers(count: number, bytes: number): number[] {
    return Array.from({ length: count }, () => this.number(bytes));
  }

  /** Passes over bytes that need not be at hand, and returns where they start. */
  skip(length: number): number {
    this.at += length;
    return this.at - length;
  }

  align(multiple: number): void {
    this.at = Math.ceil(this.at / multiple) * multiple;
  }
}
