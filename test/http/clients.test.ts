import { Chess } from "chess.js";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { handler } from "../../functions/render.ts";
import { render } from "../../lib/index.ts";
import { post, request } from "../support/http.ts";

const BOARD = "7K/8/k1P5/7p/8/8/8/8";

test.each([
  ["coordinates=", { coordinates: true }],
  ["coordinates=True", { coordinates: true }],
  ["coordinates=none", {}],
  ["orientation=w", {}],
  ["orientation=b", {}],
  ["orientation=Black", { orientation: "black" }],
  ["lastMove=0000", {}],
  ["lastmove=Q@e4", { lastMove: "e4e4" }],
  ["lastMove=e7e8k", { lastMove: "e7e8" }],
  ["flip=true&colour=blue", {}],
  ["size=8", { size: 16 }],
  ["size=100&size=200", { size: 100 }],
  ["arrows=Ge2e4,%20h7,&squares=", { arrows: "Ge2e4,h7" }],
  [`fen=${BOARD}/Qq_w_-_-_0_1`, {}],
  [`fen=${BOARD}_w_-_-_3%2B3_0_1`, {}],
])("web-boardimage's %s carries over", async (query, meaning) => {
  const { body } = await handler(request("GET", `/board.svg?${query}&fen=${BOARD}`));
  expect(body).toBe(String(await render({ fen: BOARD, format: "svg", ...meaning })));
});

test.each(["flip=true", "orientation=w", "lastMove=0000"])("/render still refuses %s", async (query) => {
  expect((await handler(request("GET", `/render?fen=${BOARD}&${query}`))).statusCode).toBe(400);
});

test.each(["r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2", `${BOARD} b - - 0 1`])("%s lists its moves", async (fen) => {
  const { moves } = await render({ fen, format: "json" });
  const legal = new Chess(fen).moves({ verbose: true }).map(({ lan, san }) => ({ uci: lan, san }));
  expect(new Set(moves)).toEqual(new Set(legal));
});

test.each([
  [{ moves: "f3 e5 g4 Qh4" }, { status: "checkmate", moves: [] }],
  [{ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8" }, { status: "threefold-repetition" }],
  [{ fen: "8/8/8/3N4/8/8/8/8" }, { status: null, moves: [] }],
  [
    { fen: "4k3/8/8/8/8/8/8/4K2R w K", chess960: true },
    { moves: expect.arrayContaining([{ uci: "e1h1", san: "O-O" }]) },
  ],
])("the JSON of %j has %j", async (position, expected) => {
  expect(await render({ ...position, format: "json" })).toMatchObject(expected);
});

test.each([
  ["w", "white", [34, 255]],
  ["b", "white", [0, 34]],
  ["w", "black", [255, 34]],
  ["b", "black", [34, 0]],
])("with %s to move and %s below, the disc is on the mover's side", async (turn, orientation, shades) => {
  const picture = await render({ fen: `${BOARD} ${turn}`, format: "png", size: 390, markTurn: true, orientation });
  const { data } = PNG.sync.read(Buffer.from(picture));
  expect([7, 382].map((y) => data[(y * 390 + 382) * 4])).toEqual(shades.map((shade) => expect.closeTo(shade, -1)));
});

test("the disc changes sides in an animation", async () => {
  const game = { moves: "e4 e5 Nf3", markTurn: true };
  const gif = new GifReader(await render({ ...game, format: "gif" }));
  const pixels = Buffer.alloc(360 * 360 * 4);
  for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  expect(pixels.equals(PNG.sync.read(Buffer.from(await render({ ...game, format: "png" }))).data)).toBe(true);
});

test("an animation whose frames shrink is drawn if it fits, and one that cannot fit is refused", async () => {
  const queenMoves = "Qh7 Qa2 Qb1 Qa8 ".repeat(3);
  const moves = queenMoves + "Kd1 Kd8 Ke1 Ke8 ".repeat(95);
  const gif = (size) => handler(post("/render", { fen: "q3k3/8/8/8/8/8/8/1Q2K3 w", moves, format: "gif", size }));
  const fitting = await gif(480);
  expect([fitting.statusCode, Buffer.byteLength(fitting.body, "base64") > 900_000]).toEqual([200, true]);
  expect((await gif(2048)).statusCode).toBe(413);
});
