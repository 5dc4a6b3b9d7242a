import { makeSquare } from "chessops/util";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { mapPiece } from "../../lib/analysis/map.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { map, nextMove } from "../../lib/index.ts";
import { Problem } from "../../lib/problem.ts";
import { paletteOf, TRANSPARENT } from "../../lib/render/pictures/palette.ts";
import { MAP_THEME, ZONE_COLORS } from "../../lib/render/scene.ts";

const RACE = { fen: "8/8/8/8/P4k2/8/8/7K b", piece: "f4" };
const TREBUCHET = { fen: "8/8/8/3pK3/2kP4/8/8/8 b", piece: "c4" };

test("a map has the category that /next-move gives, on every legal square and no other", async () => {
  const rng = new RandomPositions(22);
  for (const ending of ["KPvK", "KPvKP", "KRvKP", "KQvKP", "KBNvK"]) {
    const position = rng.ending(ending);
    position.halfmoves = ending === "KBNvK" ? 46 : 0;
    const origin = rng.pick([...position.board.occupied]);
    const expected = {};
    for (let square = 0; square < 64; square++) {
      const moved = position.clone();
      if (moved.board.set(square, moved.board.take(origin))) continue;
      const answer = await nextMove({ fen: fenOf(moved) }).catch(
        (error) => void expect(error.code).toBe("illegal-position"),
      );
      if (answer?.category) expected[makeSquare(square)] = answer.category;
    }
    expect((await map({ fen: fenOf(position), piece: makeSquare(origin) })).squares).toEqual(expected);
  }
});

test("mate is a loss, stalemate a draw, and an en passant right does not count", async () => {
  expect((await map({ fen: "k7/8/1K6/8/8/8/8/7Q b", piece: "H1" })).squares).toMatchObject({ b7: "loss", c7: "draw" });
  const fen = "7K/8/8/8/Pp6/8/8/7k b -";
  expect((await map({ fen: `${fen} a3`, piece: "h1" })).squares).toEqual((await map({ fen, piece: "h1" })).squares);
});

test.each([
  [{ ...RACE, piece: "a1" }, 400, /No man stands on a1.*h1, a4, f4/],
  [{ fen: RACE.fen }, 400, /There is no "piece"/],
  [{ fen: "8/5pk1/8/8/r7/6P1/5PK1/1R6 w", piece: "g2" }, 422, /this ending/],
  [{ fen: "4k3/8/8/8/8/8/8/4K2R w K", piece: "e8" }, 422, /castling/],
])("%j is refused", async (parameters, status, detail) => {
  await expect(map(parameters)).rejects.toMatchObject({ status, detail: expect.stringMatching(detail) });
});

test("the server is never asked, and files that fail just now say so", async () => {
  const position = new RandomPositions(1).ending("KRPvKR");
  const mapWith = (tablebase) => mapPiece(position, position.board.king.first(), [tablebase], createContext());
  await expect(mapWith({ probeMoves: () => expect.unreachable() })).rejects.toMatchObject({ status: 422 });
  const value = () => Promise.reject(new Problem("tablebase-unavailable", "S3 is down.", { retryAfter: 1 }));
  await expect(mapWith({ value })).rejects.toMatchObject({ status: 503 });
});

test("text marks who wins, from either side of the board", async () => {
  expect(await map({ ...RACE, format: "text" })).toContain("4 P = = = = k + +\n");
  expect(await map({ ...RACE, format: "text", orientation: "black" })).toContain("4 + + k = = = = P\n");
  expect(await map({ ...TREBUCHET, format: "markdown" })).toContain("| **5** | + | - | - | ♟ | ♔ |   | + | + |");
});

test("a picture gives each result its own colour and its own mark", async () => {
  const { data, width } = PNG.sync.read(Buffer.from(await map({ ...TREBUCHET, format: "png", size: 390 })));
  const colourAt = (square, inset) => {
    const [x, y] = [square.charCodeAt(0) - 97, 8 - Number(square[1])].map((line) => 15 + line * 45 + inset);
    return `#${data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3)}`;
  };
  const { white, black, draw } = ZONE_COLORS;
  expect(["a1", "c3", "b8"].map((square) => colourAt(square, 3))).toEqual([white.dark, black.dark, draw.dark]);
  expect(["a1", "c3", "b8"].map((square) => colourAt(square, 22))).toEqual(["#ffffff", "#000000", draw.dark]);
  expect(paletteOf(MAP_THEME).colors.length).toBeLessThanOrEqual(TRANSPARENT);
});

test("an SVG says in words what it shows", async () => {
  const svg = String(await map({ ...TREBUCHET, format: "svg" }));
  expect(svg).toMatch(/Black to move.*Black wins: b3 c3 d3 b4 b5 c5\./);
  expect(svg).not.toContain("undefined");
});
