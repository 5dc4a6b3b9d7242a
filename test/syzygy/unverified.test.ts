import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import { boardOf } from "../../lib/tablebase/board.ts";
import { Flag } from "../../lib/tablebase/syzygy/header.ts";
import { MOST_VERIFIED_BYTES } from "../../lib/tablebase/syzygy/table.ts";
import { positionOf, reading, scratchFolder, slowStore } from "./support.ts";
import { encodingOf, writeTable } from "./writer.ts";

// These files are not tested against their checksums, so each value is checked one ply deeper.

const [LOSS, BLESSED_LOSS, DRAW, WIN] = [0, 1, 2, 4];
const KNIGHTS = positionOf("7k/8/8/8/8/8/8/KNNN4 w");
const contradiction = (ending) => [expect.stringMatching(`${ending}.rtbw.*best of`)];

/** Writes an ending in which all positions with the same side to move have the same result, and a DTZ of 1. */
function writeConstant(folder, ending, letters, results) {
  writeTable(
    join(folder, `${ending}.rtbw`),
    letters,
    results.map((values) => ({ values })),
  );
  writeTable(join(folder, `${ending}.rtbz`), letters, [{ values: 0 }]);
}

test.each([
  ["a draw with a winning move", [DRAW, LOSS]],
  ["a win without a winning move", [WIN, DRAW]],
  ["a loss with a drawing move", [LOSS, DRAW]],
  ["a distance that its moves do not give", [WIN, LOSS]],
])("%s is caught in a slow store and in a large local file", async (_, results) => {
  const folder = scratchFolder();
  writeConstant(folder, "KNNNvK", "KkNNN", results);
  for (const kind of ["rtbw", "rtbz"]) truncateSync(join(folder, `KNNNvK.${kind}`), MOST_VERIFIED_BYTES + 16);
  for (const reader of [reading(folder), reading(slowStore(folder))]) {
    expect([await reader.value(KNIGHTS), reader.warnings]).toEqual([undefined, contradiction("KNNNvK")]);
  }
});

test("a result that rests on a capture is checked in the file that the capture leads to", async () => {
  const folder = scratchFolder();
  writeConstant(folder, "KNNNvKN", "nKkNNN", [DRAW, DRAW]);
  writeConstant(folder, "KNNNvK", "KkNNN", [DRAW, LOSS]);
  const reader = reading(slowStore(folder));
  const value = await reader.value(positionOf("7k/8/8/8/8/4n3/8/KNNN4 w"));
  expect([value, reader.warnings]).toEqual([undefined, contradiction("KNNNvK")]);
});

test.each([
  [100, "loss"],
  [98, undefined],
])("a blessed loss whose longest defence is a true loss in %i plies gives %s", async (plies, outcome) => {
  const [folder, position] = [scratchFolder(), positionOf("7k/8/8/8/8/8/8/KNNN4 b")];
  const indexOf = (reached) => encodingOf("KkNNN").indexOf(boardOf(reached).squares, 0);
  const values = new Map(legalMoves(position).map((move) => [indexOf(after(position, move)), plies - 1]));
  writeTable(join(folder, "KNNNvK.rtbw"), "KkNNN", [{ values: WIN }, { values: BLESSED_LOSS }]);
  writeTable(join(folder, "KNNNvK.rtbz"), "KkNNN", [{ flags: Flag.exactWins, values }]);
  expect((await reading(slowStore(folder)).value(position))?.outcome).toBe(outcome);
});
