import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { createLucena, play } from "../../lib/index.ts";
import { steppedClock } from "../support/clock.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const SAAVEDRA = "8/2P5/8/8/3r4/8/2K5/k7 w";
const MATE_IN_ONE = "k7/8/1K6/8/8/8/8/7R w - - 0 1";

test.each([
  [SAAVEDRA, "c8=R", "best", null],
  [SAAVEDRA, "c8=Q", "blunder", "c8=R"],
  [MATE_IN_ONE, "Rh2", "slower", "Rh8#"],
  [MATE_IN_ONE.replace(" 0 ", " 99 "), "Rh2", "blunder", "Rh8#"],
  ["8/1k6/8/2K5/8/8/8/7R b", "Ka8", "slower", expect.any(String)],
  ["7K/8/k1P5/7p/8/8/8/8 w", "Kh7", "blunder", "Kg7"],
  ["8/8/3k4/8/8/8/8/1N2K1N1 w", "Nh3", "best", null],
])("in %s, %s is %s", async (fen, san, grade, better) => {
  expect((await play({ fen, moves: san })).review).toMatchObject({ san, grade, better });
});

test("there is no grade without an exact verdict, and such an answer is not kept", async () => {
  const { body, maxAge } = await play.reply({ moves: "g4", plies: 0 });
  expect([body.review, maxAge]).toEqual([null, 0]);
});

test("a defender's move is never called slower", async () => {
  const text = await play({ fen: "8/1k6/8/2K5/8/8/8/7R b", moves: "Ka8", plies: 0, format: "text" });
  expect(text).toMatch(/Ka8 \(loses sooner: K.. was better\)/);
});

test("a review that has no time to wait for its turn does not blame the server", async () => {
  const upstream = await startUpstream();
  const { play, nextMove } = createLucena({ tablebaseUrl: upstream.url, clock: steppedClock() });
  const rng = new RandomPositions(3);
  for (let burst = 0; burst < 25; burst++) await nextMove({ fen: fenOf(rng.ending("KRPvKR")) });
  const game = await play({ fen: WON_ROOK_ENDING, moves: "Re4", plies: 0, review: "all" }, { timeLimitMs: 500 });
  upstream.close();
  expect(game.unreviewed).toEqual([{ ply: 1, san: "Re4", reason: "time" }]);
});

test("review=all grades what it can, and says what it left out", async () => {
  const parameters = { moves: "g4 e5 f3 Qh4", review: "all" };
  const game = await play(parameters);
  expect(game.moves.map(({ review }) => review?.grade)).toEqual([undefined, undefined, undefined, "best"]);
  expect(game.unreviewed).toEqual(
    ["g4", "e5", "f3"].map((san, index) => ({ ply: index + 1, san, reason: "not-covered" })),
  );
  for (const format of ["markdown", "pgn", "text"])
    expect(await play({ ...parameters, format })).toContain("Not graded: 1. g4 to 2. f3.");
});

test("what there was no time for is left out, and the answer is not kept", async () => {
  const { body, maxAge } = await play.reply(
    { fen: SAAVEDRA, moves: "c8=R Ra4", plies: 0, review: "all" },
    { timeLimitMs: 0 },
  );
  expect([body.unreviewed, maxAge]).toEqual([[{ ply: 1, san: "c8=R", reason: "time" }], 0]);
});

test("Markdown and PGN show the grades", async () => {
  const parameters = { fen: SAAVEDRA, moves: "c8=Q" };
  const markdown = await play({ ...parameters, format: "markdown" });
  expect(markdown).toContain("**1. c8=Q** (blunder: c8=R was better)");
  expect(markdown.match(/\| Rank \|/g)).toHaveLength(3);
  expect(markdown).toContain("After 1. c8=Q Rc4+ 2. Qxc4 Black is stalemated.");
  expect((await play({ ...parameters, format: "pgn" })).replaceAll("\n", " ")).toMatch(
    /1\. c8=Q \$4 \{ blunder: c8=R was better \} \{ Black has a stalemate trick[^}]+\} \( 1\. c8=R Ra4 2\. Kb3[^)]+\) \( 1\. c8=Q Rc4\+ 2\. Qxc4 \)/,
  );
});

test.each([
  ["7K/8/k1P5/7p/8/8/8/8 w", "Kg7", true],
  [SAAVEDRA, "c8=Q", false],
  [MATE_IN_ONE, "Rh8", false],
  ["rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b", "Qh4", null],
])("in %s, that %s is the only move is %s", async (fen, moves, only) => {
  expect((await play({ fen, moves })).review.only).toBe(only);
});

test("it says in words when asking again will grade more", async () => {
  const parameters = { fen: SAAVEDRA, moves: "c8=R Ra4", plies: 0, review: "all" };
  const note = "The request's time ran out: ask again to have 1 more move graded.";
  expect((await play(parameters, { timeLimitMs: 0 })).note).toBe(note);
  expect(await play({ ...parameters, format: "text" }, { timeLimitMs: 0 })).toContain(note);
  expect(await play(parameters)).not.toHaveProperty("note");
});
