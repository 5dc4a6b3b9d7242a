import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { callerOf } from "../../lib/http/caller.ts";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLucena } from "../../lib/index.ts";
import { Budget } from "../../lib/quota/budget.ts";
import { memoryLedger } from "../../lib/quota/ledger.ts";
import { ALLOWANCE, BUDGET, FREE } from "../../lib/quota/limits.ts";
import { METERED } from "../../lib/quota/metered-sources.ts";
import { costOf, DAY_MS } from "../../lib/quota/prices.ts";
import { createSources } from "../../lib/sources.ts";
import { memoryCache } from "../../lib/tablebase/cache/memory.ts";
import { useS3At } from "../files/aws.ts";
import { simulatedClock, steppedClock } from "../support/clock.ts";
import { captureLogs, get, post } from "../support/http.ts";
import { serve } from "../support/mirror.ts";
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
      sources: createSources({ ...server, ...options }, METERED),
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
    ["the page", { ...get("/"), headers: { "accept-encoding": "gzip, br" } }],
    ["the embedded board", { ...get("/embed"), headers: { "accept-encoding": "gzip, br" } }],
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
    ["a GIF of many given moves", get("/render", { moves: shuffle(12), format: "gif" })],
    ["a GIF of an exercise", get("/exercise", { ending: "KQvK", format: "gif", size: 64 })],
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
    expect(reads).toHaveBeenCalledTimes(FREE.cacheReads);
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

  test("an exercise that needs more than its free time gets the 429", async () => {
    const handler = meteredHandler({ clock, stepMs: 100, ledger: spentLedger() });
    const { statusCode, body } = await handler(get("/exercise", { ending: "KQvKR", difficulty: "hard", seed: 1 }));
    expect([statusCode, JSON.parse(body).code]).toEqual([429, "over-budget"]);
  });

  test("the table is not asked again until the wait is over", async () => {
    const ledger = spentLedger();
    const handler = meteredHandler({ clock, ledger });
    await handler(ENGINE_MOVE);
    clock.advance(59_000);
    expect([(await handler(ENGINE_MOVE)).headers["retry-after"], ledger.dueAt.mock.calls.length]).toEqual(["1", 2]);
  });

  test("a dead connection to the table lets no request through", async () => {
    const ledger = spentLedger();
    ledger.dueAt.mockRejectedValueOnce(new Error("ECONNRESET")).mockRejectedValueOnce(new Error("ECONNRESET"));
    expect((await meteredHandler({ clock, ledger })(ENGINE_MOVE)).statusCode).toBe(429);
  });

  test("files in S3 are not read, and do not count as failing", async () => {
    const bucket = vi.fn((_, response) => response.end("<ListBucketResult/>"));
    useS3At(await serve(bucket));
    const ledger = { ...memoryLedger(), ...spentLedger() };
    const handler = realHandler(ledger, { tablesPath: "s3://bucket/tables", tablebaseUrl: "off" });
    const ask = () => handler(get("/standard", { fen: WON_ROOK_ENDING }));
    expect([(await ask()).statusCode, bucket.mock.calls, logs]).toMatchObject([429, [], [{ OverBudget: 1 }]]);
    clock.advance(60_000);
    ledger.dueAt.mockResolvedValue(0);
    await ask();
    expect(bucket).toHaveBeenCalled();
  });

  test("an answer that needed no metered work is given, but not written to the cache", async () => {
    const set = vi.fn();
    const cache = METERED.cache({ set });
    const storing = { probeMoves: () => cache.set("id", { data: "" }) };
    const sources = { tablebases: [storing, ...createSources().tablebases] };
    const ask = (ledger) =>
      createHandler({ routes: ROUTES, sources, clock, ledger, dailyBudget: "15" })(get("/standard", { fen }));
    expect([(await ask(spentLedger())).statusCode, set.mock.calls.length]).toEqual([200, 0]);
    expect([(await ask(memoryLedger())).statusCode, set.mock.calls.length]).toEqual([200, 1]);
  });

  test("one answer is never refused for being slow", async () => {
    const handler = meteredHandler({ clock, stepMs: 2 * ALLOWANCE.warmUpMs, ledger: spentLedger() });
    for (let time = 0; time < 3; time++) expect((await json(handler(get("/next-move", { fen })))).exact).toBe(true);
  });
});

const spentSince = async (ledger, began) => (((await ledger.dueAt("budget 15 fleet")) - began) / DAY_MS) * 15;

describe("while there is money", () => {
  test("a table that takes 150 ms causes no refusal", async () => {
    const accounts = memoryLedger();
    const slowly = (call) => clock.sleep(150).then(call);
    const handler = meteredHandler({ clock, ledger: wrapped(accounts, slowly), cache: wrapped(memoryCache(), slowly) });
    const statuses = new Set();
    for (let round = 0; round < 100; round++) statuses.add((await handler(ENGINE_MOVE)).statusCode);
    for (let round = 0; round < 100; round++)
      statuses.add((await handler(get("/next-move", { fen: WON_ROOK_ENDING }))).statusCode);
    expect([...statuses]).toEqual([200]);
    expect(logs.filter((line) => line.OverBudget || line.OverShare)).toEqual([]);
  });

  test("time that a free request spent waiting is charged with the next metered one", async () => {
    const ledger = memoryLedger();
    const handler = meteredHandler({ clock, ledger, cache: { get: () => clock.sleep(ALLOWANCE.warmUpMs + 900) } });
    await handler(get("/standard", { fen: WON_ROOK_ENDING }));
    const began = clock.now();
    await handler(ENGINE_MOVE);
    expect(await spentSince(ledger, began)).toBeGreaterThan(costOf({ ms: THINK_MS + 800 }));
  });

  test("one caller's parallel requests are all admitted, and none pays for the others' time", async () => {
    const [shared, ledger] = [simulatedClock(), memoryLedger()];
    const handler = meteredHandler({ clock: shared, ledger });
    await shared.runUntil(handler(ENGINE_MOVE));
    const replies = await shared.runUntil(Promise.all(Array.from({ length: 50 }, () => handler(ENGINE_MOVE))));
    expect(new Set(replies.map(({ statusCode }) => statusCode))).toEqual(new Set([200]));
    expect(logs.at(-1).MicrodollarsSpent).toBeLessThan(
      logs[0].MicrodollarsSpent - costOf({ ms: 0.9 * THINK_MS }) * 1e6,
    );
  });
});

test("a request pays for what it used, and one that never ends has paid its deposit", async () => {
  const ledger = memoryLedger();
  const began = clock.now();
  await meteredHandler({ clock, ledger })(ENGINE_MOVE);
  expect(await spentSince(ledger, began)).toBeGreaterThan(costOf({ ms: THINK_MS, writes: 4 }));
  expect(await spentSince(ledger, began)).toBeLessThan(2 * costOf({ ms: THINK_MS }));

  const stuck = clock.now();
  await new Promise((sleep) =>
    meteredHandler({ clock: { ...clock, sleep: () => new Promise(sleep) }, ledger })(ENGINE_MOVE),
  );
  expect(await spentSince(ledger, stuck)).toBeCloseTo(BUDGET.depositDollars, 6);
});

test("a refund ends the shortage that its deposit caused", async () => {
  const budget = new Budget(memoryLedger(), 0.05, BUDGET.depositDollars, "secret", clock);
  const deposit = await budget.takeDeposit("ann", 0);
  expect(await budget.takeDeposit("bob", 0)).toMatchObject({ of: "budget" });
  await deposit.settle(1e-6, 0);
  expect(await budget.takeDeposit("bob", 0)).toHaveProperty("settle");
});

test("reads of S3 are paid for, and end a request that makes too many", async () => {
  const read = vi.fn();
  const store = METERED.remoteStore({ read });
  const probeMoves = async () => {
    for (let count = 0; count < 300; count++) await store.read();
  };
  const sources = { tablebases: [{ probeMoves }, ...createSources().tablebases] };
  const playOut = (ledger) =>
    json(
      createHandler({ routes: ROUTES, sources, clock, ledger, dailyBudget: "15" })(post("/play", { fen, plies: 40 })),
    );
  expect([(await playOut(memoryLedger())).stopped, read.mock.calls.length]).toEqual(["time", 1200]);
  expect(logs[0].MicrodollarsSpent).toBeGreaterThan(costOf({ s3Reads: 1200 }) * 1e6);
  await playOut(spentLedger());
  expect(read.mock.calls.length).toBe(1200);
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
  expect(costOf({ ms: busyMs })).toBeLessThan((1.2 * ALLOWANCE.dollarsADay) / 24);
});

test("a caller is its identity, or else its address or IPv6 network", () => {
  const caller = (address, authorizer) => callerOf(from(address, ENGINE_MOVE, { authorizer }));
  const jwt = (sub) => ({ jwt: { claims: { sub } } });
  expect(caller("192.0.2.1")).not.toBe(caller("192.0.2.2"));
  expect(caller("2001:db8::1")).toBe(caller("2001:0db8:0:0:a:b:c:d"));
  expect(caller("2001:db8::1")).not.toBe(caller("2001:db8:0:1::1"));
  expect(caller("192.0.2.1", jwt("ann"))).toBe(caller("192.0.2.2", jwt("ann")));
  expect(caller("192.0.2.1", jwt("ann"))).not.toBe(caller("192.0.2.1", jwt("bob")));
  const poolUser = (identityId) => ({ iam: { userArn: "role", cognitoIdentity: { identityId } } });
  expect(caller("192.0.2.1", poolUser("ann"))).not.toBe(caller("192.0.2.1", poolUser("bob")));
  expect(caller("::ffff:192.0.2.1")).toBe(caller("192.0.2.1"));
  expect(caller("192.0.2.1", { iam: { userArn: "a" } })).not.toBe(caller("192.0.2.1", { iam: { userArn: "b" } }));
});

test("a budget that is no amount is refused by name", () => {
  expect(() => createHandler({ routes: ROUTES, sources: {}, dailyBudget: "$5" })).toThrow(/DAILY_BUDGET/);
});
