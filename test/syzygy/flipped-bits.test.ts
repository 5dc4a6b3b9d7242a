import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { makeFen } from "chessops/fen";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { readHeader } from "../../lib/tablebase/syzygy/header.ts";
import { writeEnding } from "./endings.ts";
import { positionOf, reading, scratchFolder } from "./support.ts";

const written = scratchFolder();
writeEnding(written, "KPvK");
const listed = folderStore([written, ...(process.env.SYZYGY_PATH?.split(delimiter).filter(Boolean) ?? [])]).list();

/** An ending's two files in memory, where a test can damage them. */
function load(ending) {
  const files = ["rtbw", "rtbz"].map((kind) => listed.find(({ name }) => name === `${ending}.${kind}`));
  return files.includes(undefined) ? undefined : files.map((file) => ({ ...file, bytes: readFileSync(file.location) }));
}

/** Only a local store's files are tested against their checksums. */
const storeOf = (files, isLocal) => ({
  isLocal,
  list: () => files.map(({ bytes, ...file }) => file),
  read(file, offset, length) {
    return files.find(({ name }) => name === file.name).bytes.subarray(offset, offset + length);
  },
});

/** The result at clock 0, which tells a cursed win from a win. */
const resultOf = (value) => value && `${value.outcome} ${value.dtz?.plies > 100}`;

test("a local file with one flipped bit, anywhere, gives no answer", async () => {
  const [files, rng] = [load("KPvK"), new RandomPositions(1)];
  for (let round = 0; round < 200; round++) {
    const [{ bytes, location }, position] = [rng.pick(files), rng.ending("KPvK")];
    const [at, bit] = [rng.below(bytes.length), 1 << rng.below(8)];
    bytes[at] ^= bit;
    const reader = reading(storeOf(files, true));
    expect([reader.value(position), reader.probeMoves(position)]).toEqual([undefined, undefined]);
    expect(reader.warnings).toEqual([expect.stringContaining(location)]);
    bytes[at] ^= bit;
  }
});

test.for(["KPvK", "KRvKP", "KRvKN", "KBBvKN", "KRPvKR"])(
  "without its checksum, a damaged %s gives the true results or none",
  async (ending, { skip }) => {
    const files = load(ending);
    skip(!files);
    const [sound, rng] = [reading(storeOf(load(ending), true)), new RandomPositions(2)];
    let caught = 0;
    for (let round = 0; round < 60; round++) {
      // Many bits are flipped at once, or no position that is asked would meet one. They all lie in the blocks of one
      // side to move, because two errors that are one ply apart can agree with each other.
      const { bytes, ...file } = files[round % 2];
      const side = rng.below(2);
      const flips = readHeader(bytes, file).subtables.flatMap((sides) => {
        const { blocksOffset, blockCount = 0, blockBytes = 0 } = sides[side % sides.length].values;
        const length = blockCount * blockBytes;
        return Array.from({ length: length >> 10 }, () => 8 * blocksOffset + rng.below(8 * length));
      });
      const flipAll = () => {
        for (const bit of flips) bytes[bit >> 3] ^= 1 << (bit & 7);
      };
      flipAll();
      const [forValues, forMoves] = [reading(storeOf(files, false)), reading(storeOf(files, false))];
      for (let asked = 0; asked < 10; asked++) {
        const position = rng.ending(ending);
        const [value, probed] = [await forValues.value(position), await forMoves.probeMoves(position)];
        const [truth, fen] = [sound.probeMoves(position), makeFen(position.toSetup())];
        const expected = [truth.own, truth.own, ...truth.after];
        for (const [at, found] of [value, probed?.own, ...(probed?.after ?? [])].entries()) {
          if (found && expected[at]) expect(resultOf(found), fen).toBe(resultOf(expected[at]));
        }
        // Two rounded distances agree where they overlap, so a stored distance that is one move off can pass.
        if (probed?.own?.dtz?.precision !== "at-least" && probed?.own?.dtz && truth.own) {
          expect(Math.abs(probed.own.dtz.plies - truth.own.dtz.plies), fen).toBeLessThanOrEqual(2);
        }
      }
      if (forMoves.warnings.length > 0) caught++;
      flipAll();
    }
    expect(caught).toBeGreaterThan(3);
  },
);

test.for([true, false])("a bit that made a losing move the best is caught (local: %s)", async (isLocal, { skip }) => {
  const files = load("KRPvKR");
  skip(!files);
  files[0].bytes[3_596_698] ^= 8;
  const reader = reading(storeOf(files, isLocal));
  expect(await reader.probeMoves(positionOf("5k2/8/5K2/8/p7/8/2r5/1R6 b"))).toBeUndefined();
  expect(await reading(storeOf(files, isLocal)).value(positionOf("5k2/8/5K2/8/p7/8/3r4/1R6 w"))).toBeUndefined();
  expect(reader.warnings).toEqual([expect.stringContaining(isLocal ? "checksum" : "best of")]);
});
