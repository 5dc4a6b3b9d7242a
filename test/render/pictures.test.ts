import { Resvg } from "@resvg/resvg-wasm";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { nextMove, play, render } from "../../lib/index.ts";
import { CACHED_BYTES, rasterCache, rasteriserReady } from "../../lib/render/pictures/rasteriser.ts";
import { ARROW_COLORS } from "../../lib/render/scene.ts";

const moves = "e4 e5 Nf3 Nc6 Bc4 Nf6 O-O Bc5 Bxf7+";
const MARKS = { arrows: "Ga8a1,Rd8h4,Bb8,Yc6d4", squares: "a7,c3" };

const decode = (bytes) => PNG.sync.read(Buffer.from(bytes));
const png = async (parameters) => decode(await render({ format: "png", ...parameters }));
const svg = async (parameters) => String(await render({ format: "svg", ...parameters }));

/** The colour at a spot of a square, seen from White's side. */
function colourAt({ data, width }, square, across = 0.04, down = 0.04) {
  const [x, y] = [square.charCodeAt(0) - 97 + across, 8 - Number(square[1]) + down].map((place) =>
    Math.floor((place * width) / 8),
  );
  return `#${data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3)}`;
}

test.each([16, 200, 333, 2048])("a PNG of %i px has that size, and a dark a1", async (size) => {
  const picture = await png({ fen: "8/8/8/8/8/8/8/8", size });
  expect([picture.width, picture.height, colourAt(picture, "a1", 0.5, 0.5), colourAt(picture, "h1", 0.5, 0.5)]).toEqual(
    [size, size, "#b58863", "#f0d9b5"],
  );
});

test.each([
  { size: 360 },
  { size: 360, orientation: "black", colors: "lichess-blue", ...MARKS },
  { size: 780, coordinates: true, colors: "wikipedia", ...MARKS },
])("the PNG shows what the SVG does: %j", async (options) => {
  await rasteriserReady();
  const { pixels } = new Resvg(await svg({ moves, ...options })).render();
  const { data } = await png({ moves, ...options });
  const errors = Array.from(pixels, (value, index) => Math.abs(value - data[index]));
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1);
  expect(errors.filter((error) => error > 40).length / errors.length).toBeLessThan(0.001);
});

test("the game's last move and check are marked, and castling by the king's squares", async () => {
  const castled = await png({ moves: "e4 e5 Nf3 Nc6 Bc4 Nf6 O-O" });
  expect(["e1", "g1", "h1"].map((square) => colourAt(castled, square))).toEqual(["#aaa23a", "#aaa23a", "#f0d9b5"]);
  const { fen } = await render({ moves, format: "json" });
  expect(await svg({ moves })).toBe(await svg({ fen, lastMove: "c4f7", check: "e8" }));
});

test("marks show over a black piece", async () => {
  const spot = async (marks) => colourAt(await png({ moves: "", ...marks }), "a7", 0.5, 0.565);
  expect(await spot({})).toBe("#000000");
  expect(await spot({ arrows: "Ga8a1" })).toBe("#197e2c");
  expect(await spot({ squares: "a7" })).toMatch(/^#[c-f]/);
});

test("the SVG describes itself, and needs nothing from outside", async () => {
  const text = await svg({ fen: "7K/8/k1P5/7p/8/8/8/8 b", coordinates: true, check: "a6", ...MARKS });
  expect(text).toContain(
    "<title>Chess board, Black to move</title><desc>White: pawn c6, king h8. Black: pawn h5, king a6.</desc>",
  );
  expect(text.replace('xmlns="http://www.w3.org/2000/svg"', "")).not.toMatch(
    /http|<script|<style|<text|currentColor|href="[^#]/,
  );
});

test("no fill is left to the viewer", async () => {
  await rasteriserReady();
  const text = await svg({ moves, coordinates: true, ...MARKS });
  const draw = (source) => Buffer.from(new Resvg(source).render().pixels);
  expect(draw(text.replace("<svg ", '<svg fill="#f0f" ')).equals(draw(text))).toBe(true);
});

test("next-move draws the best move's arrow", async () => {
  const fen = "7K/8/k1P5/7p/8/8/8/8 w";
  for (const format of ["svg", "png"])
    expect(await nextMove({ fen, format })).toEqual(await render({ fen, format, arrows: "h8g7" }));
});

test("a guess has an arrow of another colour", async () => {
  const picture = String(await nextMove({ moves: "e4", level: 0, format: "svg" }));
  expect([picture.includes(ARROW_COLORS.Y), picture.includes(ARROW_COLORS.G)]).toEqual([true, false]);
});

test("each frame of a GIF is that ply's PNG, and it rests on the last", async () => {
  const options = { size: 333, coordinates: true, orientation: "black" };
  const gif = new GifReader(await render({ moves, format: "gif", ...options }));
  const screen = Buffer.alloc(333 * 333 * 4);
  expect(gif.numFrames()).toBe(10);
  for (let ply = 0; ply < 10; ply++) {
    gif.decodeAndBlitFrameRGBA(ply, screen);
    expect(screen.equals((await png({ moves: moves.split(" ").slice(0, ply), ...options })).data), `ply ${ply}`).toBe(
      true,
    );
  }
  expect([gif.frameInfo(1).width < 50, gif.frameInfo(8).delay, gif.frameInfo(9).delay]).toEqual([true, 80, 480]);
});

test("play animates the line that it played", async () => {
  const parameters = { fen: "8/8/8/4k3/8/8/8/R3K3 w", plies: "all" };
  expect(new GifReader(await play({ ...parameters, format: "gif" })).numFrames()).toBe(
    (await play(parameters)).moves.length + 1,
  );
});

test.each([
  [{ moves: "", format: "png", size: 2049 }, "2048"],
  [{ moves: "Nf3 Nf6 Ng1 Ng8 ".repeat(100), format: "gif" }, "401 frames"],
  [{ moves: new RandomPositions(13).game(200).moves, format: "gif", size: 2048 }, "1 MB"],
  [{ moves: "", format: "svg", arrows: "a1h8,".repeat(65) }, "64 marks"],
])("past a limit it refuses: %#", async (parameters, limit) => {
  await expect(render(parameters)).rejects.toMatchObject({ status: 413, detail: expect.stringContaining(limit) });
});

test("what has been drawn is kept within bounds", async () => {
  for (let size = 2040; size <= 2048; size++)
    await render({ fen: "8/8/8/8/8/8/8/8", format: "png", size, coordinates: true });
  expect(rasterCache.calculatedSize).toBeGreaterThan(CACHED_BYTES / 2);
  expect(rasterCache.calculatedSize).toBeLessThanOrEqual(CACHED_BYTES);
});
