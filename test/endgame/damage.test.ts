import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Dice } from "../../bench/positions.ts";
import { createSources } from "../../lib/adapters/sources.ts";
import { assetPath } from "../../lib/assets.ts";
import { embeddedTablebase } from "../../lib/endgame/probe.ts";
import { readBlock } from "../../lib/endgame/table-file.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { listening } from "../support/observer.ts";
import { scratchFolder } from "../support/run.ts";

const TABLE = readFileSync(assetPath("tables", "KvKR.table"));

function unreadableBlocks(folder, bytes) {
  writeFileSync(join(folder, "KvKR.table"), bytes);
  return [...Array(10).keys()].filter((index) => {
    let block = null;
    try {
      block = readBlock(folder, "KvKR", index);
    } catch {
      return true;
    }
    expect(block).toEqual(readBlock(assetPath("tables"), "KvKR", index));
    return false;
  });
}

test("one flipped bit, anywhere, spoils its own block and no other", () => {
  const [dice, folder] = [new Dice(6), scratchFolder()];
  for (let round = 0; round < 60; round++) {
    const bytes = Buffer.from(TABLE);
    bytes[dice.below(round % 2 ? bytes.length : 160)] ^= 1 << dice.below(8);
    expect(unreadableBlocks(folder, bytes)).toHaveLength(1);
  }
});

test("a table that is cut short, empty or another's is caught", () => {
  const folder = scratchFolder();
  expect(unreadableBlocks(folder, TABLE.subarray(0, -1))).toEqual([9]);
  expect(unreadableBlocks(folder, Buffer.alloc(0))).toHaveLength(10);
  expect(unreadableBlocks(folder, readFileSync(assetPath("tables", "KvKQ.table")))).toHaveLength(10);
});

test("a damaged table is logged, and what follows is no verdict", async () => {
  const folder = scratchFolder();
  copyFileSync(assetPath("tables", "KvKQ.table"), join(folder, "KvKR.table"));
  const { nextMove } = lucenaOn(() => ({ ...createSources({ thinkMs: 20 }), tablebases: [embeddedTablebase(folder)] }));
  const call = listening();
  expect(await nextMove({ fen: "8/8/8/4k3/8/8/8/R3K3 w" }, call)).toMatchObject({ exact: false, category: "unknown" });
  expect(call.warnings).toContain("An embedded table cannot be read");
});
