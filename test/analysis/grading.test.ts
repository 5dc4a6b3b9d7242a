import { describe, expect, test } from "vitest";
import { describeReview, gradeMove } from "../../lib/analysis/grading.ts";
import { createLucena } from "../../lib/index.ts";

/** Each move is its name, its category and its distance to mate. The first is ranked first. */
function verdict(moves, rest = {}) {
  const entries = moves.map(([san, category, dtm = null, progress]) => ({ uci: san, san, category, dtm, progress }));
  return { exact: true, dtm: null, moves: entries, ...rest };
}

// biome-ignore format: A row is a case.
test.each([
  ["a win of unknown length", [["a", "win"], ["b", "win"]], "good"],
  ["a loss of unknown length", [["a", "loss"], ["b", "loss"]], "good"],
  ["a known mate beside an unknown one", [["a", "win"], ["b", "win", 9]], "good"],
  ["an unknown mate beside a known one", [["a", "win", 9], ["b", "win"]], "good"],
  ["one of two mates", [["a", "win", 1], ["b", "win", 1], ["c", "win"]], "best"],
  ["one of the quickest mates", [["a", "win", 9], ["b", "win", 9], ["c", "win", 11]], "best"],
  ["the only win", [["b", "win"], ["a", "cursed-win"]], "best, and the only move"],
  ["a draw by the 50-move rule", [["a", "blessed-loss", -130], ["b", "blessed-loss", -120]], "best"],
  ["a missed mate in one", [["a", "win", 1], ["b", "win"]], "slower: a was better"],
  ["a longer mate", [["c", "win"], ["d", "win", 7], ["a", "win", 5], ["b", "win", 9]], "slower: a was better"],
  ["a waste of time", [["a", "win"], ["b", "win", null, false]], "slower: a was better"],
  ["a shorter defence", [["a", "loss", -10], ["b", "loss", -4]], "loses sooner: a was better"],
  ["a weaker category", [["a", "cursed-win"], ["b", "draw"]], "weaker: a was better"],
  ["a lost half point", [["a", "win"], ["b", "cursed-win"]], "blunder: a was better"],
])("%s", (_, moves, words) => {
  expect(describeReview(gradeMove(verdict(moves), "b"))).toBe(words);
});

// biome-ignore format: A row is a case.
test.each([
  ["a guess", [["a", "draw"], ["b", "draw"]], { exact: false }, undefined],
  ["an unknown move", [["a", "win"], ["b", "unknown"]], { reason: "No table." }, undefined],
  ["an unfinished proof", [["a", "win"], ["b", "maybe-win"]], { reason: "No time." }, undefined],
  ["a win beside an unknown move", [["b", "win", 5], ["a", "unknown"]], { reason: "No table." }, "good"],
  ["the position's own distance", [["b", "win", 5], ["a", "win"]], { dtm: 5 }, "best"],
])("with %s", (_, moves, rest, grade) => {
  expect(gradeMove(verdict(moves, rest), "b")?.grade).toBe(grade);
});

describe.skipIf(!process.env.SYZYGY_PATH)("from Syzygy files", () => {
  const { nextMove, play } = createLucena({ tablesPath: process.env.SYZYGY_PATH, tablebaseUrl: "off" });

  test("a win that has to come back is slower", async () => {
    const { review } = await play({ fen: "1R6/5p2/3K1k2/7r/8/8/8/8 b", moves: "Kg6", plies: 0 });
    expect(review).toMatchObject({ grade: "slower", after: "win", better: "Kg7" });
  });

  test.each([
    ["3r4/2P5/8/8/2k5/5K2/5R2/8 w - - 40 1", "c7d8b", "slower", "cxd8=Q"],
    ["8/8/8/4K3/8/Q4r2/4k3/1R6 w", "b1b2", "good", null],
  ])("in %s the page and the library agree on %s", async (fen, uci, grade, better) => {
    const { line, ...review } = (await play({ fen, moves: uci, plies: 0 })).review;
    expect(review).toMatchObject({ grade, better });
    expect(gradeMove(await nextMove({ fen }), uci)).toEqual(review);
  });
});
