import { expect, test } from "vitest";
import { ChecksumVerifier, cityHashCrc128 } from "../../lib/tablebase/syzygy/checksum.ts";

// The expected hashes are those of Google's CityHash 1.0.3, compiled from its C++ source.

const BYTES = new Uint8Array(2 ** 24);
for (let at = 0; at < BYTES.length; at++) BYTES[at] = at * 7 + (at >> 8);

test.each([
  [1, 0xfc63f6c038692042n, 0x1150d302127410d7n],
  [2, 0xac0eb4f6259df17en, 0x511d7fc9bdb1cd13n],
  [4, 0x7742777150cd6e44n, 0x35eeafd9d16b93d8n],
  [5, 0xd452eadcfd0590b2n, 0x4f5e380688ce01e8n],
  [7, 0x1bb335b96d39de57n, 0xc0d906a5deff7ae5n],
  [8, 0x3f6daffa81c44718n, 0xeee5c696d9697327n],
  [28, 0x2889ebecc8e5a077n, 0xdf0a480244df2583n],
  [29, 0xedf87fa22cb86bd4n, 0x4fc8d1ef78af6214n],
])("the hashes of %i chunks are joined as CityHash does", (chunks, low, high) => {
  const hash = cityHashCrc128(new BigUint64Array(BYTES.buffer.slice(0, 32 * chunks)));
  expect(BigUint64Array.from(hash)).toEqual(BigUint64Array.of(low, high));
});

test.each([
  [0, 0x43c84b68621faf3cn, 0xd53f707ae5565e82n],
  [64, 0x79e14942141607ebn, 0x23105fac31050431n],
])("a file of one chunk and %i bytes is sound only while it is whole and unchanged", (extra, low, high) => {
  const file = Buffer.concat([BYTES, BYTES.subarray(0, extra), new Uint8Array(BigUint64Array.of(low, high).buffer)]);
  function isSound(bytes, size = bytes.length) {
    const verifier = new ChecksumVerifier(size);
    for (let at = 0; at < bytes.length; at += 999_983) verifier.update(bytes.subarray(at, at + 999_983));
    return verifier.isSound();
  }
  expect(isSound(file)).toBe(true);
  expect(isSound(file.subarray(0, -1), file.length)).toBe(false);
  expect(isSound(Buffer.concat([file, Buffer.of(0)]), file.length)).toBe(false);
  for (const at of [0, file.length - 17, file.length - 1]) {
    file[at] ^= 1;
    expect(isSound(file)).toBe(false);
    file[at] ^= 1;
  }
});
