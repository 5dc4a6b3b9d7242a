import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { ENDING_NAMES, RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLucena, nextMove, play } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { steppedClock } from "../support/clock.ts";
import { captureLogs, post } from "../support/http.ts";
import { mirrorImagesOf, withClock } from "../support/mirror-images.ts";
import { listening } from "../support/observer.ts";
import { DRAWN_ROOK_ENDING, FAULTS, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const ROOK = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";

test("a reply, and a request that carries on", async () => {
  const first = await play({ fen: ROOK, moves: "Ra5+" });
  expect(first).toMatchObject({
    start: ROOK,
    status: "ongoing",
    result: "*",
    stopped: "plies",
    board: expect.stringContaining("♖"),
  });
  expect(first.moves).toEqual([
    { uci: "a1a5", san: "Ra5+", by: "player" },
    expect.objectContaining({ by: "service", exact: true }),
  ]);
  const second = await play({ ...first.next, plies: 3 });
  expect(second.moves.map(({ by }) => by)).toEqual(["player", "player", "service", "service", "service"]);
});

test("a won ending takes exactly its distance to mate", async () => {
  const rng = new RandomPositions(10);
  for (const name of [...ENDING_NAMES, ...ENDING_NAMES]) {
    const fen = fenOf(rng.ending(name));
    const [{ dtm }, game] = [await nextMove({ fen }), await play({ fen, plies: "all" })];
    expect([game.moves.length, game.status === "checkmate"], fen).toEqual([Math.abs(dtm), dtm !== null]);
  }
});

test("a win with no time to spare is still won, against perfect and random defence", async () => {
  const rng = new RandomPositions(11);
  for (let won = 0; won < 120; ) {
    const start = fenOf(rng.ending());
    const { dtz } = await nextMove({ fen: start });
    if (dtz < 3) continue;
    const fen = withClock(start, 100 - dtz - rng.below(12));
    let game = await play({ fen, plies: won++ % 2 ? "all" : 1 });
    while (game.status === "ongoing") {
      const defence = rng.pick((await nextMove(game.next)).moves).uci;
      game = await play({ fen, moves: [...game.next.moves, defence], review: "none" });
    }
    expect([game.status, game.result], fen).toEqual(["checkmate", fen.includes(" w ") ? "1-0" : "0-1"]);
  }
});

test.each([
  [{ fen: "7K/8/k1P5/7p/8/8/8/8 w", plies: "all" }, "drawn", 0],
  [{ fen: withClock(ROOK, 95), plies: "all" }, "drawn", 0],
  [{ fen: "7K/8/k1P5/7p/8/8/8/8 w", plies: 2 }, "plies", 2],
  [{ fen: withClock(ROOK, 100) }, "game-over", 0],
  [{ fen: withClock(ROOK, 100), moves: "Ra2 Kd5" }, "game-over", 2],
  [{ exact: true }, "no-exact-answer", 0],
  [{ fen: ROOK, plies: 0 }, "plies", 0],
])("%j stops with %s", async (parameters, stopped, plies) => {
  const game = await play(parameters);
  expect([game.stopped, game.moves.length]).toEqual([stopped, plies]);
});

test("a whole game, through the handler, in as many requests as Lambda's deadline needs", async () => {
  captureLogs();
  const handler = createHandler({ routes: ROUTES, sources: createSources({ thinkMs: 10 }) });
  const ask = async (body) =>
    JSON.parse((await handler(post("/play", body), { getRemainingTimeInMillis: () => 600 })).body);
  let game = await ask({ plies: "all", level: 2 });
  expect(game).toMatchObject({
    stopped: "time",
    moves: expect.arrayContaining([expect.objectContaining({ exact: false })]),
  });
  while (game.status === "ongoing") game = await ask({ ...game.next, plies: 50, level: 2 });
  expect(game.stopped).toBe("game-over");
  expect(game.pgn.trimEnd().endsWith(game.result) && game.result).toMatch(/^(1-0|0-1|1\/2-1\/2)$/);
});

describe("the mainline", async () => {
  const upstream = await startUpstream();
  afterAll(upstream.close);
  beforeEach(() => void upstream.reset());
  const service = () => createLucena({ tablebaseUrl: upstream.url, clock: steppedClock() });
  const paths = () => upstream.requests.map(({ path }) => path);

  test("plays five pieces to mate with one request, and every twin with none", async () => {
    const { play } = service();
    for (const fen of mirrorImagesOf(withClock(WON_ROOK_ENDING, 40))) {
      const game = await play({ fen, plies: "all" });
      expect([game.result, game.moves.every(({ exact }) => exact)]).toEqual([
        fen.includes(" w ") ? "1-0" : "0-1",
        true,
      ]);
    }
    expect(paths()).toEqual(["/standard/mainline"]);
  });

  test.each([DRAWN_ROOK_ENDING, withClock(WON_ROOK_ENDING, 99)])("tells that %s is drawn", async (fen) => {
    expect((await service().play({ fen, plies: "all" })).stopped).toBe("drawn");
    expect(paths()).toEqual(["/standard/mainline"]);
  });

  test("is not used for a single reply", async () => {
    await service().play({ fen: WON_ROOK_ENDING });
    expect(paths()).toEqual(["/standard"]);
  });

  test("is left where it would walk into a repetition", async () => {
    const { play } = service();
    const first = (await play({ fen: WON_ROOK_ENDING, plies: "all" })).moves[0].uci;
    const back = first.slice(2) + first.slice(0, 2);
    const moves = ["c2c3", back, "c3c2", first, "c2c3", back, "c3c2"];
    const { fen } = await play({ fen: WON_ROOK_ENDING, moves: [first], plies: 0, review: "none" });
    const game = await play(
      { fen, moves, plies: "all", exact: true, review: "none" },
      { ...listening(), timeLimitMs: 200 },
    );
    expect(game.moves[moves.length].uci).not.toBe(first);
    expect(paths()[1]).toBe("/standard");
  });

  test.each([
    ["breaks off", (line) => ({ ...line, mainline: line.mainline.slice(0, 4) })],
    ["has an illegal move", (line) => ({ ...line, mainline: line.mainline.slice(1) })],
    ["changes its verdict", (line) => ({ ...line, dtz: -line.dtz })],
  ])("that %s is not played", async (_, edit) => {
    upstream.edit = edit;
    expect(await service().play({ fen: WON_ROOK_ENDING, plies: "all", exact: true }, listening())).toMatchObject({
      stopped: "no-exact-answer",
      moves: [],
    });
  });

  test("gives way to single moves when its budget is spent", async () => {
    const { play, lichess } = service();
    const rng = new RandomPositions(12);
    for (let spent = 0; spent < 4; spent++)
      await lichess.mainline({ fen: fenOf(rng.ending("KRPvKR")) }).catch(() => {});
    upstream.before = () => {
      if (upstream.requests.length > 5) upstream.fault = FAULTS[500];
    };
    const game = await play({ fen: WON_ROOK_ENDING, plies: "all", exact: true }, listening());
    expect([game.moves.length, paths().slice(4)]).toEqual([1, ["/standard", "/standard"]]);
  });
});
