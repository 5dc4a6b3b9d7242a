import { truncateSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { createLucena } from "../../lib/index.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { listening } from "../support/observer.ts";
import { writeWin } from "./endings.ts";
import { scratchFolder } from "./support.ts";

const LOST = "8/8/8/8/8/1k6/8/4KNNN b - -";

function madeUpTables() {
  const folder = scratchFolder();
  writeWin(folder, "KNNNvK", "KkNNN", LOST, [21, 5, 33, 9, 17, 3, 41, 11]);
  return folder;
}

test.each([
  [0, "loss"],
  [58, "loss"],
  [59, "blessed-loss"],
])("at clock %i, files of five pieces give a %s and the longest defence", async (clock, category) => {
  const { nextMove } = createLucena({ tablesPath: madeUpTables() });
  const answer = await nextMove({ fen: `${LOST} ${clock} 80`, exact: true });
  expect(answer).toMatchObject({ source: "syzygy", exact: true, category, dtz: -42, move: { uci: "b3b4" } });
});

test("a damaged file is named once, and the position is not covered", async () => {
  const tablesPath = madeUpTables();
  truncateSync(join(tablesPath, "KNNNvK.rtbw"), 1000);
  const { nextMove } = createLucena({ tablesPath });
  const { observer, warnings } = listening();
  for (let count = 0; count < 2; count++) {
    await expect(nextMove({ fen: LOST, exact: true }, { observer })).rejects.toMatchObject({ code: "not-covered" });
  }
  expect(warnings).toEqual([expect.stringContaining(join(tablesPath, "KNNNvK.rtbw"))]);
});

const tablesPath = process.env.SYZYGY_PATH ?? "";
const names = folderStore(tablesPath.split(delimiter).filter(Boolean))
  .list()
  .map(({ name }) => name);

const ROOK_ENDINGS = ["KRPvKR", "KQRvKR", "KRRvKR", "KRBvKR", "KRNvKR"];

describe.runIf(ROOK_ENDINGS.every((ending) => names.includes(`${ending}.rtbz`)))("with real files", () => {
  test.each([
    ["1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1", "1-0"],
    ["2r5/R7/8/8/8/8/1p6/1k1K4 b - - 0 1", "0-1"],
  ])("the Lucena position %s is played to mate", async (fen, result) => {
    const { nextMove, play } = createLucena({ tablesPath });
    expect(await nextMove({ fen })).toMatchObject({ source: "syzygy", category: "win" });
    expect(await play({ fen, plies: "all", exact: true })).toMatchObject({ status: "checkmate", result });
  });
});
