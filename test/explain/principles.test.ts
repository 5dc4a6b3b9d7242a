// Each principle on a textbook example, and on a position that only looks like one, for both colours and both wings.

import { SquareSet } from "chessops/squareSet";
import { flipHorizontal, flipVertical } from "chessops/transform";
import { makeSquare } from "chessops/util";
import { describe, expect, test } from "vitest";
import { ALL_IDEAS } from "../../lib/analysis/explain/all-ideas.ts";
import { createLucena } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { mirrorImagesOf } from "../support/mirror-images.ts";

const tablesPath = process.env.SYZYGY_PATH;
const { explain } = createLucena({ tablesPath });

/** A row has the idea, a position, a move to try, and words of the idea's text. Without words the idea must be absent. */
const CASES = [
  ["opposition", "8/8/4k3/8/4K3/4P3/8/8 w", "", "Black has the opposition: the kings face each other on e6 and e4"],
  ["opposition", "8/4k3/8/8/4K3/4P3/8/8 b", "Kd6", "Ke6 was right"],
  ["opposition", "8/P7/8/4k3/8/4K3/8/8 w", ""],
  ["key-square", "8/8/4k3/8/8/4K3/4P3/8 w", "", "a key square of the pawn on e2"],
  ["key-square", "5k2/8/8/8/4K3/1P6/8/8 w", "Ke3", "needs a key square of the pawn (a5, b5 or c5)"],
  ["key-square", "8/8/1K6/8/P7/8/8/7k w", ""],
  ["square-of-the-pawn", "8/8/8/8/P4k2/8/8/7K b", "Kf5", "(a4–e4–e8–a8), which only Ke4 and Ke5 do"],
  ["square-of-the-pawn", "8/8/8/8/8/6k1/P7/7K w", "", "is outside the square of the pawn (a3–f3–f8–a8)"],
  ["square-of-the-pawn", "8/8/8/1K1k4/1P6/8/8/8 w", ""],
  ["shouldering", "8/6p1/8/K7/8/1k6/8/8 w", "Kb6", "Kb5 was right, because it shoulders that king away from b4 and c4"],
  ["shouldering", "8/p7/P3K3/8/8/2k5/8/8 w", "Kd6", "Kd5 was right, because it shoulders that king away from d4"],
  ["shouldering", "8/p7/P3K3/8/8/2k5/8/8 w", "", "Kd5 shoulders Black's king away from d4"],
  ["reti", "7K/8/k1P5/7p/8/8/8/8 w", "", "to catch the pawn on h5, and to support its own on c6"],
  ["reti", "7K/8/k7/2P4p/8/8/8/8 w", ""],
  ["pawn-race", "8/K7/7P/8/8/7p/6k1/8 b", "Kh1", "Black is first: Black's pawn needs 2 moves and White's needs 2"],
  ["rook-pawn", "1k6/8/1K6/P7/8/8/8/8 w", "", "out of the corner, a8"],
  ["rook-pawn", "8/K1k5/P7/8/8/8/8/8 w", "", "in the way of its own rook's pawn"],
  ["rook-pawn", "8/1K1k4/8/P7/8/8/8/8 w", ""],
  ["king-in-front", "8/8/8/2R5/5p2/6k1/8/5K2 w", "", "in front of Black's pawn"],
  ["king-too-far", "8/8/1k6/4K3/1p6/8/7R/8 w", "Kf6", "With the king on e5 instead of f6, White would win"],
  ["king-too-far", "8/K7/8/P7/k2p4/8/8/8 w", ""],
  ["king-too-far", "5R2/8/8/2K5/8/kp6/8/3r4 b", ""],
  ["king-too-far", "2b5/2K5/p5k1/8/8/8/8/8 b", "Bh3"],
  ["escort", "7K/7R/8/8/2kp4/8/8/8 w", "", "escorts the pawn on d4"],
  ["escort", "8/7R/8/8/2kp4/8/8/3K4 w", ""],
  ["stray-knight", "6k1/8/3N4/r7/8/8/8/6K1 w", "Nb7", "knight on b7 is parted from its king"],
  ["stray-knight", "8/8/8/8/8/3k4/r7/3NK3 w", "Nf2+"],
  ["tempo", "8/8/8/k7/3R4/p7/4K3/8 b", "Kb5", "the pawn on a3 must advance at once, so a2 was right"],
  ["cut-off", "7K/8/1k6/p7/8/8/8/7R w", "", "along the fifth rank"],
  ["cut-off", "7K/8/1k6/p7/8/8/8/7R w", "Kg7", "Rh5 was right"],
  ["cut-off", "8/8/1k6/p6R/8/8/1K6/8 w", ""],
  ["rook-behind-pawn", "8/2P5/K7/3k4/8/8/5r2/8 b", "Rf1", "behind the passed pawn, on c2"],
  ["queen-against-pawn", "7K/6Q1/8/8/8/8/2p5/1k6 w", "", "bishop's pawn on c2 holds"],
  ["queen-against-pawn", "7K/6Q1/8/8/8/8/p7/1k6 w", "", "rook's pawn on a2 holds"],
  ["queen-against-pawn", "7K/6Q1/8/8/8/8/3pk3/8 w", "", "forces the king onto d1"],
  ["wrong-bishop", "7k/8/7P/5K2/8/3B4/8/8 w", "", "it can never cover h8"],
  ["wrong-bishop", "8/8/8/7p/8/6k1/8/2b2K2 w", "Ke2", "safe once it gets to that corner. Ke2 gives that up"],
  ["wrong-bishop", "7k/8/7P/5K2/8/4B3/8/8 w", ""],
  ["wrong-corner", "6R1/8/8/4b3/K7/8/8/k7 w", "", "a1 has the colour of its bishop"],
  ["wrong-corner", "7k/8/5K2/4N3/4B3/8/8/8 w", "", "drive it along the edge to h1 or a8"],
  ["wrong-corner", "7k/8/5K2/4N3/8/4B3/8/8 w", ""],
  ["fortress", "6bk/R7/6K1/8/8/8/8/8 w", "", "the safe corner, h8"],
  ["fortress", "7k/7P/8/4K1N1/8/8/8/8 w", "", "The pawn has gone too far"],
  ["triangulation", "2k5/8/p1P5/P2K4/8/8/8/8 w", "", "triangulates"],
  ["lucena", "1K1k4/1P6/8/8/8/8/r7/2R5 w", "", "with the king on b8"],
  ["lucena", "K1k5/P7/8/8/8/8/1r6/7R b", ""],
  ["bridge", "8/1P2k3/8/1K6/3R4/8/8/1r6 w", "", "builds a bridge"],
  ["philidor", "4k3/7R/r7/3KP3/8/8/8/8 b", "", "the rook on a6 holds the sixth rank"],
  ["philidor", "8/4R3/6r1/8/kp6/8/K7/8 w", "Rb7", "Re3 was right"],
  ["philidor", "7k/8/8/8/r7/8/2P5/1K4R1 w", ""],
  ["vancura", "R7/6k1/P4r2/1K6/8/8/8/8 b", "", "the rook on f6 attacks the pawn from the side"],
  ["vancura", "R7/6k1/P4r2/1K6/8/8/8/8 b", "Kf7", "Kf7 gives that up"],
  ["checks-from-behind", "4k3/7R/4P3/3K4/8/8/8/r7 b", "", "check from behind"],
  ["cut-off", "8/8/2P1k2r/8/K7/8/3R4/8 w", "Kb3"],
  ["king-in-front", "6k1/8/6K1/6P1/7R/8/8/6r1 w", "Kh6"],
  ["cochrane", "4k3/R7/8/4K3/4B3/8/8/4r3 w", "", "the rook on e1 pins the bishop"],
  ["second-rank-defence", "8/2r1k3/7R/3BK3/8/8/8/8 w", "", "the king on e7 and the rook on c7"],
  ["long-side", "4R3/4P1k1/4K3/8/8/8/8/r7 b", "", "On the a-file"],
  ["back-rank-defence", "1r4k1/R7/6PK/8/8/8/8/8 w", "", "Against a knight's pawn"],
  ["frontal-defence", "1r6/8/8/3k4/1P6/1K6/8/2R5 w", "", "faces the pawn from b8"],
];

/** The move in each of the mirror images, which come in this order. */
function mirroredMoves(fen, san) {
  const [move] = readGame({ fen, moves: san }).game.moves;
  const same = (squares) => squares;
  return [same, flipVertical, flipHorizontal, (squares) => flipVertical(flipHorizontal(squares))].map(
    (flip) =>
      move && [move.from, move.to].map((square) => makeSquare(flip(SquareSet.fromSquare(square)).first())).join(""),
  );
}

for (const [name, fen, tried, words] of CASES) {
  const needsFiles = fen.match(/[a-z](?=.* )/gi).length > 4;
  const title = `${name} is ${words === undefined ? "not " : ""}named in ${fen} ${tried}`;
  test.skipIf(needsFiles && !tablesPath)(title, async () => {
    const texts = [];
    for (const [index, move] of mirroredMoves(fen, tried).entries()) {
      const answer = await explain({ fen: mirrorImagesOf(fen)[index], try: move });
      texts.push((answer.tried ?? answer).ideas.find((idea) => idea.name === name)?.text);
    }
    expect(texts.map(Boolean)).toEqual(Array(4).fill(words !== undefined));
    if (words) expect(texts[0]).toContain(words);
  });
}

describe("without tables, a textbook position is known by its pattern and its result", () => {
  const tables = { result: async () => undefined, moves: async () => [] };
  async function namesIn(fen, result) {
    const { position } = readGame({ fen }).game;
    const situation = { position, result, moves: [], tried: undefined, line: [], tables };
    return (await Promise.all(ALL_IDEAS.map((find) => find(situation)))).flatMap((idea) => idea?.name ?? []);
  }

  test.each([
    ["lucena", "1K1k4/1P6/8/8/8/8/r7/2R5 w", 1],
    ["philidor", "4k3/7R/r7/3KP3/8/8/8/8 b", 0],
    ["vancura", "R7/6k1/P4r2/1K6/8/8/8/8 b", 0],
    ["wrong-bishop", "7k/8/7P/5K1P/8/3B4/8/8 w", 0],
    ["fortress", "6k1/5p2/4r3/3K4/8/8/8/Q7 w", 0],
  ])("%s", async (name, fen, result) => {
    for (const image of mirrorImagesOf(fen)) {
      expect(await namesIn(image, result)).toEqual([name]);
      expect(await namesIn(image, result === 0 ? -1 : 0)).toEqual([]);
    }
  });

  test("but not where the clock may have made the draw", async () => {
    expect(await namesIn("4k3/7R/r7/3KP3/8/8/8/8 b - - 90 80", 0)).toEqual([]);
  });
});
