// Finds the value at an index in the compressed data of a Syzygy table.
//
// The values were compressed in two steps. First, frequent pairs of symbols were replaced by new symbols, again and
// again (Re-Pair: https://en.wikipedia.org/wiki/Re-Pair). A symbol thus stands for one value or for two other symbols.
// Then the symbols were written in a canonical Huffman code (https://en.wikipedia.org/wiki/Canonical_Huffman_code),
// in blocks of a fixed number of bytes.
//
// Blocks hold different numbers of values, so a lookup takes three reads. The sparse index names a block near the
// wanted one, the list of block lengths leads from there to the right block, and that block is decoded up to the value.

import { BYTES_PER_SCRATCH_WORD, PAGE_BYTES, type Page, type PagedFile, withinPage } from "../files/page-cache.ts";

/** An entry of the sparse index is a block number of 4 bytes and an offset of 2. */
export const SPARSE_ENTRY_BYTES = 6;

/** A sound file has far fewer blocks than this between two entries of its sparse index. */
const MOST_BLOCKS_WALKED = 2 ** 16;
const MOST_VALUES_IN_A_BLOCK = 2 ** 16;

/** How the values of one subtable are compressed, and where they lie in the file. */
export interface PairsData {
  readonly code: HuffmanHeader;
  readonly blockBytes: number;
  readonly blockCount: number;
  /** The list of lengths goes on past the last block, so that the last sparse entry has something to point at. */
  readonly blockLengthCount: number;
  /** The sparse index has an entry for each `span` values. It says where the middle one of them is. */
  readonly span: number;
  sparseIndexOffset: number;
  blockLengthsOffset: number;
  blocksOffset: number;
  /** The decoder is built when the first block is read. */
  decoder: BlockDecoder | undefined;
}

export interface HuffmanHeader {
  readonly minLength: number;
  /** The lowest symbol of each code length, from `minLength` up. Longer codes have lower symbols. */
  readonly lowestSymbols: readonly number[];
  /** Each symbol has two 12-bit numbers here: the two symbols that it stands for, or a value and `LEAF`. */
  readonly pairs: Uint8Array;
}

/** Returns NaN while a page is missing, and throws a `RangeError` where the data makes no sense. */
export function decompress(file: PagedFile, data: PairsData, index: number): number {
  const { span, blockLengthsOffset, blockLengthCount, blockBytes } = data;
  const entry = Math.floor(index / span);
  const entryOffset = data.sparseIndexOffset + SPARSE_ENTRY_BYTES * entry;
  let page = file.pageAt(entryOffset);
  if (!page) return Number.NaN;
  let block = page.view.getUint32(withinPage(entryOffset), true);
  let skip = page.view.getUint16(withinPage(entryOffset) + 4, true) + ((index - (entry + 0.5) * span) | 0);

  // `skip` counts the values from the start of `block` to the wanted one. The walk ends when it lies within the block.
  let pageStart = -PAGE_BYTES;
  for (let steps = 0; ; steps++) {
    if (skip < 0) block--;
    if (block < 0 || block >= blockLengthCount || steps > MOST_BLOCKS_WALKED)
      throw new RangeError("an index leads nowhere");
    const at = blockLengthsOffset + 2 * block;
    if (at < pageStart || at >= pageStart + PAGE_BYTES) {
      pageStart = at - withinPage(at);
      page = file.pageAt(at);
    }
    if (!page) return Number.NaN;
    const length = page.view.getUint16(withinPage(at), true) + 1;
    if (skip < 0) skip += length;
    else if (skip < length) break;
    else {
      skip -= length;
      block++;
    }
  }

  if (block >= data.blockCount) throw new RangeError("an index leads nowhere");
  const blockOffset = data.blocksOffset + block * blockBytes;
  page = file.pageAt(blockOffset);
  if (!page) return Number.NaN;
  data.decoder ??= new BlockDecoder(data.code);
  const start = withinPage(blockOffset);
  return data.decoder.valueIn(page, start, start + blockBytes, skip);
}

const LEAF = 0xfff;
const PREFIX_BITS = 11;
const BITS_PER_CHECKPOINT = 8 * BYTES_PER_SCRATCH_WORD;

class BlockDecoder {
  /** The lowest code of each length, padded to 32 bits, and the symbol that it stands for. */
  private readonly lowestCodes = new Uint32Array(33);
  private readonly lowestSymbols = new Int32Array(33);
  /** The least length that a code can have, given its first bits. */
  private readonly minLengths = new Uint8Array(1 << PREFIX_BITS);
  /** The two halves of each symbol, and the number of values that it stands for. */
  private readonly lefts: Uint16Array;
  private readonly rights: Uint16Array;
  private readonly counts: Uint16Array;

  constructor({ minLength, lowestSymbols, pairs }: HuffmanHeader) {
    this.lowestSymbols.set(lowestSymbols, minLength);
    const maxLength = minLength + lowestSymbols.length - 1;
    for (let length = maxLength, lowest = 0; length >= minLength; length--) {
      if (length < maxLength) lowest = (lowest + this.lowestSymbols[length]! - this.lowestSymbols[length + 1]!) / 2;
      if (!Number.isInteger(lowest) || lowest < 0 || lowest >= 2 ** length) throw new RangeError("a code is invalid");
      this.lowestCodes[length] = lowest * 2 ** (32 - length);
      this.minLengths.fill(length, this.lowestCodes[length]! >>> (32 - PREFIX_BITS));
    }
    const symbols = pairs.length / 3;
    this.lefts = new Uint16Array(symbols);
    this.rights = new Uint16Array(symbols);
    this.counts = new Uint16Array(symbols);
    for (let symbol = 0, at = 0; symbol < symbols; symbol++, at += 3) {
      this.lefts[symbol] = pairs[at]! | ((pairs[at + 1]! & 15) << 8);
      this.rights[symbol] = (pairs[at + 1]! >> 4) | (pairs[at + 2]! << 4);
    }
    for (let symbol = 0; symbol < symbols; symbol++) this.countValues(symbol, 0);
  }

  private countValues(symbol: number, depth: number): number {
    const { lefts, rights, counts } = this;
    if (symbol >= counts.length || depth > 1000) throw new RangeError("a symbol is invalid");
    if (counts[symbol]) return counts[symbol];
    const left = lefts[symbol]!;
    const right = rights[symbol]!;
    const count = right === LEAF ? 1 : this.countValues(left, depth + 1) + this.countValues(right, depth + 1);
    if (count >= MOST_VALUES_IN_A_BLOCK) throw new RangeError("a symbol is too long");
    counts[symbol] = count;
    // A symbol that repeats one value becomes a leaf, so that it never has to be expanded.
    if (rights[right] === LEAF && rights[left] === LEAF && lefts[left] === lefts[right]) {
      lefts[symbol] = lefts[left]!;
      rights[symbol] = LEAF;
    }
    return count;
  }

  /**
   * Returns the value that follows `skip` others in the block from `start` to `end`.
   *
   * A Huffman code can only be read from its start. To save later lookups that work, decoding leaves checkpoints in
   * the page's scratch words. A checkpoint is 256 times the number of values so far, plus the bit where a code starts.
   */
  valueIn({ view, scratch }: Page, start: number, end: number, skip: number): number {
    const { lowestCodes, lowestSymbols, minLengths, counts } = this;
    let word = (start / BYTES_PER_SCRATCH_WORD) | 0;
    for (let stride = ((end - start) / BYTES_PER_SCRATCH_WORD) >> 1; stride > 0; stride >>= 1) {
      const checkpoint = scratch[word + stride]!;
      if (checkpoint > 0 && checkpoint >> 8 <= skip) word += stride;
    }
    let passed = scratch[word]! >> 8;
    for (let bit = word * BITS_PER_CHECKPOINT + (scratch[word]! & 255); bit < end * 8; ) {
      if (bit >= (word + 1) * BITS_PER_CHECKPOINT) scratch[++word] = (passed << 8) | (bit % BITS_PER_CHECKPOINT);
      const used = bit & 7;
      const code = ((view.getInt32(bit >> 3) << used) | (view.getUint8((bit >> 3) + 4) >> (8 - used))) >>> 0;
      let length = minLengths[code >>> (32 - PREFIX_BITS)]!;
      while (code < lowestCodes[length]!) length++;
      const symbol = lowestSymbols[length]! + ((code - lowestCodes[length]!) >>> (32 - length));
      if (symbol >= counts.length) break;
      if (skip < passed + counts[symbol]!) return this.expand(symbol, skip - passed);
      passed += counts[symbol]!;
      bit += length;
    }
    throw new RangeError("a block lacks a value");
  }

  /** Goes down a symbol's tree of pairs to the value that follows `skip` others. */
  private expand(root: number, skip: number): number {
    const { lefts, rights, counts } = this;
    let symbol = root;
    for (let remaining = skip; rights[symbol] !== LEAF; ) {
      const inLeftHalf = counts[lefts[symbol]!]!;
      if (remaining < inLeftHalf) symbol = lefts[symbol]!;
      else {
        remaining -= inLeftHalf;
        symbol = rights[symbol]!;
      }
    }
    return lefts[symbol]!;
  }
}
