import { expect, test } from "vitest";
import { boardOf } from "../../lib/tablebase/board.ts";
import { Encoding } from "../../lib/tablebase/syzygy/encoding.ts";
import { positionOf } from "./support.ts";
import { piecesOf } from "./writer.ts";

// The indexes and sizes are those that python-chess computes for the same order of pieces and digits.
test.each([
  ["RkK", [0], 0, "8/8/8/K7/8/1R6/k7/8", 11783, 31332],
  ["RkK", [0], 0, "1K5R/8/5k2/8/8/8/8/8", 30413, 31332],
  ["KkNN", [1], 0, "6N1/K7/8/8/2k5/8/4N3/8", 27545, 873642],
  ["KkNN", [1], 0, "7K/7N/8/8/8/2k5/8/N7", 841441, 873642],
  ["nKkBB", [1], 0, "8/8/k7/8/5n2/8/5K2/2BB4", 37777423, 57337560],
  ["nKkBB", [1], 0, "7k/8/4BK2/8/3n1B2/8/8/8", 57314701, 57337560],
  ["QkRqNKB", [3], 0, "4q3/k7/8/8/2B1QR2/2N5/8/1K6", 175698308657, 392418260640],
  ["QkRqNKB", [3], 0, "4B2Q/6N1/8/R3K3/8/2k3q1/8/8", 20120733407, 392418260640],
  ["kKrrQQQ", [2], 0, "Q7/2r1Q1r1/7Q/8/K7/8/8/k7", 22057873406, 29896029240],
  ["kKrrQQQ", [2], 0, "8/8/5k2/8/Q2K2r1/3Q4/8/1Q5r", 29373607915, 29896029240],
  ["KkNNNNN", [0], 0, "5k2/4N3/8/6N1/2KN4/8/6N1/1N6", 1065015658, 2989602924],
  ["KkNNNNN", [0], 0, "8/3N2K1/2NN4/4N3/8/4N3/8/k7", 400526731, 2989602924],
  ["PRkKr", [4], 1, "8/8/8/6Pr/3k4/R7/8/6K1", 49803224, 85775760],
  ["PRkKr", [4], 0, "8/8/8/P7/3r4/R7/8/1k2K3", 48618061, 85775760],
  ["pPPKk", [2, 0], 3, "8/7K/4p3/8/k1P5/8/4P3/8", 11786356, 23738760],
  ["pPPKk", [2, 0], 1, "8/3P4/1p6/4P3/8/4k3/8/2K5", 7784089, 23738760],
  ["ppPPPkK", [1, 3], 1, "8/2kP2p1/8/4P3/1p6/4P3/K7/8", 7294904715, 9350272800],
  ["ppPPPkK", [1, 3], 0, "8/p4k2/8/P1p3P1/8/K4P2/8/8", 3400474016, 13090381920],
  ["PPPPPKk", [1], 0, "5K2/8/3P3k/8/4P3/8/2P3PP/8", 1490695174, 2396549792],
  ["PPPPPKk", [1], 0, "8/8/5P2/3P1P2/6P1/P3K3/8/6k1", 260098097, 2396549792],
  ["PQqRrKk", [2], 0, "8/3k4/8/2R2K1r/7P/5Q2/8/6q1", 235410948441, 293524650720],
  ["PQqRrKk", [2], 1, "3k4/7R/6K1/3q4/8/1Q6/1P6/4r3", 271830322591, 293524650720],
])("%s with digits %j on pawn file %i numbers %s", (letters, digits, pawnFile, placement, index, size) => {
  const encoding = new Encoding(piecesOf(letters), digits, pawnFile);
  expect([encoding.indexOf(boardOf(positionOf(`${placement} w`)).squares, 0), encoding.size]).toEqual([index, size]);
});
