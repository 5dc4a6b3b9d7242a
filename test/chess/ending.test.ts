import { parseFen } from "chessops/fen";
import { expect, test } from "vitest";
import { canonical, endingOf, endingsWith, reachableFrom, readEnding } from "../../lib/chess/ending.ts";

test.each([
  "KRPvKR",
  "krpkr",
  "KRP vs KR",
  " krp vs. kr ",
  "KPR versus KR",
  "K+R+P - K+R",
  "KRP–KR",
  "KRP KR",
  "RP v R",
  '"KRPVKR"',
])("%j is KRPvKR", (text) => expect(readEnding(text)).toBe("KRPvKR"));

test.each(["", "v", "KRP", "KRPv", "KvKvK", "KKvK", "KXvK", "RKR", "KRKRK", "5", "rook"])("%j is no ending", (text) =>
  expect(readEnding(text)).toBeUndefined(),
);

test("the armies stay in their order until the canonical name is asked for", () => {
  const endings = ["KR v KRP", "KPvKQ", "KQvKPP", "KRRvKQP", "KNNvKBP", "KRvKR"].map(readEnding);
  expect(endings).toEqual(["KRvKRP", "KPvKQ", "KQvKPP", "KRRvKQP", "KNNvKBP", "KRvKR"]);
  expect(endings.map(canonical)).toEqual(["KRPvKR", "KQvKP", "KPPvKQ", "KQPvKRR", "KBPvKNN", "KRvKR"]);
});

test("a position's ending starts with either army", () => {
  const { board } = parseFen("1K1k4/1P6/8/8/8/8/r7/2R5 w").unwrap();
  expect([endingOf(board), endingOf(board, "black")]).toEqual(["KRPvKR", "KRvKRP"]);
});

test("there are as many endings as Syzygy has", () =>
  expect([2, 3, 4, 5, 6, 7].map((pieces) => endingsWith(pieces).length)).toEqual([1, 5, 30, 110, 365, 1001]));

test("an ending turns into others by captures and promotions", () => {
  expect(reachableFrom(["KvKP"])).toEqual(["KvK", "KQvK", "KRvK", "KBvK", "KNvK", "KPvK"]);
  expect(reachableFrom(["KRvKRP"])).toHaveLength(21);
});

test("no ending comes before one that it can turn into", () => {
  const all = reachableFrom(endingsWith(5));
  expect(all).toHaveLength(146);
  for (const [index, ending] of all.entries()) {
    expect(Math.max(...reachableFrom([ending]).map((next) => all.indexOf(next)))).toBe(index);
  }
});
