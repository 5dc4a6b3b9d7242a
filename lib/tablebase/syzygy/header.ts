import { type Man, ROLE, recoloured, roleOf } from "../../chess/men.ts";
import type { StoredFile } from "../files/store.ts";
import type { Blocks } from "./blocks.ts";
import { CHECKSUM_BYTES } from "./checksum.ts";
import { Cursor } from "./cursor.ts";
import { endingOf, type Material, materialOf } from "./material.ts";
import { Numbering } from "./numbering.ts";

export const MAGIC = { wdl: 0x5d23e871, dtz: 0xa50c66d7 } as const;
export const Flag = { blackToMove: 1, mapped: 2, exactWins: 4, exactLosses: 8, wideMaps: 16, constant: 128 } as const;

/** Eight codes of 4,095 symbols fit in this. */
export const LONGEST_HEADER = 128 * 1024;

/** The positions with one side to move and, in a table with pawns, the first leader on one file. */
export interface Part {
  readonly numbering: Numbering;
  readonly flags: number;
  /** A number where all positions have the same value. */
  readonly values: Blocks | number;
  /** In DTZ, what the values stand for: in wins, losses, cursed wins and blessed losses. */
  maps: readonly (readonly number[])[] | undefined;
}

export interface Header {
  /** In the file's colours, which need not be those of its name. */
  readonly material: Material;
  readonly isSymmetric: boolean;
  /** By pawn file, and then by side to move where the file has both. */
  readonly parts: readonly (readonly Part[])[];
  readonly length: number;
  /** Where the landmarks and lengths end. */
  readonly indexEnd: number;
}

/** Throws a `RangeError` that says what is wrong. */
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
  const numberings = (ending.includes("P") ? [0, 1, 2, 3] : [0]).map((pawnFile) => {
    const digits = cursor.take(/P.*v.*P/.test(ending) ? 2 : 1);
    const both = cursor.take(ending.length - 1);
    return (isWdl && !isSymmetric ? [0, 4] : [0]).map((shift) => {
      const half = (byte: number): number => (byte >> shift) & 15;
      const pieces = Array.from(both, half);
      sorted ??= pieces.toSorted((a, b) => a - b);
      const isSame = pieces.toSorted((a, b) => a - b).join() === sorted.join();
      if (!isSame || endingOf(pieces) !== ending || !isOrderly(pieces)) throw new RangeError(`it is not of ${ending}`);
      return new Numbering(pieces, Array.from(digits, half), pawnFile);
    });
  });
  cursor.align(2);
  const parts = numberings.map((sides) => sides.map((numbering) => readPart(cursor, numbering, isWdl)));
  if (!isWdl) for (const part of parts.flat()) part.maps = readMaps(cursor, part.flags);
  cursor.align(2);

  const length = cursor.at;
  const indexEnd = locateBlocks(cursor, parts.flat());
  if (cursor.at + CHECKSUM_BYTES > size) throw new RangeError("it is cut short");
  return { material: materialOf(sorted!), isSymmetric, parts, length, indexEnd };
}

/** Whether pawns come first, and like pieces together. */
function isOrderly(pieces: readonly Man[]): boolean {
  return pieces.every((piece, at) => {
    const before = pieces[at - 1] ?? piece;
    return (
      before === piece || (pieces.indexOf(piece) === at && (roleOf(piece) > ROLE.pawn || before === recoloured(piece)))
    );
  });
}

function readPart(cursor: Cursor, numbering: Numbering, isWdl: boolean): Part {
  const flags = cursor.number(1);
  if (flags & Flag.constant) {
    const value = cursor.number(1);
    return { numbering, flags, values: isWdl ? value : 0, maps: undefined };
  }
  const blockBytes = 2 ** cursor.number(1);
  const span = 2 ** cursor.number(1);
  const spareLengths = cursor.number(1);
  const blockCount = cursor.number(4);
  const longest = cursor.number(1);
  const shortest = cursor.number(1);
  if (blockBytes < 16 || blockBytes > 1024 || span < 2 || span > 2 ** 30)
    throw new RangeError("its blocks have no valid size");
  if (shortest < 1 || shortest > longest || longest > 32) throw new RangeError("a code is invalid");
  const firstSymbols = cursor.numbers(longest - shortest + 1, 2);
  const code = { shortest, firstSymbols, pairs: cursor.take(3 * cursor.number(2)).slice() };
  cursor.align(2);
  const lengthCount = blockCount + spareLengths;
  const unplaced = { landmarksAt: 0, lengthsAt: 0, blocksAt: 0, codebook: undefined };
  return {
    numbering,
    flags,
    values: { code, blockBytes, blockCount, lengthCount, span, ...unplaced },
    maps: undefined,
  };
}

function readMaps(cursor: Cursor, flags: number): Part["maps"] {
  if (!(flags & Flag.mapped)) return undefined;
  const width = flags & Flag.wideMaps ? 2 : 1;
  cursor.align(width);
  return Array.from({ length: 4 }, () => cursor.numbers(cursor.number(width), width));
}

/** All parts' landmarks come first, then all their lengths, then all their blocks. Returns where the lengths end. */
function locateBlocks(cursor: Cursor, parts: readonly Part[]): number {
  const stored = parts.flatMap(({ numbering, values }) => (typeof values === "number" ? [] : { numbering, values }));
  for (const { numbering, values } of stored)
    values.landmarksAt = cursor.skip(6 * Math.ceil(numbering.size / values.span));
  for (const { values } of stored) values.lengthsAt = cursor.skip(2 * values.lengthCount);
  const indexEnd = cursor.at;
  for (const { values } of stored) {
    cursor.align(64);
    values.blocksAt = cursor.skip(values.blockCount * values.blockBytes);
  }
  return indexEnd;
}
