import { statSync } from "node:fs";
import { join } from "node:path";
import { makeFen } from "chessops/fen";
import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { DRAW, MATED } from "../../lib/analysis/value.ts";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import { boardOf } from "../../lib/tablebase/board.ts";
import { Flag } from "../../lib/tablebase/syzygy/header.ts";
import { writeEnding, writeWin } from "./endings.ts";
import { agrees, positionOf, reading, scratchFolder, slowStore, truth } from "./support.ts";
import { encodingOf, writeTable } from "./writer.ts";

const exactly = (outcome, plies) => ({ outcome, dtz: { plies, precision: "exact" } });
const moveTo = (position, uci) => legalMoves(position).findIndex((move) => move.uci === uci);

/** Embedded tables that are damaged, and so answer nothing. */
const broken = () => undefined;

describe.each([
  ["KRvK", "rounded wins", 0],
  ["KRvK", "exact, mapped losses", Flag.blackToMove | Flag.exactLosses | Flag.mapped],
  ["KPvK", "exact wins with wide maps", Flag.exactWins | Flag.mapped | Flag.wideMaps],
  ["KPvK", "rounded losses", Flag.blackToMove],
])("%s from a file of %s", (ending, _, flags) => {
  test("has the true values, for either colour and side, from a folder and from a slow store", async () => {
    const folder = scratchFolder();
    writeEnding(folder, ending, flags);
    const [local, slow] = [reading(folder), reading(slowStore(folder))];
    const rng = new RandomPositions(flags);
    const precisions = new Set();
    for (let count = 0; count < 500; count++) {
      const position = rng.ending(ending);
      const probed = local.probeMoves(position);
      const found = [local.value(position), probed.own, ...probed.after];
      const exact = [position, position, ...legalMoves(position).map((move) => after(position, move))].map(truth);
      expect(
        found.every((value, at) => agrees(value, exact[at])),
        makeFen(position.toSetup()),
      ).toBe(true);
      expect(await slow.probeMoves(position)).toEqual(probed);
      for (const value of found) precisions.add(value.dtz?.precision);
    }
    expect(precisions.has("rounded")).toBe(!(flags & (Flag.exactWins | Flag.exactLosses)));
    expect([...local.warnings, ...slow.warnings]).toEqual([]);
  });
});

test("a mate is told from a loss in one, and a stalemate is a draw", () => {
  const folder = scratchFolder();
  writeEnding(folder, "KRvK");
  const position = positionOf("k7/2K5/8/8/8/8/8/1R6 w");
  const { own, after } = reading(folder).probeMoves(position);
  expect([own, after[moveTo(position, "b1a1")], after[moveTo(position, "b1b7")]]).toEqual([
    { ...exactly("win", 1), dtm: 1 },
    MATED,
    DRAW,
  ]);
});

test("a promotion leads into the embedded tables, then to the files, and then to no value", () => {
  const folder = scratchFolder();
  writeEnding(folder, "KPvK");
  writeEnding(folder, "KRvK", Flag.exactWins);
  const position = positionOf("8/4P3/8/8/8/k7/8/4K3 w");
  const [rook, queen] = [moveTo(position, "e7e8r"), moveTo(position, "e7e8q")];
  const exact = truth(after(position, legalMoves(position)[rook]));
  expect(reading(folder).probeMoves(position).after[rook]).toEqual(exact);

  const reader = reading(folder, { smaller: broken });
  const probed = reader.probeMoves(position);
  expect([probed.own, probed.after[rook], probed.after[queen]]).toEqual([
    exactly("win", 1),
    exactly("loss", exact.dtz.plies),
    undefined,
  ]);
});

test("a distance that a missing ending could shorten is not given", () => {
  const folder = scratchFolder();
  writeEnding(folder, "KPvK");
  const reader = reading(folder, { smaller: broken });
  expect(reader.probeMoves(positionOf("8/4P3/8/8/8/k7/8/4K3 w")).own).toBeUndefined();
  expect(reader.value(positionOf("8/4P3/8/8/8/k7/8/4K3 w"))).toBeUndefined();
});

test("en passant counts where it is best, and where it is the only move", () => {
  const folder = scratchFolder();
  writeTable(join(folder, "KPvKP.rtbw"), "PpKk", Array(4).fill({ values: 2 }));
  writeTable(join(folder, "KPvKP.rtbz"), "PpKk", Array(4).fill({ values: 0 }));
  writeTable(join(folder, "KPPvKP.rtbw"), "pPPKk", Array(8).fill({ values: 2 }));
  writeTable(join(folder, "KPPvKP.rtbz"), "pPPKk", Array(4).fill({ values: 0 }));
  const { value } = reading(folder);
  expect(value(positionOf("8/8/8/pP6/8/8/8/K6k w - -"))).toEqual(DRAW);
  expect(value(positionOf("8/8/8/pP6/8/8/8/K6k w - a6"))).toEqual(exactly("win", 1));
  writeTable(join(folder, "KQPPvKP.rtbw"), "pPPQKk", Array(8).fill({ values: 2 }));
  writeTable(join(folder, "KQPPvKP.rtbz"), "pPPQKk", Array(4).fill({ values: 0 }));
  writeTable(join(folder, "KQPvKP.rtbw"), "PpQKk", Array(8).fill({ values: 4 }));
  expect(reading(folder).value(positionOf("k7/2Q5/8/8/6pP/6P1/8/K7 b - -"))).toEqual(DRAW);
  expect(reading(folder).value(positionOf("k7/2Q5/8/8/6pP/6P1/8/K7 b - h3"))).toEqual(exactly("loss", 1));
});

test("a win that the 50-move rule spoils has 100 more plies, and is always rounded", () => {
  const folder = scratchFolder();
  const position = positionOf("7k/8/8/8/8/8/8/KNNN4 w");
  const values = new Map([[encodingOf("KkNNN").indexOf(boardOf(position).squares, 0), 1]]);
  const flags = Flag.exactWins | Flag.mapped | Flag.wideMaps;
  writeTable(join(folder, "KNNNvK.rtbw"), "KkNNN", [{ values: 3 }, { values: 1 }]);
  writeTable(join(folder, "KNNNvK.rtbz"), "KkNNN", [{ flags, values, maps: [[], [], [0, 400], []] }]);
  expect(reading(folder).value(position)).toEqual({ outcome: "win", dtz: { plies: 901, precision: "rounded" } });
});

test("a file may have the colours opposite to its name", () => {
  const folder = scratchFolder();
  writeTable(join(folder, "KNNNvK.rtbw"), "Kknnn", [{ values: 0 }, { values: 4 }]);
  writeTable(join(folder, "KNNNvK.rtbz"), "Kknnn", [{ flags: Flag.blackToMove | Flag.exactWins, values: 0 }]);
  expect(reading(folder).value(positionOf("7k/8/8/8/8/8/8/KNNN4 w"))).toEqual(exactly("win", 1));
});

test("seven pieces: indexes beyond 2³² and blocks beyond 4 GB take a few small reads", async () => {
  const folder = scratchFolder();
  const fen = "5NNN/8/8/8/8/1k6/8/4KBN1 b";
  const plies = [21, 5, 33, 9, 17, 3, 41, 11];
  const indexes = writeWin(folder, "KBNNNNvK", "BKkNNNN", fen, plies, 10);
  // Black draws wherever it takes a piece.
  for (const letters of ["KkNNNN", "BKkNNN"]) {
    const ending = `K${letters.replace(/k/gi, "")}vK`;
    writeTable(join(folder, `${ending}.rtbw`), letters, [{ values: 2 }, { values: 2 }]);
  }
  expect(Math.min(...indexes)).toBeGreaterThan(2 ** 32);
  expect(statSync(join(folder, "KBNNNNvK.rtbz")).size).toBeGreaterThan(2 ** 33);

  const expected = plies.slice(0, indexes.length);
  const store = slowStore(folder);
  for (const reader of [reading(folder), reading(store)]) {
    const { own, after } = await reader.probeMoves(positionOf(fen));
    expect(after).toEqual(expected.map((distance) => exactly("win", distance)));
    expect(own).toEqual(exactly("loss", Math.max(...expected) + 1));
  }
  // The check of each move reads the positions after all its replies too.
  expect(store.bytes).toBeLessThan(2 * 2 ** 20);
});

test.each([
  ["castling rights", "4k3/8/8/8/8/8/8/4K2R w K"],
  ["no files", "4k3/8/8/8/8/8/8/4K2Q b"],
  ["eight pieces", "4k3/8/8/8/8/8/PPPPPP2/4K3 w"],
])("a position with %s gets no answer and no warning", (_, fen) => {
  const folder = scratchFolder();
  writeTable(join(folder, "KRvK.rtbw"), "RKk", [{ values: 2 }, { values: 2 }]);
  writeTable(join(folder, "KRvK.rtbz"), "RKk", [{ values: 0 }]);
  const reader = reading(folder);
  expect([reader.probeMoves(positionOf(fen)), reader.value(positionOf(fen)), reader.warnings]).toEqual([
    undefined,
    undefined,
    [],
  ]);
});
