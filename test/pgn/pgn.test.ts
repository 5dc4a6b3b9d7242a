import { Chess } from "chess.js";
import { parsePgn } from "chessops/pgn";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { nextMove, play, render } from "../../lib/index.ts";

const load = (pgn, more = {}) => play({ pgn, plies: 0, review: "none", ...more });
const sans = async (pgn, more) => (await load(pgn, more)).moves.map(({ san }) => san).join(" ");
const TWO_GAMES = '[Event "a"]\n\n1. e4 e5 1-0\n\n[Event "b"]\n\n1. d4 Ke5 *\n';

test.each([
  [
    "Lichess",
    '[Event "Rated"]\n[Variant "Standard"]\n\n1. c4 { [%eval 0.1] [%clk 0:03:00] } 1... e5?! { (0.1 → 0.9) } (1... c5 2. g3) 2. g3 1-0',
  ],
  ["chess.com", '[Event "Live Chess"]\n[Link "https://x/1"]\n\n1. c4 {[%clk 0:09:58.1]} 1... e5 $6 2. g3 1-0'],
  [
    "ChessBase",
    '\ufeff[Event "The "Big" Open"]\r\n[Site "C:\\"]\r\n\r\n{[%evp 0,3]} 1. c4 e5 (1... Z0 2. d4 $18) 2.\r\ng3 1/2-1/2\r\n\x1a',
  ],
  ["SCID", '[Event "?"] [White "a \\"b\\" ]"]\n1.c4 ( 1.e4 -- ( 1...e5 ) 2.d4 ) 1. .. e5 ; not 2. d4\n2.g3 *'],
  ["no headers", "1. c4 e5 2. g3"],
  ["an escaped line", "% 1. e4\n1. c4 e5 2. g3 *\n{ after the result }"],
  ["a code fence", "```pgn\n1. c4 e5 2. g3\n```"],
])("reads PGN from %s", async (_, pgn) => expect(await sans(pgn)).toBe("c4 e5 g3"));

test.each(['[SetUp "1"]\n', ""])("starts from the FEN tag, with %j", async (setUp) => {
  const pgn = `${setUp}[FEN "8/6p1/8/8/8/2k5/8/K7 b - - 0 38"]\n\n38. .. g5 39. Ka2 *`;
  const fen = "8/8/8/6p1/8/2k5/K7/8 b - - 1 39";
  expect([(await load(pgn)).fen, (await nextMove({ pgn })).fen, (await render({ pgn, format: "json" })).fen]).toEqual([
    fen,
    fen,
    fen,
  ]);
});

test("picks one of several games, whatever is wrong with the others", async () => {
  expect(await sans(TWO_GAMES, { game: 1, moves: "Nf3" })).toBe("e4 e5 Nf3");
  expect(await sans('1. e4 (1. d4 *\n[Event "b"]\n1. c4 *', { game: 2 })).toBe("c4");
});

test.each([
  [TWO_GAMES, {}, "ambiguous-game", "2 games"],
  ["1. e4 1-0 1. d4 0-1 1. c4", {}, "ambiguous-game", "3 games"],
  [TWO_GAMES, { game: 3 }, "invalid-parameter", "no game 3"],
  [TWO_GAMES, { game: 2 }, "illegal-move", 'Move 1... "Ke5"'],
  ["1. e4 e5 2. Sf3", {}, "malformed-move", '2. "Sf3"'],
  ['[Variant "Atomic"]\n1. e4', {}, "unsupported-variant", "Atomic"],
  ['[FEN "8/8 w"]\n1. e4', {}, "malformed-fen", "FEN tag"],
  ["1. e4 (1. d4 e5 2. Nf3", {}, "malformed-pgn", "never closed"],
  ["1. e4\n{ e5 2. Nf3", {}, "malformed-pgn", "line 2"],
  ["1. e4 ) e5", {}, "malformed-pgn", "closes no variation"],
  [" ", {}, "malformed-pgn", "no game"],
  [`1. e4 ${"(".repeat(101)}`, {}, "too-large", "100 deep"],
  ["1. e4", { fen: "startpos" }, "invalid-parameter", "not both"],
])("refuses %j %j as %s", async (pgn, more, code, cause) => {
  await expect(load(pgn, more)).rejects.toMatchObject({ code, detail: expect.stringContaining(cause) });
});

test("users' text stays text", async () => {
  const pgn = await load('[White "Zoë \\"Z\\" \\\\"]\n\n1. e4 ; } 1... d5 {\n1... e5 {two\n\n[Event "x"]\n%lines} *', {
    format: "pgn",
  });
  const [game, ...others] = parsePgn(pgn);
  expect(others).toEqual([]);
  expect(game.headers.get("White")).toBe('Zoë "Z" \\');
  expect([...game.moves.mainline()].map(({ san, comments }) => [san, comments])).toEqual([
    ["e4", [") 1... d5 ("]],
    ["e5", ['two [Event "x"] %lines']],
  ]);
});

test("a resignation stands until someone plays on", async () => {
  const pgn = '[Result "0-1"]\n[Termination "Resignation"]\n\n1. e4 e5 0-1';
  expect(await load(pgn)).toMatchObject({ result: "0-1", pgn: expect.stringMatching(/Resignation.*e5 0-1\n$/s) });
  const continued = await load(pgn, { moves: "Nf3" });
  expect([continued.result, continued.pgn.includes("Resignation")]).toEqual(["*", false]);
});

test("what is written loads in chess.js with the same moves", async () => {
  const rng = new RandomPositions(3);
  for (let round = 0; round < 5; round++) {
    const { moves } = rng.game(160);
    const reader = new Chess();
    reader.loadPgn(await play({ moves, plies: 0, review: "all", format: "pgn" }), { strict: true });
    expect(reader.history({ verbose: true }).map(({ lan }) => lan)).toEqual(moves);
  }
});
