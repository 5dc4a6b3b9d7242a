import { decode } from "cborg";
import { afterAll, expect, test } from "vitest";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLucena, nextMove } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { captureLogs, get } from "../support/http.ts";
import { mirrorImagesOf, withClock } from "../support/mirror-images.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const upstream = await startUpstream();
afterAll(upstream.close);
const { lichess } = createLucena({ tablebaseUrl: upstream.url });
const standard = async (fen) => (await lichess.standard({ fen })).body;
const mainline = async (fen) => (await lichess.mainline({ fen })).body;

test("a move is described from the opponent's side", async () => {
  const { moves, ...position } = await standard("k7/8/1K6/8/8/8/8/7R_w_-_-_0_1");
  const quiet = {
    checkmate: false,
    stalemate: false,
    variant_win: false,
    variant_loss: false,
    insufficient_material: false,
    dtw: null,
    dtc: null,
  };
  expect(position).toEqual({ ...quiet, category: "win", dtz: 1, precise_dtz: 1, dtm: 1 });
  expect(moves[0]).toEqual({
    ...quiet,
    uci: "h1h8",
    san: "Rh8#",
    zeroing: false,
    conversion: false,
    checkmate: true,
    category: "loss",
    dtz: -1,
    precise_dtz: -1,
    dtm: null,
  });
  expect(moves[1]).toMatchObject({ category: "loss", dtm: -2 });
});

test("the clock changes categories", async () => {
  const { category, moves } = await standard("k7/8/1K6/8/8/8/8/7R w - - 100 90");
  expect([category, moves[0].category]).toEqual(["cursed-win", "blessed-loss"]);
});

test("in a draw the move that ends the game comes first", async () => {
  expect((await standard("7K/8/2Q5/8/8/8/2p5/k7 w")).moves[0]).toMatchObject({
    san: "Qxc2",
    stalemate: true,
    conversion: true,
  });
});

test("a full board is unknown, with its moves, and has no mainline", async () => {
  const { category, moves } = await standard("startpos");
  expect([category, moves.length, moves[0].category]).toEqual(["unknown", 20, "unknown"]);
  await expect(mainline("startpos")).rejects.toMatchObject({ status: 404 });
  await expect(standard("8/8")).rejects.toMatchObject({ status: 400 });
});

test("an embedded mainline zeroes as soon as it can, and mates", async () => {
  const fen = "8/8/4k3/2r5/8/8/8/3QK3 w - - 0 1";
  const line = await mainline(fen);
  expect([line.winner, line.dtz]).toEqual(["w", (await nextMove({ fen })).dtz]);
  expect(line.mainline.findIndex(({ san }) => /[x#]/.test(san))).toBe(line.dtz - 1);
  expect(line.mainline.at(-1)).toMatchObject({ san: expect.stringContaining("#"), dtz: -1 });
});

test("a mainline ends when the clock reaches 100, and is empty in a draw", async () => {
  const line = await mainline("8/8/8/4k3/8/8/8/R3K3 w - - 96 90");
  expect([line.winner, line.mainline.length]).toEqual([null, 4]);
  expect(await mainline("7K/8/k1P5/7p/8/8/8/8 w")).toEqual({ dtz: 0, precise_dtz: 0, winner: null, mainline: [] });
});

test("the server's mainline is mapped onto each twin", async () => {
  for (const twin of mirrorImagesOf(withClock(WON_ROOK_ENDING, 3)))
    expect((await mainline(twin)).winner).toBe(twin.split(" ")[1]);
  expect(upstream.requests).toHaveLength(1);
});

test("a mate counts in dtz up to seven pieces, and in dtc past that", async () => {
  const mateIn = async (fen) => (await standard(fen)).moves[0];
  expect(await mateIn("6k1/5ppp/8/8/8/8/6PP/R5K1 w")).toMatchObject({ san: "Ra8#", dtz: null, dtm: null, dtc: -1 });
  expect(await standard("R5k1/5ppp/8/8/8/8/6PP/6K1 b")).toMatchObject({ checkmate: true, dtz: null, dtc: -1 });
  expect(await standard("R5k1/5ppp/8/8/8/8/7P/6K1 b")).toMatchObject({ checkmate: true, dtz: -1, dtc: null });
});

test("a whole drawn reply, in Lichess's order", async () => {
  const drawn = { checkmate: false, stalemate: false, variant_win: false, variant_loss: false };
  Object.assign(drawn, {
    insufficient_material: false,
    dtz: 0,
    precise_dtz: 0,
    dtm: 0,
    dtw: null,
    dtc: null,
    category: "draw",
  });
  const move = (uci, san, zeroing = false, conversion = false) => ({ uci, san, zeroing, conversion, ...drawn });
  expect(await standard("1k6/8/8/8/1p6/P7/8/K7 w")).toEqual({
    ...drawn,
    moves: [
      move("a3b4", "axb4", true, true),
      move("a3a4", "a4", true),
      move("a1b1", "Kb1"),
      move("a1a2", "Ka2"),
      move("a1b2", "Kb2"),
    ],
  });
});

test.each([
  ["4k3/8/8/8/1p6/P7/8/4K3 w", ["axb4", "a4"]],
  ["8/8/8/1k6/8/2p5/1P6/2K5 w", ["bxc3"]],
])("among the draws of %s, captures come first", async (fen, first) => {
  expect((await standard(fen)).moves.slice(0, first.length).map(({ san }) => san)).toEqual(first);
});

test("the captured piece breaks ties, and then the promotion", async () => {
  const { moves } = await standard("n1r3bk/1P1ppppp/8/8/8/8/8/K7 w");
  const pieces = (move) => [..."QRBN"].map((letter) => `${move}=${letter}`);
  expect(moves.slice(0, 12).map(({ san }) => san)).toEqual(["bxc8", "bxa8", "b8"].flatMap(pieces));
});

test("with the server off, a mainline's 404 says so", async () => {
  const { mainline } = createLucena({ tablebaseUrl: "off" }).lichess;
  await expect(mainline({ fen: WON_ROOK_ENDING })).rejects.toMatchObject({
    status: 404,
    detail: expect.stringContaining("turned off"),
  });
});

test.each([
  ["application/cbor", "application/cbor"],
  ["application/json;q=0.5, application/cbor", "application/cbor"],
  ["application/cbor;q=0.5, application/json", "application/json"],
  ["*/*", "application/json"],
])("Accept: %s gets %s", async (accept, type) => {
  captureLogs();
  const fen = "k7/8/1K6/8/8/8/8/7R w";
  for (const [path, expected] of [
    ["/standard", await standard(fen)],
    ["/standard/mainline", await mainline(fen)],
  ]) {
    const { headers, body, isBase64Encoded } = await createHandler({ routes: ROUTES, sources: createSources() })({
      ...get(path, { fen }),
      headers: { accept },
    });
    expect(headers).toMatchObject({ "content-type": type, vary: "Accept, Origin" });
    expect(isBase64Encoded ? decode(Buffer.from(body, "base64")) : JSON.parse(body)).toEqual(expected);
  }
});
