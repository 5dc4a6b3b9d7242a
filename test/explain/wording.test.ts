// An explanation must not present a choice as forced, and must leave its reader with something to do.
import { expect, test } from "vitest";
import { createLucena } from "../../lib/index.ts";

const tablesPath = process.env.SYZYGY_PATH;
const { explain } = createLucena({ tablesPath });

async function textOf(fen, move?) {
  const answer = await explain({ fen, try: move }, { timeLimitMs: Number.POSITIVE_INFINITY });
  return (answer.tried ?? answer).text;
}

test.each([
  ["a pawn that falls whatever is played", "8/8/8/3pK3/2kP4/8/8/8 w", undefined, /After 1\. K\w+ Kxd4 White loses/],
  ["a trade", "1k6/1r6/2K5/Q7/8/8/8/8 w", "Qb6", /After 1\. Qb6 Rxb6\+ 2\. Kxb6 White loses/],
  ["a mate", "8/8/8/8/8/p2N4/k1K5/8 w", undefined, /After 1\. Nb4\+ Ka1 2\. Kc1 a2 3\. Nc2# Black is mated/],
])("%s is told as forced", async (_, fen, move, text) => {
  expect(await textOf(fen, move)).toMatch(text);
});

test.each([
  ["a pawn that is given up", "7K/8/k1P5/7p/8/8/8/8 w", "Kh7", /Play may go .* Kxc7, when White loses the pawn/],
  [
    "a stalemate that can be declined",
    "8/8/8/3K4/8/6Q1/5p2/6k1 b",
    undefined,
    /Play may go .* when Black is stalemated/,
  ],
  ["a mate against one of many defences", "8/8/8/4k3/8/8/R7/1R2K3 w", undefined, /Play may go .* when Black is mated/],
  ["a fork far ahead", "8/8/4k3/2r5/8/8/8/3QK3 w", undefined, /One possible finish is \d+\. Q\w+\+, which forks/],
])("%s is told as an example", async (_, fen, move, text) => {
  expect(await textOf(fen, move)).toMatch(text);
});

test("the line of a quiet draw does not walk into a fork, and the text says how the ending is held", async () => {
  const { ideas, line, text } = await explain({ fen: "8/8/8/3k4/3n4/8/3K4/R7 w" });
  expect([ideas, line.filter((san) => san.startsWith("Nx"))]).toEqual([[], []]);
  expect(text).toContain("stays close to its king");
});

test("general advice goes to the ending's own result, and not where a piece falls at once", async () => {
  expect(await textOf("8/8/8/4k3/8/8/8/R3K3 b")).toContain("cut the king off");
  expect(await textOf("r3k3/8/8/8/4K3/8/8/8 b")).toContain("cut the king off");
  expect(await textOf("8/8/8/8/8/8/1k6/R3K3 b")).not.toContain("usual");
});

test("Saavedra's study is told from its first move", async () => {
  expect(await textOf("8/8/1KP5/3r4/8/8/8/k7 w")).toMatch(/Kc2 Rd4 \d\. c8=R .* stalemate trick Rc4\+\.$/);
});

test("a pawn in a drawn race queens when it can", async () => {
  const { line } = await explain({ fen: "8/8/4K3/8/3P2p1/5k2/8/8 w" });
  expect(line.join(" ")).toBe("d5 g3 d6 g2 d7 g1=Q d8=Q");
});

test("a mistake's text names the right move once", async () => {
  expect(await textOf("4k3/8/3KP3/8/8/8/8/8 b", "Kf8")).toMatch(/key square.* Only Kd8 would have held the draw\.$/);
  expect((await textOf("7K/8/k1P5/7p/8/8/8/8 w", "Kh7")).match(/Kg7/g)).toHaveLength(1);
});

test("a pawn that falls after the right move too is not made the reason", async () => {
  expect(await textOf("8/8/2k5/3pK3/3P4/8/8/8 b", "Kb5")).toContain("even though the pawn can be taken then too");
});

test("a king heads for the pawn that it can take, and a wrong route is no loss of time", async () => {
  expect(await textOf("8/p4K2/P7/8/8/8/1k6/8 w")).toContain("head for the pawn on a7");
  expect(await textOf("8/5K2/3p4/3P4/1k6/8/8/8 w", "Kf6")).toContain("trébuchet");
});

test.runIf(tablesPath)("a promotion that costs the rook says so", async () => {
  expect(await textOf("R7/6k1/P4r2/1K6/8/8/8/8 b", "Rf2")).toContain("queens, at the cost of the rook");
});

test("a draw that needs a skewer after the pawn queens shows it", async () => {
  const { line } = await explain({ fen: "6K1/7P/8/8/8/4k3/2r5/8 b", try: "Kf4" }).then(({ tried }) => tried);
  expect(line.join(" ")).toMatch(/^Kf4 h8=Q Rc8\+ K\w+ Rxh8/);
});

test("the side that threatens to win is not described as defending", async () => {
  expect(await textOf("8/5k2/8/2K1P2p/8/8/8/8 w")).not.toContain("Black's king is in front");
});

test("one of many drawing moves is only an example", async () => {
  expect(await textOf("8/8/3K4/1k6/1n6/2R5/8/8 b")).toMatch(/^Black holds the draw, for example with /);
});

test("a move that loses sooner than it must is told so, and the longest defence is not", async () => {
  expect(await textOf("Q7/3K4/8/5k2/8/8/8/8 b", "Ke5")).toMatch(/ K\w+ would have put off the mate by \d moves?\.$/);
  expect(await textOf("Q7/3K4/8/5k2/8/8/8/8 b", "Kf4")).not.toContain("put off");
});

test.runIf(tablesPath)("a defence that holds is answered by the most testing move", async () => {
  expect(await textOf("4k3/7R/r7/3KP3/8/8/8/8 b", "Ra1")).toMatch(/1\.\.\.Ra1 2\. K[de]6/);
});
