import { makeFen } from "chessops/fen";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf, readFen, writeFen } from "../../lib/chess/fen.ts";
import { nextMove, render } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";

const BOARD = "6k1/1b6/8/2P5/8/8/5K2/3r4";
const FEN = `${BOARD} b - - 12 64`;
const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const read = (text) => writeFen(readFen(text).setup);

describe("a FEN as people paste it", () => {
  test.each([
    ["spaces, tabs and a line end", ` ${FEN.replace(" ", "\t").replaceAll(" ", "  ")}\r\n`],
    ["underscores", FEN.replaceAll(" ", "_")],
    ["underscores escaped for Markdown", FEN.replaceAll(" ", "\\_")],
    ["plus signs", FEN.replaceAll(" ", "+")],
    ["percent escapes", encodeURIComponent(FEN)],
    ["no-break and zero-width spaces and a BOM", `\ufeff${FEN.replaceAll(" ", "\xa0")}\u200b`],
    ["typographic dashes", `${BOARD} b — – 12 64`],
    ["two dashes run together", `${BOARD} b -- 12 64`],
    ["one dash missing", `${BOARD} b - 12 64`],
    ["both rights missing", `${BOARD} b 12 64`],
    ["curly quotes", `“${FEN}”`],
    ["backticks", `\`${FEN}\``],
    ["the end of a sentence", `${FEN}.`],
    ["a PGN tag", `[FEN "${FEN}"]`],
    ["a label", `fen = ${FEN}`],
    ["a UCI command", `position fen ${FEN}`],
    ["a Lichess editor link", `https://lichess.org/editor/${FEN.replaceAll(" ", "_")}?color=black`],
    ["a link without its scheme", `lichess.org/analysis/${FEN.replaceAll(" ", "%20")}`],
    ["a link to the trainer", `http://localhost:3000/#fen=${FEN.replaceAll(" ", "_")}&orientation=black`],
    ["a chess.com link", `https://www.chess.com/analysis?fen=${encodeURIComponent(FEN)}&tab=analysis`],
    ["the side as a word", FEN.replace(" b ", " Black ")],
    ["EPD with its counters", `${BOARD} b - - bm Rd2+; id "x"; hmvc 12; fmvn 64;`],
    ["a perft line", `${FEN} ;D1 27 ;D2 160`],
    ["empty squares one by one", FEN.replace("/8/2P5", "/11111111/11P11111")],
    ["a slash after the last rank", FEN.replace("3r4", "3r4/")],
    ["spaces around the slashes", FEN.replaceAll("/", " / ")],
    ["slashes escaped for JSON", FEN.replaceAll("/", "\\/")],
    ["figurines", FEN.replace("k", "♚").replace("K", "♔")],
    ["castling rights left behind", FEN.replace("b - -", "b KQkq -")],
    ["an en passant square that no pawn can use", FEN.replace("- -", "- c3")],
  ])("%s", (_, text) => expect(read(text)).toBe(FEN));

  test.each([
    [BOARD, `${BOARD} w - - 0 1`],
    [`${BOARD} B`, `${BOARD} b - - 0 1`],
    [`${BOARD}/ b`, `${BOARD} b - - 0 1`],
    [`${BOARD} b - - 9`, `${BOARD} b - - 9 1`],
    [`${BOARD} b - - 9 0`, `${BOARD} b - - 9 1`],
    [`${BOARD} b - - - -`, `${BOARD} b - - 0 1`],
    [`${BOARD} b - - 180 12000`, `${BOARD} b - - 180 12000`],
    ["startpos", `${START} w KQkq - 0 1`],
    [`${START} w qkQ -`, `${START} w Qkq - 0 1`],
    [`${START} w AHah -`, `${START} w KQkq - 0 1`],
    ["r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -", "r4rk1/8/8/8/8/8/8/R4RK1 w - - 0 1"],
    ["7k/8/8/8/1pP5/8/8/7K b - C3", "7k/8/8/8/1pP5/8/8/7K b - c3 0 1"],
    ["8/8/8/8/kpP4R/8/8/7K b - c3", "8/8/8/8/kpP4R/8/8/7K b - - 0 1"],
  ])("%s is %s", (text, fen) => expect(read(text)).toBe(fen));
});

test.each([
  ["6k1/1b6/9/2P5/8/8/5K2/3r4 w", "rank 6 has 9 squares"],
  ["6k1/1b6/8/2P5/8/8/5K2/3r3 w", "rank 1 has 7 squares"],
  ["6k1/1b6/8/2P5/8/8/5K2/3r4pp w", "rank 1 has 10 squares"],
  ["6k1/1b6/8/2P5/8/5K2/3r4 w", "7 ranks"],
  [`${BOARD}/8 w`, "9 ranks"],
  ["6k1/1b6/8/2S5/8/8/5K2/3r4 w", 'rank 5 has "S"'],
  [`${BOARD} s`, "turn"],
  [`${BOARD} w KZ`, "castling"],
  [`${BOARD} w - i3`, "en passant"],
  [`${BOARD} w - 6 0 1`, "en passant"],
  [`${BOARD} w - - -1 5`, "halfmove clock"],
  [`${BOARD} w - - 1 five`, "move number"],
  [`${FEN} 7`, "follows its six fields"],
  [`${FEN} moves d1d2`, "moves follow it"],
  [`https://example.org/?fen=${BOARD}&moves=Kg3`, "also holds moves"],
  ["  ", "empty"],
  ["8".repeat(3000), "over 2000 characters"],
])("malformed: %.50s names %s", async (fen, cause) => {
  const problem = { code: "malformed-fen", parameter: "fen", detail: expect.stringContaining(cause) };
  await expect(render({ fen })).rejects.toMatchObject(problem);
});

test.each([
  ["8/8/8/8/8/2R5/8/K7 w", "Black has no king"],
  ["k7/8/8/8/8/8/8/K6K w", "White has 2 kings"],
  ["k7/8/8/8/8/8/8/R6K w", "Black is in check although it is White's turn"],
  ["k7/8/8/8/8/8/8/3p3K w", "a pawn stands on the first or last rank (d1)"],
  ["7k/8/8/8/1pP5/8/8/7K b - c4", "the en passant square is c4"],
  ["4k3/8/8/8/8/8/8/RR2K3 w AB -", "two rooks on one wing"],
  ["rkrnnbbq/pppppppp/8/8/8/8/PPPPPPPP/RKRNNBBQ w KQkq -", "Chess960"],
  ["rnbqkbnr/pppppppp/3pp3/8/8/3PP3/PPPPPPPP/RNBQKBNR w", "White has 10 pawns"],
  ["k7/8/8/8/8/8/PPPPPPPP/1QQ4K w", "more pieces than"],
  ["2Nq4/2K5/1b6/8/7R/3k4/7P/8 w", "no move can have given this check"],
])("illegal: %s renders, but gets no move", async (fen, cause) => {
  const drawn = await render({ fen, format: "json" });
  expect(drawn).toMatchObject({ legal: false, reasons: expect.arrayContaining([expect.stringContaining(cause)]) });
  await expect(nextMove({ fen })).rejects.toMatchObject({
    code: "illegal-position",
    detail: expect.stringContaining(cause),
  });
});

test("the tables answer for a check that no move can give", async () => {
  expect(await nextMove({ fen: "8/2k5/4N3/3N4/8/8/1K6/8 b" })).toMatchObject({ source: "embedded", category: "draw" });
});

test("each reading is a new value", () => {
  readFen(FEN).setup.board.clear();
  expect(read(FEN)).toBe(FEN);
});

test("FENs round-trip, and agree with chessops", () => {
  const roundTrips = (seed) => {
    for (const fen of new RandomPositions(seed).game(70).fens) {
      const { position } = readGame({ fen }).game;
      expect([read(fen), fenOf(position), makeFen(position.toSetup())]).toEqual([fen, fen, fen]);
    }
  };
  fc.assert(fc.property(fc.nat(), roundTrips), { seed: 1, numRuns: 30 });
});

test.each([
  [999_999, 1_000_000],
  [999_999_999, 999_999_999],
])("the FEN after move %i can be read again", async (number, next) => {
  const { move } = await nextMove({ fen: `8/8/8/4k3/8/8/8/R3K3 b - - ${number} ${number}` });
  expect(read(move.fen).split(" ").slice(4)).toEqual([`${next}`, `${next}`]);
});
