import fc from "fast-check";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { canonicalPosition } from "../../lib/chess/symmetry.ts";
import { nextMove } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { mirrorImagesOf, withClock } from "../support/mirror-images.ts";

const positionOf = (fen) => readGame({ fen }).game.position;
const keyOf = (fen) => canonicalPosition(positionOf(fen)).key;

test.each([
  ["8/8/1k6/8/4N3/2B5/6r1/K7 w - - 0 1", 16],
  ["7k/8/8/8/1pP5/8/8/6NK b - c3 0 1", 4],
  ["r3k3/8/8/8/8/8/8/1N2K2R b Kq - 0 1", 2],
])("%s shares its key with %i mirror images, whose moves map onto the canonical ones", (fen, count) => {
  const images = new Set(mirrorImagesOf(fen));
  expect(images.size).toBe(count);
  for (const image of images) {
    const canonical = canonicalPosition(positionOf(withClock(image, 31)));
    expect(canonical.key).toBe(keyOf(fen));
    const ucis = legalMoves(canonical.position()).map(({ uci }) => uci);
    expect(legalMoves(positionOf(image)).map(canonical.uciOf).sort()).toEqual(ucis.sort());
  }
});

test("rights are part of the key", () => {
  expect(keyOf("r3k3/8/8/8/8/8/8/1N2K2R b Kq")).not.toBe(keyOf("r3k3/8/8/8/8/8/8/1N2K2R b K"));
  expect(keyOf("7k/8/8/8/1pP5/8/8/6NK b - c3")).not.toBe(keyOf("7k/8/8/8/1pP5/8/8/6NK b"));
});

test("canonical positions get the same verdicts", async () => {
  const verdicts = async (fen) => {
    const { category, dtz, dtm, moves } = await nextMove({ fen });
    return [category, dtz, dtm, moves.map((move) => [move.category, move.dtz, move.dtm])];
  };
  const agree = async (seed, clock) => {
    const fen = withClock(fenOf(new RandomPositions(seed).ending()), clock);
    for (const image of mirrorImagesOf(fen)) expect(await verdicts(image), image).toEqual(await verdicts(fen));
  };
  await fc.assert(fc.asyncProperty(fc.nat(), fc.nat(101), agree), { seed: 4, numRuns: 100 });
});
