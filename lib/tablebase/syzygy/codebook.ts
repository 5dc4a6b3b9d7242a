import { BYTES_PER_SCRATCH_WORD, type Page } from "../files/page-cache.ts";

const LEAF = 0xfff;
const PREFIX_BITS = 11;
const STRETCH_BITS = 8 * BYTES_PER_SCRATCH_WORD;
const MOST_VALUES_IN_A_BLOCK = 2 ** 16;

/** The part of a header that describes a code. */
export interface CodeDescription {
  readonly shortest: number;
  /** By code length from the shortest up: the first symbol with that length. Longer codes have lower symbols. */
  readonly firstSymbols: readonly number[];
  /** Two 12-bit numbers for each symbol: the symbols that it joins, or a value and `LEAF`. */
  readonly pairs: Uint8Array;
}

/** Reads blocks: canonical Huffman codes of symbols, each of which stands for a value or for two other symbols. */
export class Codebook {
  /** By code length: the lowest code, padded to 32 bits, and its symbol. */
  private readonly lowestCodes = new Uint32Array(33);
  private readonly firstSymbols = new Int32Array(33);
  /** By the first bits of a code: the least that its length can be. */
  private readonly lengths = new Uint8Array(1 << PREFIX_BITS);
  /** By symbol: its two halves, and how many values it stands for. */
  private readonly lefts: Uint16Array;
  private readonly rights: Uint16Array;
  private readonly counts: Uint16Array;

  constructor({ shortest, firstSymbols, pairs }: CodeDescription) {
    this.firstSymbols.set(firstSymbols, shortest);
    const longest = shortest + firstSymbols.length - 1;
    for (let length = longest, lowest = 0; length >= shortest; length--) {
      if (length < longest) lowest = (lowest + this.firstSymbols[length]! - this.firstSymbols[length + 1]!) / 2;
      if (!Number.isInteger(lowest) || lowest < 0 || lowest >= 2 ** length) throw new RangeError("a code is invalid");
      this.lowestCodes[length] = lowest * 2 ** (32 - length);
      this.lengths.fill(length, this.lowestCodes[length]! >>> (32 - PREFIX_BITS));
    }
    const symbols = pairs.length / 3;
    this.lefts = new Uint16Array(symbols);
    this.rights = new Uint16Array(symbols);
    this.counts = new Uint16Array(symbols);
    for (let symbol = 0, at = 0; symbol < symbols; symbol++, at += 3) {
      this.lefts[symbol] = pairs[at]! | ((pairs[at + 1]! & 15) << 8);
      this.rights[symbol] = (pairs[at + 1]! >> 4) | (pairs[at + 2]! << 4);
    }
    for (let symbol = 0; symbol < symbols; symbol++) this.count(symbol, 0);
  }

  private count(symbol: number, depth: number): number {
    const { lefts, rights, counts } = this;
    if (symbol >= counts.length || depth > 1000) throw new RangeError("a symbol is invalid");
    if (counts[symbol]) return counts[symbol];
    const left = lefts[symbol]!;
    const right = rights[symbol]!;
    const count = right === LEAF ? 1 : this.count(left, depth + 1) + this.count(right, depth + 1);
    if (count >= MOST_VALUES_IN_A_BLOCK) throw new RangeError("a symbol is too long");
    counts[symbol] = count;
    // A run of one value needs no taking apart.
    if (rights[right] === LEAF && rights[left] === LEAF && lefts[left] === lefts[right]) {
      lefts[symbol] = lefts[left]!;
      rights[symbol] = LEAF;
    }
    return count;
  }

  /**
   * The value that follows `skip` others in the block from `start` to `end`. A block can only be read from its start,
   * so each stretch gets a note of where its first code begins and how many values come before: `values * 256 + bits`.
   */
  valueIn({ view, scratch }: Page, start: number, end: number, skip: number): number {
    const { lowestCodes, firstSymbols, lengths, counts } = this;
    let stretch = (start / BYTES_PER_SCRATCH_WORD) | 0;
    for (let stride = ((end - start) / BYTES_PER_SCRATCH_WORD) >> 1; stride > 0; stride >>= 1) {
      const note = scratch[stretch + stride]!;
      if (note > 0 && note >> 8 <= skip) stretch += stride;
    }
    let passed = scratch[stretch]! >> 8;
    for (let bit = stretch * STRETCH_BITS + (scratch[stretch]! & 255); bit < end * 8; ) {
      if (bit >= (stretch + 1) * STRETCH_BITS) scratch[++stretch] = (passed << 8) | (bit % STRETCH_BITS);
      const used = bit & 7;
      const code = ((view.getInt32(bit >> 3) << used) | (view.getUint8((bit >> 3) + 4) >> (8 - used))) >>> 0;
      let length = lengths[code >>> (32 - PREFIX_BITS)]!;
      while (code < lowestCodes[length]!) length++;
      const symbol = firstSymbols[length]! + ((code - lowestCodes[length]!) >>> (32 - length));
      if (symbol >= counts.length) break;
      if (skip < passed + counts[symbol]!) return this.expand(symbol, skip - passed);
      passed += counts[symbol]!;
      bit += length;
    }
    throw new RangeError("a block lacks a value");
  }

  private expand(outermost: number, skip: number): number {
    const { lefts, rights, counts } = this;
    let symbol = outermost;
    for (let left = skip; rights[symbol] !== LEAF; ) {
      const inFirstHalf = counts[lefts[symbol]!]!;
      if (left < inFirstHalf) symbol = lefts[symbol]!;
      else {
        left -= inFirstHalf;
        symbol = rights[symbol]!;
      }
    }
    return lefts[symbol]!;
  }
}
