// Tests a Syzygy file against the checksum in its last 16 bytes, as the generator's `tbcheck` does.
//
// The rest of the file is cut into chunks of 16 MB, and each chunk is hashed with CityHashCrc256. The checksum is the
// CityHashCrc128 of those hashes. Both functions are from CityHash 1.0.3 (https://github.com/google/cityhash). Later
// versions give other results, so no current library can do this. The short names are those of that algorithm.

export const CHECKSUM_BYTES = 16;
const CHUNK_BYTES = 2 ** 24;

/** Takes all the bytes of a file in order, in pieces of any size, and then says whether the file is sound. */
export class ChecksumVerifier {
  private readonly chunk: Uint8Array;
  private readonly chunkHashes: bigint[] = [];
  private filled = 0;
  private received = 0;

  constructor(private readonly fileSize: number) {
    this.chunk = new Uint8Array(Math.min(fileSize, CHUNK_BYTES));
  }

  update(bytes: Uint8Array): void {
    this.received += bytes.length;
    for (let rest = bytes; rest.length > 0 && this.received <= this.fileSize; ) {
      if (this.filled === CHUNK_BYTES) {
        this.chunkHashes.push(...cityHashCrc256(new DataView(this.chunk.buffer)));
        this.filled = 0;
      }
      const piece = rest.subarray(0, CHUNK_BYTES - this.filled);
      this.chunk.set(piece, this.filled);
      this.filled += piece.length;
      rest = rest.subarray(piece.length);
    }
  }

  isSound(): boolean {
    if (this.received !== this.fileSize || this.fileSize < 64 || this.fileSize % 64 !== CHECKSUM_BYTES) return false;
    const stored = new BigUint64Array(this.chunk.buffer, this.filled - CHECKSUM_BYTES, 2);
    return this.expected().every((word, at) => word === stored[at]);
  }

  /** The two words that the file should end with. */
  expected(): BigUint64Array {
    const length = this.filled - CHECKSUM_BYTES;
    const lastHash = length > 0 ? cityHashCrc256(new DataView(this.chunk.buffer, 0, length)) : [];
    return BigUint64Array.from(cityHashCrc128(BigUint64Array.from([...this.chunkHashes, ...lastHash])));
  }
}

// Sums and products may grow past 64 bits here. Whatever looks at the high bits cuts them off first.

const K0 = 0xc3a5c85c97cb3127n;
const K1 = 0xb492b66fbe98f273n;
const K3 = 0xc949d7c7509e6557n;
const K_MUL = 0x9ddfea08eb382d69n;

type Pair = [bigint, bigint];

const u64 = (word: bigint): bigint => BigInt.asUintN(64, word);
const rotate = (word: bigint, bits: bigint): bigint => u64((u64(word) >> bits) | (word << (64n - bits)));
const shiftMix = (word: bigint): bigint => u64(word) ^ (u64(word) >> 47n);
const hashPair = (u: bigint, v: bigint): bigint => u64(shiftMix((v ^ shiftMix((u ^ v) * K_MUL)) * K_MUL) * K_MUL);

function cityHashCrc256(input: DataView): bigint[] {
  let data = input;
  let seed = 0;
  if (input.byteLength < 240) {
    data = new DataView(new ArrayBuffer(240));
    new Uint8Array(data.buffer).set(new Uint8Array(input.buffer, 0, input.byteLength));
    seed = ~input.byteLength >>> 0;
  }
  const word = (at: number): bigint => data.getBigUint64(at, true);
  const length = BigInt(data.byteLength);
  const [first, second] = [hashPair(word(96) + K0, length), word(120) * K0 + length];
  const lanes = BigUint64Array.of(
    word(56) + K0,
    word(96) + K0,
    first,
    second,
    word(184) + BigInt(seed),
    first + second,
  );
  const crcs = Uint32Array.of(seed, 0, 0, 0, 0);
  const [halves, signedCrcs] = [new Int32Array(lanes.buffer), new Int32Array(crcs.buffer)];
  const alternatingEnd = data.byteLength - (data.byteLength % 240);
  for (let at = 0; at < data.byteLength; at += 40) {
    mixRound(halves, signedCrcs, data, Math.min(at, data.byteLength - 40), at >= alternatingEnd || at % 80 !== 0);
  }

  const [a, b, c, d, e, t] = [...lanes] as [...Pair, ...Pair, ...Pair];
  const [f, g, h, i, j] = Array.from(crcs, BigInt) as [...Pair, ...Pair, bigint];
  const [gh, ij] = [(g << 32n) + h, (i << 32n) + j];
  const [p, q, r, s] = [hashPair(a, ij), b + gh, hashPair(c, f) + i, hashPair(d, e + first)];
  const u = hashPair(p, s) + ij + e;
  const v = hashPair(ij + e, i + hashPair(gh, t)) + r;
  const x = shiftMix((p + v) * K0) * K0 + q;
  const y = shiftMix(x * K0) * K0 + r;
  const z = shiftMix((y + u) * K0) * K0;
  const start = u + hashPair(q, r) + p + v + gh;
  return [start, start + second + x, start + second + x + y, start + second + x + y + z];
}

const ROTATIONS = Int32Array.of(41, 27, 41, 33, 25);
const K0_LOW = Number(K0 & 0xffffffffn);
const K0_HIGH = Number(K0 >> 32n) | 0;

/**
 * Mixes 40 bytes into five lanes of 64 bits, and each lane into its CRC-32C. Nearly all the time is spent here, and
 * bigints would be far too slow, so each lane is held as its low and its high half.
 */
function mixRound(halves: Int32Array, crcs: Int32Array, data: DataView, at: number, multiplies: boolean): void {
  const firstLow = halves[0]!;
  const firstHigh = halves[1]!;
  for (let lane = 0; lane < 5; lane++) {
    const bits = multiplies ? ROTATIONS[lane]! : ROTATIONS[lane]! - 1;
    const lower = halves[2 * lane + 2 + (bits >> 5)]!;
    const upper = halves[2 * lane + 3 - (bits >> 5)]!;
    let low = (lower >>> bits) | ((upper << ~bits) << 1);
    let high = (upper >>> bits) | ((lower << ~bits) << 1);
    if (multiplies) {
      const product = Math.imul(low, K0_LOW);
      // A double loses only the low bits of the full product, so rounding gives its high half exactly.
      const carry = ((low >>> 0) * K0_LOW - (product >>> 0)) * 2 ** -32 + 0.5;
      high = ((carry | 0) + Math.imul(low, K0_HIGH) + Math.imul(high, K0_LOW)) | 0;
      low = product;
    }
    const added = data.getInt32(at + 8 * lane, true);
    const sum = (low + added) | 0;
    high = (high + data.getInt32(at + 8 * lane + 4, true) + (((low & added) | ((low | added) & ~sum)) >>> 31)) | 0;
    halves[2 * lane] = sum;
    halves[2 * lane + 1] = high;
    crcs[lane] = crcOfWord(crcs[lane]! ^ sum, 1024) ^ crcOfWord(high, 0);
  }
  halves[10] = firstLow;
  halves[11] = firstHigh;
}

/** The CRC-32C of each byte, followed by none to seven zero bytes. */
const CRC_TABLE = new Int32Array(8 * 256);
for (let at = 0; at < CRC_TABLE.length; at++) {
  let crc = at < 256 ? at : CRC_TABLE[at - 256]!;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  CRC_TABLE[at] = crc;
}

function crcOfWord(word: number, offset: number): number {
  const low = CRC_TABLE[offset + 768 + (word & 255)]! ^ CRC_TABLE[offset + 512 + ((word >> 8) & 255)]!;
  return low ^ CRC_TABLE[offset + 256 + ((word >> 16) & 255)]! ^ CRC_TABLE[offset + (word >>> 24)]!;
}

/** The input is always a whole number of chunk hashes, so the algorithm's cases for other lengths are left out. */
export function cityHashCrc128(input: BigUint64Array): bigint[] {
  if (input.byteLength > 900) return cityHashCrc256(new DataView(input.buffer)).slice(2);
  const [first, second, ...words] = [...input] as [...Pair, ...bigint[]];
  return (words.length < 16 ? hashFewWords : hashManyWords)(words, [first ^ K3, second]);
}

function hashFewWords(words: readonly bigint[], [a, b]: Pair): Pair {
  const [beforeLast, last] = words.slice(-2) as Pair;
  let [c, d] = [0n, 0n];
  if (words.length === 2) {
    a = shiftMix(a * K1) * K1;
    c = b * K1 + (hashPair(beforeLast, rotate(last + 16n, 16n)) ^ last);
    d = shiftMix(a + beforeLast);
  } else {
    c = hashPair(last + K1, a);
    d = hashPair(b + BigInt(8 * words.length), c + beforeLast);
    a += d;
    for (let at = 0; at < words.length - 2; at += 2) {
      a = (a ^ (shiftMix(words[at]! * K1) * K1)) * K1;
      c = (c ^ (shiftMix(words[at + 1]! * K1) * K1)) * K1;
      [b, d] = [b ^ a, d ^ c];
    }
  }
  const [left, right] = [hashPair(a, c), hashPair(d, b)];
  return [left ^ right, hashPair(right, left)];
}

function hashManyWords(words: readonly bigint[], [x, y]: Pair): Pair {
  function hashFour(at: number, a: bigint, b: bigint): Pair {
    const [first, second, third, fourth] = words.slice(at) as [...Pair, ...Pair];
    const sum = a + first + second + third;
    return [sum + fourth, rotate(b + a + first + fourth, 21n) + rotate(sum, 44n) + a + first];
  }
  let z = BigInt(8 * words.length) * K1;
  const start = rotate(y ^ K1, 49n) * K1 + words[0]!;
  let v: Pair = [start, rotate(start, 42n) * K1 + words[1]!];
  let w: Pair = [rotate(y + z, 35n) * K1 + x, rotate(x + words[11]!, 53n) * K1];
  const tail = words.length - (words.length % 16);
  for (let at = 0; at < tail; at += 8) {
    const mixed = (rotate(x + y + v[0] + words[at + 1]!, 37n) * K1) ^ w[1];
    y = rotate(y + v[1] + words[at + 6]!, 42n) * K1 + v[0] + words[at + 5]!;
    [x, z] = [rotate(z + w[0], 33n) * K1, mixed];
    [v, w] = [hashFour(at, v[1] * K1, z + w[0]), hashFour(at + 4, x + w[1], y + words[at + 2]!)];
  }
  x += rotate(v[0] + z, 49n) * K0;
  z += rotate(w[0], 37n) * K0;
  for (let at = words.length - 4; at + 4 > tail; at -= 4) {
    y = rotate(x + y, 42n) * K0 + v[1];
    z += w[1] + words[at]!;
    w = [w[0] + words[at + 2]!, w[1] + v[0]];
    x = x * K0 + w[0];
    v = hashFour(at, v[0] + z, v[1]);
  }
  [x, y] = [hashPair(x, v[0]), hashPair(y + z, w[0])];
  return [hashPair(x + v[1], w[1]) + y, hashPair(x + w[1], y + v[1])];
}
