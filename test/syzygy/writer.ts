import { closeSync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";
import { ChecksumVerifier } from "../../lib/tablebase/syzygy/checksum.ts";
import { Encoding } from "../../lib/tablebase/syzygy/encoding.ts";
import { Flag, MAGIC } from "../../lib/tablebase/syzygy/header.ts";
import { MOST_VERIFIED_BYTES } from "../../lib/tablebase/syzygy/table.ts";

const little = (number, bytes) => Array.from({ length: bytes }, (_, at) => Math.floor(number / 256 ** at) % 256);
const rounded = (number, multiple) => Math.ceil(number / multiple) * multiple;

/** Symbols 0 to 127 are those values, in 8 bits. Symbols 128 to 191 are the pairs of values below 8, in 7 bits. */
const CODE = [
  ...[8, 7, ...little(128, 2), ...little(0, 2), ...little(192, 2)],
  ...Array.from({ length: 192 }, (_, symbol) =>
    symbol < 128 ? little(symbol + 0xfff000, 3) : little(((symbol - 128) >> 3) + (symbol & 7) * 0x1000, 3),
  ).flat(),
];

/** A block holds as many values as it has bytes. */
function encode(values) {
  let bits = "";
  for (let at = 0; at < values.length; at++) {
    const isPair = values[at] < 8 && values[at + 1] < 8;
    bits += isPair ? (64 + values[at] * 8 + values[++at]).toString(2) : values[at].toString(2).padStart(8, "0");
  }
  return bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

/** The files' codes for letters such as "KRk". */
export const piecesOf = (letters) => [...letters].map((letter) => " PNBRQK  pnbrqk".indexOf(letter));

export const encodingOf = (letters, pawnFile = 0) =>
  new Encoding(piecesOf(letters), /P.*p|p.*P/.test(letters) ? [0, 1] : [0], pawnFile);

/**
 * Writes a Syzygy file whose pieces are in the order of `letters`. `parts` go by pawn file and then, in WDL, by side.
 * Each has `flags`, maybe `maps`, and `values`: one number for all, or a map from index to value. Whatever no index
 * of the map needs stays a hole, so a file of many gigabytes takes a few pages of disk.
 */
export function writeTable(path, letters, parts, blockBits = 6) {
  const isWdl = path.endsWith("w");
  const pawnFiles = /p/i.test(letters) ? 4 : 1;
  const sides = parts.length / pawnFiles;
  const [blockBytes, span] = [2 ** blockBits, 2 ** (blockBits + 3)];
  const header = [...little(isWdl ? MAGIC.wdl : MAGIC.dtz, 4)];
  const align = () => header.length % 2 && header.push(0);
  header.push(letters.length * 16 + (pawnFiles > 1 ? 2 : 0) + (isWdl && sides === 1 ? 0 : 1));
  for (let file = 0; file < pawnFiles; file++) {
    header.push(...[0, ...(/P.*p|p.*P/.test(letters) ? [1] : []), ...piecesOf(letters)].map((half) => half * 17));
  }
  align();
  const stored = [];
  for (const [at, { flags = 0, values }] of parts.entries()) {
    if (typeof values === "number") {
      header.push(flags | Flag.constant, values);
      continue;
    }
    const sparseEntries = Math.ceil(encodingOf(letters, Math.floor(at / sides)).size / span);
    header.push(flags, blockBits, blockBits + 3, 0, ...little(sparseEntries * 8, 4), ...CODE);
    stored.push({ values, sparseEntries });
  }
  for (const { flags, maps = [] } of parts) {
    const width = flags & Flag.wideMaps ? 2 : 1;
    if (width === 2) align();
    header.push(...maps.flatMap((map) => [map.length, ...map].flatMap((number) => little(number, width))));
  }
  align();

  let end = header.length;
  const reserve = (length) => {
    end += length;
    return end - length;
  };
  for (const part of stored) part.sparseIndexAt = reserve(6 * part.sparseEntries);
  for (const part of stored) part.lengthsAt = reserve(16 * part.sparseEntries);
  end = rounded(end, 64);
  for (const part of stored) part.blocksAt = reserve(8 * part.sparseEntries * blockBytes);

  const descriptor = openSync(path, "w");
  const put = (offset, bytes) => writeSync(descriptor, Uint8Array.from(bytes), 0, bytes.length, offset);
  put(0, header);
  for (const { values, sparseIndexAt, lengthsAt, blocksAt } of stored) {
    for (const entry of new Set([...values.keys()].map((index) => Math.floor(index / span)))) {
      put(sparseIndexAt + 6 * entry, [...little(8 * entry + 4, 4), 0, 0]);
      for (let block = 8 * entry; block < 8 * entry + 8; block++) {
        put(lengthsAt + 2 * block, little(blockBytes - 1, 2));
        const inBlock = Array.from({ length: blockBytes }, (_, at) => values.get(block * blockBytes + at) ?? 0);
        put(blocksAt + block * blockBytes, encode(inBlock));
      }
    }
  }
  ftruncateSync(descriptor, end + 16);
  if (end < MOST_VERIFIED_BYTES) {
    const verifier = new ChecksumVerifier(end + 16);
    verifier.update(readFileSync(path));
    put(end, new Uint8Array(verifier.expected().buffer));
  }
  closeSync(descriptor);
}
