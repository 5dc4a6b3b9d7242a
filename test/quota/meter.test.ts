import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { callerOf } from "../../lib/http/caller.ts";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLucena } from "../../lib/index.ts";
import { memoryLedger } from "../../lib/quota/ledger.ts";
import { CHEAP, DEAR, INSTANCE } from "../../lib/quota/limits.ts";
import { countedStore, dearTables } from "../../lib/quota/metered-sources.ts";
import { costOf, DAY_MS } from "../../lib/quota/prices.ts";
import { createSources } from "../../lib/sources.ts";
import { memoryCache } from "../../lib/tablebase/cache/memory.ts";
import { steppedClock } from "../support/clock.ts";
import { captureLogs, get, post } from "../support/http.ts";
import { DRAWN_ROOK_ENDING, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";
import { from, meteredHandler, THINK_MS, wrapped } from "./support.ts";

const upstream = await startUpstream();
afterAll(() => upstream.close());

const server = { tablebaseUrl: upstream.url, tablebaseLimits: "off" };
const fen = "8/8/8/4k3/8/8/8/KBN5 w";
const ENGINE_MOVE = get("/next-move", { moves: "e4" });
const shuffle = (plies) => "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4);
const json = async (reply) => JSON.parse((await reply).body);

let [clock, logs] = [];
beforeEach(() => {
  [clock, logs] = [steppedClock(), captureLogs()];
  vi.spyOn(Date, "now").mockImplementation(clock.now);
  upstream.reset();
});

/** A ledger whose fleet has nothing for the next minute. */
const spentLedger = () => ({ dueAt: vi.fn(async (id) => (id.endsWith("fleet") ? clock.now() + 16 * 60_000 : 0)) });

describe("with the budget spent", () => {
  const realHandler = (ledger, options) =>
    createHandler({
      routes: ROUTES,
      sources: createSources({ ...server, ...options }),
      clock,
      ledger,
      dailyBudget: "15",
    });

  test.each([
    ["a board", get("/render", { fen })],
    ["a PNG", get("/board.png", { fen: "startpos", arrows: "e2e4" })],
    ["a short GIF", get("/render", { moves: "e4 e5", format: "gif" })],
    ["an ending", get("/next-move", { fen })],
    ["a move of the trainer", post("/play", { fen, moves: "Kb2" })],
    ["a mainline", get("/standard/mainline", { fen })],
    ["the page", get("/")],
    ["OpenAPI", get("/openapi.json")],
  ])("%s never asks for it", async (_, event) => {
    const ledger = spentLedger();
    expect([(await realHandler(ledger)(event)).statusCode, ledger.dueAt.mock.calls]).toEqual([200, []]);
  });

  test.each([
    ["the engine", ENGINE_MOVE],
    ["a first move by the engine", post("/play", { moves: "e4" })],
    ["the server", get("/standard", { fen: WON_ROOK_ENDING })],
    ["the server's mainline", get("/standard/mainline", { fen: WON_ROOK_ENDING })],
    ["a long game", post("/render", { moves: shuffle(2000) })],
    ["a long query", get("/render", { pgn: `{${"x".repeat(5000)}} e4` })],
    ["a large PNG", get("/board.png", { fen, size: 600 })],
    ["a large PNG of a move", get("/next-move", { fen, format: "png", size: 600 })],
    ["a long GIF", get("/play", { fen, plies: "all", format: "gif", size: 64 })],
    ["a large reply", get("/play", { moves: shuffle(200), format: "markdown" })],
  ])("%s gets a 429", async (_, event) => {
    const { statusCode, headers, body } = await realHandler(spentLedger())(event);
    expect([statusCode, headers["retry-after"], JSON.parse(body).code]).toEqual([429, "60", "over-budget"]);
    expect([upstream.requests, logs]).toMatchObject([[], [{ OverBudget: 1 }]]);
  });

  test("a body over the limit still gets its 413", async () => {
    expect((await realHandler(spentLedger())(post("/render", { fen: " ".repeat(270_000) }))).statusCode).toBe(413);
  });

  test("the cache still answers, but only a few times a request", async () => {
    const cache = memoryCache();
    const { play } = createLucena({ ...server, cache });
    const { next } = await play({ fen: WON_ROOK_ENDING, plies: 6, exact: true });
    const reads = vi.spyOn(cache, "get");
    const handler = realHandler(spentLedger(), { cache });
    const { unreviewed } = await json(handler(post("/play", { ...next, plies: 0, review: "all" })));
    expect(reads).toHaveBeenCalledTimes(CHEAP.reads);
    expect(new Set(unreviewed.map(({ reason }) => reason))).toEqual(new Set(["over-budget"]));
    expect((await json(handler(get("/next-move", { fen: WON_ROOK_ENDING })))).source).toBe("cache");
  });

  test("a fresh instance warms up for free, and then long work stops with what it has", async () => {
    const handler = meteredHandler({ clock, stepMs: 10, ledger: spentLedger() });
    const playOut = () => handler(post("/play", { fen, plies: "all" }));
    expect((await json(playOut())).status).toBe("checkmate");
    while ((await json(playOut())).moves.length > 10);
    const { headers, body } = await playOut();
    expect([JSON.parse(body).stopped, headers["cache-control"]]).toEqual(["over-budget", "no-store"]);
    const { next } = await createLucena().play({ fen, plies: 30 });
    const { unreviewed } = await json(handler(post("/play", { ...next, plies: 0, review: "all" })));
    expect(unreviewed[0].reason).toBe("over-budget");
    expect((await handler(get("/standard/mainline", { fen }))).statusCode).toBe(429);
  });

  test("one answer is never refused for being slow", async () => {
    const handler = meteredHandler({ clock, stepMs: 2 * INSTANCE.warmUpMs, ledger: spentLedger() });
    for (let time = 0; time < 3; time++) expect((await json(handler(get("/next-move", { fen })))).exact).toBe(true);
  });
});

test("a request pays for what it used, and one that never ends has paid its deposit", async () => {
  const ledger = memoryLedger();
  const spent = async (since) => (((await ledger.dueAt("budget 15 fleet")) - since) / DAY_MS) * 15;
  const began = clock.now();
  await meteredHandler({ clock, ledger })(ENGINE_MOVE);
  expect(await spent(began)).toBeGreaterThan(costOf({ ms: THINK_MS, writes: 4 }));
  expect(await spent(began)).toBeLessThan(2 * costOf({ ms: THINK_MS }));

  const stuck = clock.now();
  await new Promise((sleep) =>
    meteredHandler({ clock: { ...clock, sleep: () => new Promise(sleep) }, ledger })(ENGINE_MOVE),
  );
  expect(await spent(stuck)).toBeCloseTo(DEAR.depositDollars, 6);
});

test("reads of S3 are paid for, and end a request that makes too many", async () => {
  const { tablebases, calls } = createSources();
  const store = countedStore({ read() {} }, calls);
  const probeMoves = () => {
    for (let read = 0; read < 300; read++) store.read();
  };
  const sources = { tablebases: [dearTables({ probeMoves }), ...tablebases], calls };
  const playOut = (ledger) =>
    json(
      createHandler({ routes: ROUTES, sources, clock, ledger, dailyBudget: "15" })(post("/play", { fen, plies: 40 })),
    );
  expect([(await playOut(memoryLedger())).stopped, calls.s3Reads]).toEqual(["time", 1200]);
  expect(logs[0].MicrodollarsSpent).toBeGreaterThan(costOf({ s3Reads: 1200 }) * 1e6);
  await playOut(spentLedger());
  expect(calls.s3Reads).toBe(1200);
});

test("while the table hangs, an instance allows itself a little, and stops waiting for it", async () => {
  const hang = () => clock.sleep(800).then(() => Promise.reject(new Error("timed out")));
  const [ledger, cache] = [wrapped(memoryLedger(), hang), wrapped(memoryCache(), hang)];
  const handler = meteredHandler({ clock, ledger, cache });
  const began = clock.now();
  let [busyMs, moves] = [0, 0];
  while (clock.now() - began < DAY_MS / 24) {
    const start = clock.now();
    if ((await handler(ENGINE_MOVE)).statusCode === 200) moves++;
    await handler(get("/standard", { fen: DRAWN_ROOK_ENDING }));
    expect((await handler(get("/next-move", { fen }))).statusCode).toBe(200);
    busyMs += clock.now() - start;
    clock.advance(5000);
  }
  expect(moves).toBeGreaterThan(10);
  expect(costOf({ ms: busyMs })).toBeLessThan((1.2 * INSTANCE.dollarsADay) / 24);
});

test("a caller is its identity, or else its address or IPv6 network", () => {
  const caller = (address, authorizer) => callerOf(from(address, ENGINE_MOVE, { authorizer }));
  const jwt = (sub) => ({ jwt: { claims: { sub } } });
  expect(caller("192.0.2.1")).not.toBe(caller("192.0.2.2"));
  expect(caller("2001:db8::1")).toBe(caller("2001:0db8:0:0:a:b:c:d"));
  expect(caller("2001:db8::1")).not.toBe(caller("2001:db8:0:1::1"));
  expect(caller("192.0.2.1", jwt("ann"))).toBe(caller("192.0.2.2", jwt("ann")));
  expect(caller("192.0.2.1", jwt("ann"))).not.toBe(caller("192.0.2.1", jwt("bob")));
  expect(caller("192.0.2.1", { iam: { userArn: "a" } })).not.toBe(caller("192.0.2.1", { iam: { userArn: "b" } }));
});

test("a budget that is no amount is refused by name", () => {
  expect(() => createHandler({ routes: ROUTES, sources: {}, dailyBudget: "$5" })).toThrow(/DAILY_BUDGET/);
});
