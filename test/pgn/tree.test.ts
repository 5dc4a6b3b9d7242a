import { expect, test } from "vitest";
import { fenOf } from "../../lib/chess/fen.ts";
import { readMove } from "../../lib/chess/read-move.ts";
import { readGameTree } from "../../lib/pgn/read-game.ts";
import { addMove, gameAt, mainline, pathTo } from "../../lib/pgn/tree.ts";
import { writePgn } from "../../lib/pgn/write.ts";

const sans = (nodes) => nodes.map(({ san }) => san).join(" ");
const movetext = (tree) => writePgn(tree).split("\n\n")[1].replace(/\s+/g, " ").trim();
const play = (node, san) => addMove(node, readMove(gameAt(node).position, san, "moves"));

test("a variation is a sibling of the move that it replaces", () => {
  const { root } = readGameTree({ pgn: "1. e4 e5 ({Sicilian} 1... c7c5! 2. Nf3 (2. c3) d6) 2. Nf3 *", moves: "Nc6" });
  const [e5, c5] = root.children[0].children;
  expect([sans(mainline(root)), sans(mainline(c5)), sans(c5.children)]).toEqual(["e4 e5 Nf3 Nc6", "Nf3 d6", "Nf3 c3"]);
  expect([e5.number, c5.commentsBefore, c5.nags]).toEqual(["1...", ["Sicilian"], [1]]);
  expect(sans(pathTo(c5.children[1]))).toBe("e4 c5 c3");
  expect(fenOf(gameAt(c5.children[1]).position)).toBe("rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR b KQkq - 0 2");
});

test("a move is added once, and its game has the history of its own line", () => {
  const tree = readGameTree({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 e5" });
  const [ng1, e5] = mainline(tree.root).slice(-2);
  expect(play(ng1, "e5")).toBe(e5);
  expect([gameAt(play(ng1, "Ng8")).status(), gameAt(e5).status()]).toEqual(["threefold-repetition", "ongoing"]);
  expect(movetext(tree)).toMatch(/4\. Ng1 e5 \( 4\.\.\. Ng8 \) \*$/);
  expect(gameAt(tree.root).moves).toEqual([]);
});

test.each([
  ["1. e4 (1. Ke2 {why} (1. d4) e5) e5", "1. e4 { 1. Ke2 (why) (1. d4) e5 } 1... e5 *"],
  ["1. e4 ({or} 1. d4 d4 $2) e5", "1. e4 ( { or } 1. d4 { d4 $2 } ) 1... e5 *"],
  ["1. e4 (best by test) e5", "1. e4 { best by test } 1... e5 *"],
  ["1. e4 ({just words}) e5", "1. e4 { (just words) } 1... e5 *"],
  ["(1. d4) 1. e4 () e5", "{ 1. d4 } 1. e4 e5 *"],
  ["1. e4 (1. d4 d5 1/2-1/2) {then} e5", "1. e4 ( 1. d4 d5 { 1/2-1/2 } ) { then } 1... e5 *"],
  ["± 1. e4 !!! e5", "{ ± } 1. e4 { !!! } 1... e5 *"],
])("what cannot be played in %s is kept as a comment", (pgn, expected) => {
  expect(movetext(readGameTree({ pgn }))).toBe(expected);
  expect(movetext(readGameTree({ pgn: expected }))).toBe(expected);
});
