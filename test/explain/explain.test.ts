import { afterAll, describe, expect, test } from "vitest";
import { createLucena, explain, play } from "../../lib/index.ts";
import { DRAWN_ROOK_ENDING, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const SAAVEDRA = "8/2P5/8/8/3r4/8/2K5/k7 w";
const TREBUCHET = "8/8/8/3pK3/2kP4/8/8/8 w";
const RACE = "8/8/8/8/P4k2/8/8/7K b";
const namesOf = ({ ideas }) => ideas.map(({ name }) => name);

test("a mistake gets its verdict, its idea and its refutation", async () => {
  const { tried, threat, zugzwang } = await explain({ fen: RACE, try: "1... Kf5?" });
  expect([threat, zugzwang]).toEqual(["a5", false]);
  expect(tried).toMatchObject({ san: "Kf5", category: "loss" });
  expect(tried.text).toMatch(
    /^Kf5 loses\. .*square of the pawn.* After 1\.\.\.Kf5 2\. a5 Ke6 .* White's pawn queens\.$/,
  );
});

test.each([
  ["zugzwang", TREBUCHET, undefined, /trébuchet.*White loses the pawn/],
  ["underpromotion", SAAVEDRA, undefined, /only c8=R makes progress.*stalemate trick Rc4\+/],
  ["stalemate", SAAVEDRA, "c8=Q", /1\.\.\.Rc4\+ offers the rook.*Black is stalemated/],
  ["stalemate", "7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", /^Qg6 throws away the win\. It is stalemate/],
  ["fork", "k3q3/8/8/3N4/8/8/8/7K w", undefined, /1\. Nc7\+, which forks king and queen/],
  ["skewer", "8/8/1K6/6k1/4q3/8/8/Q7 w", "Ka6", /Qa8\+, which skewers the king.*White loses the queen/],
  ["pin", "3n4/5k2/8/8/R7/3K4/8/8 b", "Nb7", /2\. Ra7, which pins the knight/],
  ["hanging-piece", "8/8/8/4k3/8/8/3R4/4K3 w", "Rd5+", /rook can simply be taken.*only the kings are left/],
  ["perpetual-check", "8/8/8/8/8/1q6/6R1/K1k5 w", undefined, /perpetual check/],
  ["fifty-moves", "8/8/8/4k3/8/8/8/1NB1K3 w - - 80 100", undefined, /40 moves are already used up/],
])("%s is named in %s", async (name, fen, move, text) => {
  const answer = await explain({ fen, try: move });
  expect(namesOf(answer.tried ?? answer)[0]).toBe(name);
  expect((answer.tried ?? answer).text).toMatch(text);
});

test("checks that the king can walk out of are no perpetual", async () => {
  expect(namesOf(await explain({ fen: "5k2/5r2/4Q3/6K1/8/8/8/8 b" }))).not.toContain("perpetual-check");
});

test("the loser of a close pawn race runs it, and the defender of a fortress stays in it", async () => {
  const { tried } = await explain({ fen: "8/8/2p5/8/8/5P2/1k4K1/8 w", try: "Kg1" });
  expect(tried.line.slice(0, 4)).toEqual(["Kg1", "c5", "f4", "c4"]);
  const { line } = await explain({ fen: "7K/8/8/2k5/4B3/1r6/8/8 w" });
  expect(line.filter((san, ply) => ply % 2 === 0 && /^K(?![gh][78])/.test(san))).toEqual([]);
});

test.runIf(process.env.SYZYGY_PATH)("the lines of the Lucena and Philidor positions show their methods", async () => {
  const { explain } = createLucena({ tablesPath: process.env.SYZYGY_PATH });
  expect((await explain({ fen: "1K1k4/1P6/8/8/8/8/r7/2R5 w" })).line.join(" ")).toMatch(/Rd4 .* Rb1\+ Rb[45] /);
  expect((await explain({ fen: DRAWN_ROOK_ENDING })).line.join(" ")).toMatch(/e6 R[a-h]1 Kd6 Rd1\+$/);
});

test("a tactic that the stronger side could have avoided is not why a position is drawn", async () => {
  expect(namesOf(await explain({ fen: "8/3k1N2/8/8/8/1r6/8/3K4 w" }))).not.toContain("fork");
});

test("a win that the game's history spoils is put down to repetition", async () => {
  const moves = "Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1";
  const { category, ideas, zugzwang } = await explain({ fen: "k7/8/1K6/8/8/8/8/7R w", moves });
  expect([category, ideas.map(({ name }) => name), zugzwang]).toEqual(["draw", ["repetition"], null]);
});

test("wins that only come back make no progress", async () => {
  const { moves, tried } = await explain({ fen: SAAVEDRA, try: "Kb3" });
  const progress = Object.fromEntries(moves.map(({ san, progress }) => [san, progress]));
  expect(progress).toMatchObject({ "c8=R": true, Kb3: false, Kc3: false, "c8=Q": null });
  expect(tried.text).toMatch(/^Kb3 keeps the win but wastes time/);
});

test("a finished game has no line, and a side in check has no zugzwang", async () => {
  const mated = await explain({ fen: "k6R/8/1K6/8/8/8/8/8 b" });
  expect(mated).toMatchObject({ text: "White has won by checkmate.", line: [], moves: [], zugzwang: null });
  expect(await explain({ fen: "k6R/8/8/1K6/8/8/8/8 b" })).toMatchObject({ zugzwang: null, threat: null });
});

test.each([
  [{ fen: RACE, try: "Kf6" }, "illegal-move", "try"],
  [{ fen: RACE, try: "Kf5 a5" }, "invalid-parameter", "try"],
  [{ fen: RACE, try: "--" }, "invalid-parameter", "try"],
  [{ try: "e4" }, "missing-position", "fen"],
  [{ moves: "e4 e5" }, "not-covered", undefined],
])("%j is refused", async (parameters, code, parameter) => {
  await expect(explain(parameters)).rejects.toMatchObject({ code, parameter });
});

test("text follows the board, and a picture marks the idea", async () => {
  const { tried } = await explain({ fen: RACE, try: "Kf5" });
  expect(await explain({ fen: RACE, try: "Kf5", format: "markdown" })).toContain(`|\n\n${tried.text}\n`);
  const svg = String(await explain({ fen: RACE, try: "Kf5", format: "svg" }));
  expect(svg).toContain("#e0392f");
});

test("an answer that the time cut short is true but not kept", async () => {
  const { body, ...reply } = await explain.reply({ fen: RACE }, { timeLimitMs: 0 });
  expect(body).toMatchObject({ category: "draw", line: [expect.stringMatching(/^Ke[45]$/)] });
  expect(reply).not.toMatchObject(await explain.reply({ fen: RACE }).then(({ body: _, ...lifetime }) => lifetime));
});

test("/play gives a blunder its reason, and annotating twice adds nothing", async () => {
  const parameters = { fen: SAAVEDRA, moves: "c8=Q Rc4+", plies: 0, review: "all" } as const;
  const [blunder, reply] = (await play(parameters)).moves.map(({ review }) => review);
  expect(blunder).toMatchObject({ refutation: ["c8=Q", "Rc4+", "Qxc4"], ideas: [{ name: "stalemate" }] });
  expect(reply).not.toHaveProperty("reason");
  expect(await play({ ...parameters, format: "text" })).toContain(`c8=R was better)\n${blunder.reason}\n`);
  const pgn = await play({ ...parameters, format: "pgn" });
  expect(await play({ pgn, plies: 0, review: "all", format: "pgn" })).toBe(pgn);
});

test("where the refutation shows nothing, the reason shows the win that was missed", async () => {
  const fen = "2R5/8/8/8/r7/8/2K5/k7 w";
  const missed = /Only Kb3 would have won: play may go 1\. Kb3 Rh4 2\. Rc1#, when Black is mated\.$/;
  expect((await explain({ fen, try: "Rc3" })).tried.text).toMatch(missed);
  expect((await play({ fen, moves: "Rc3", plies: 0 })).review.reason).toMatch(missed);
});

test("/play plays no move in a drawn position, but says how the draw is held", async () => {
  const answer = await play({ fen: RACE, plies: "all" });
  const { text, line } = await explain({ fen: RACE });
  expect(answer).toMatchObject({ stopped: "drawn", moves: [], defence: { text, line } });
  expect(await play({ fen: RACE, plies: "all", format: "text" })).toContain(`Perfect play draws.\n${text}\n`);
});

describe("through the server", async () => {
  const upstream = await startUpstream();
  afterAll(upstream.close);
  const lucena = () => createLucena({ tablebaseUrl: upstream.reset().url });

  test.each([WON_ROOK_ENDING, DRAWN_ROOK_ENDING])("%s takes four requests at most", async (fen) => {
    const { source, moves, line } = await lucena().explain({ fen });
    expect([source, line.length > 0, upstream.requests.length <= 4]).toEqual(["upstream", true, true]);
    await lucena().explain({ fen, try: moves.at(-1).uci });
    expect(upstream.requests.length).toBeLessThanOrEqual(4);
  });

  test("a blunder's reason costs no request", async () => {
    const { review } = await lucena().play({ fen: WON_ROOK_ENDING, moves: "Rc1", plies: 0 });
    expect(review).toMatchObject({ grade: "blunder", refutation: ["Rc1", "Rxc1"] });
    expect(upstream.requests).toHaveLength(1);
  });
});
