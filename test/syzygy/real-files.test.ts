import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { makeFen } from "chessops/fen";
import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { fuzz } from "./fuzz.ts";
import { agrees, positionOf, reading, slowStore, truth } from "./support.ts";

const folders = process.env.SYZYGY_PATH?.split(delimiter).filter(Boolean) ?? [];
const store = folderStore(folders);
const files = new Map(store.list().map((file) => [file.name, file]));
const endings = [...files.keys()].filter((name) => name.endsWith(".rtbz")).map((name) => name.slice(0, -5));
const isThere = (ending) => endings.includes(ending);

describe.skipIf(folders.length === 0)("the files of SYZYGY_PATH", () => {
  test("agree with the embedded tables up to 4 pieces", () => {
    const reader = reading(store);
    const rng = new RandomPositions(3);
    for (const ending of endings.filter(({ length }) => length <= 5)) {
      for (let count = 0; count < (ending === "KPvKP" ? 5000 : 200); count++) {
        const position = rng.ending(ending);
        const probed = reader.probeMoves(position);
        const exact = [position, ...legalMoves(position).map((move) => after(position, move))].map(truth);
        const isRight = [probed.own, ...probed.after].every((value, at) => agrees(value, exact[at]));
        expect(isRight, makeFen(position.toSetup())).toBe(true);
      }
    }
    expect(reader.warnings).toEqual([]);
  });

  test("agree with themselves beyond that, also from a slow store and with little memory", async () => {
    const local = reading(store, { memoryBytes: 4 * 2 ** 20 });
    const slow = reading(slowStore(...folders), { memoryBytes: 32 * 2 ** 20 });
    const rng = new RandomPositions(5);
    const larger = endings.filter(({ length }) => length > 5);
    for (let count = 0; count < 1500 && larger.length > 0; count++) {
      const position = rng.ending(rng.pick(larger));
      expect(await slow.probeMoves(position), makeFen(position.toSetup())).toEqual(local.probeMoves(position));
    }
    expect([...local.warnings, ...slow.warnings]).toEqual([]);
  });

  // The longest phases, from the statistics that syzygy-tables.info publishes.
  test.for([
    ["KBBvKN", "B7/8/8/8/8/8/8/nKBk4 b - -", "loss", 100],
    ["KBBvKN", "8/8/8/1B6/8/8/8/1KBk2n1 b - -", "loss", 132],
    ["KBBvKN", "8/8/8/8/8/8/B7/K1k1nB2 b - -", "win", 1],
    ["KNNvKP", "8/8/8/5N2/8/p7/8/2NK3k w - -", "win", 100],
    ["KNNvKP", "K7/N7/k7/8/3p4/8/N7/8 w - -", "win", 164],
    ["KNNvKP", "8/N7/8/8/3k4/7N/p2K4/8 w - -", "loss", 108],
    ["KNNvKP", "8/8/8/1N6/7K/8/pN1k4/8 w - -", "loss", 22],
    ["KRPvKR", "8/5r2/3R4/8/8/6k1/1P6/3K4 b - -", "loss", 70],
    ["KRPvKR", "R2K4/8/P7/2k5/8/8/8/5r2 b - -", "win", 13],
  ])("give %s: %s is a %s in %i plies", ([ending, fen, outcome, plies], { skip }) => {
    skip(!isThere(ending));
    const [reader, exact] = [reading(store), { outcome, dtz: { plies } }];
    expect(agrees(reader.value(positionOf(fen)), exact)).toBe(true);
    expect(agrees(reader.probeMoves(positionOf(fen)).own, exact)).toBe(true);
  });

  test.for(["KPvKP", "KRvKN", "KNNvKR", "KRBvKR"])(
    "of %s, cut and bit-flipped, cause no crash or hang",
    async (ending, { skip }) => {
      skip(!isThere(ending));
      const pair = [`${ending}.rtbw`, `${ending}.rtbz`].map((name) => [name, readFileSync(files.get(name).location)]);
      expect((await fuzz(ending, new Map(pair), new RandomPositions(7), 150)).noticed).toBeGreaterThan(30);
    },
  );
});
