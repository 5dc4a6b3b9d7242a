import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { createLucena } from "../../lib/index.ts";
import { memoryCache } from "../../lib/tablebase/cache/memory.ts";
import firstFormat from "../fixtures/cache-items-v1.json" with { type: "json" };
import { steppedClock } from "../support/clock.ts";
import { mirrorImagesOf, withClock } from "../support/mirror-images.ts";
import { listening } from "../support/observer.ts";
import { DRAWN_ROOK_ENDING, FAULTS, inventedReply, startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const PAWNLESS = "8/8/1k6/8/4N3/2B5/6r1/K7 w - - 0 1";
const DAY = 24 * 60 * 60 * 1000;

const upstream = await startUpstream();
afterAll(upstream.close);

let clock = steppedClock();
let items = new Map();
beforeEach(() => {
  upstream.reset();
  [clock, items] = [steppedClock(), new Map()];
});

function instance(options = {}) {
  const { nextMove } = createLucena({ tablebaseUrl: upstream.url, cache: items, clock, thinkMs: 20, ...options });
  return (fen, call = listening(), exact = true) => nextMove({ fen, exact }, call);
}

describe("the cache", () => {
  test("one request, at clock 0, serves every twin at every clock", async () => {
    const ask = instance();
    for (const twin of mirrorImagesOf(withClock(PAWNLESS, 7))) {
      const theirs = inventedReply(twin).moves.map(({ uci, dtz }) => [uci, 0 - Math.sign(dtz)]);
      expect((await ask(twin)).moves.map(({ uci, dtz }) => [uci, Math.sign(dtz)]).sort()).toEqual(theirs.sort());
    }
    expect([(await ask(WON_ROOK_ENDING)).category, (await ask(withClock(WON_ROOK_ENDING, 99))).category]).toEqual([
      "win",
      "cursed-win",
    ]);
    expect(upstream.requests.map(({ fen }) => fen)).toEqual(Array(2).fill(expect.stringMatching(/ w - - 0 1$/)));
    expect(upstream.requests[0].headers["user-agent"]).toMatch(/^lucena/);
  });

  test("callers at once share a request, and another instance needs none", async () => {
    const ask = instance({ clock: undefined });
    const answers = await Promise.all(mirrorImagesOf(PAWNLESS).map((twin) => ask(twin)));
    expect(answers[0].source).toBe("upstream");
    expect(await instance()(PAWNLESS)).toEqual({ ...answers[0], source: "cache" });
    expect(upstream.requests).toHaveLength(1);
  });

  test("a cached answer costs one read cold and none warm", async () => {
    await instance()(PAWNLESS);
    const reads = [];
    const ask = instance({ cache: { get: (id) => reads.push(id) && items.get(id), set() {} } });
    await ask(PAWNLESS);
    await ask(PAWNLESS);
    expect(reads).toHaveLength(1);
  });

  test.each([
    ["a changed digit", (item) => ({ ...item, data: item.data.replace(/\[-1,/, "[1,") })],
    ["cut-off data", (item) => ({ ...item, data: item.data.slice(0, 40) })],
    ["a newer format", (item) => ({ ...item, version: 2 })],
    ["an expiry in the past", (item) => ({ ...item, expiresAt: 1 })],
    ["nothing in it", () => ({})],
  ])("an item with %s is a miss", async (_, damage) => {
    const answer = await instance()(WON_ROOK_ENDING);
    for (const [id, item] of items) items.set(id, damage(item));
    expect(await instance()(WON_ROOK_ENDING)).toEqual(answer);
    expect(upstream.requests).toHaveLength(2);
  });

  test("items of format 1 open", async () => {
    const { nextMove, play } = createLucena({ cache: new Map(Object.entries(firstFormat)), tablebaseUrl: "off" });
    expect(await nextMove({ fen: WON_ROOK_ENDING })).toMatchObject({ source: "cache", category: "win" });
    expect(await play({ fen: WON_ROOK_ENDING, plies: "all", exact: true })).toMatchObject({ status: "checkmate" });
  });

  test("only answers with unknown moves expire", async () => {
    const ask = instance();
    await ask(WON_ROOK_ENDING);
    upstream.edit = ({ moves }) => ({
      category: "unknown",
      moves: moves.map(({ uci }) => ({ uci, category: "unknown" })),
    });
    const expectRequests = async (count) => {
      await ask(WON_ROOK_ENDING);
      await expect(ask(PAWNLESS)).rejects.toMatchObject({ code: "not-covered" });
      expect(upstream.requests).toHaveLength(count);
    };
    await expectRequests(2);
    clock.advance(6 * DAY);
    await expectRequests(2);
    clock.advance(2 * DAY);
    await expectRequests(3);
  });

  test("nine pieces are never sent", async () => {
    await expect(instance()("k7/pppp4/8/8/8/8/PPP5/K7 w")).rejects.toMatchObject({ status: 422 });
    expect(upstream.requests).toEqual([]);
  });
});

describe("faults", () => {
  const contradiction = (response, body) => response.end(body.replace('"loss"', '"win"'));

  test.each(Object.entries({ ...FAULTS, contradiction }))(
    "%s gives a 503, is not cached, and passes",
    async (name, fault) => {
      const ask = instance();
      await ask(DRAWN_ROOK_ENDING);
      upstream.fault = fault;
      const retryAfter = name === "429" ? 60 : 5;
      const refusal = { code: "tablebase-unavailable", status: 503, retryAfter };
      await expect(ask(WON_ROOK_ENDING)).rejects.toMatchObject(refusal);
      await expect(ask(WON_ROOK_ENDING)).rejects.toMatchObject(refusal);
      expect([upstream.requests.length, items.size, (await ask(DRAWN_ROOK_ENDING)).source]).toEqual([2, 1, "cache"]);
      upstream.fault = undefined;
      clock.advance(retryAfter * 1000);
      expect(await ask(WON_ROOK_ENDING)).toMatchObject({ source: "upstream", category: "win" });
    },
  );

  test("without exact, the engine steps in and says why, and nothing is cached", async () => {
    upstream.fault = FAULTS[500];
    const answer = await instance()(WON_ROOK_ENDING, listening(), false);
    expect(answer).toMatchObject({ source: "engine", exact: false, reason: expect.stringContaining("status 500") });
    expect(items.size).toBe(0);
  });

  test("new fields and categories do no harm", async () => {
    const plain = await instance({ cache: undefined })(WON_ROOK_ENDING);
    upstream.edit = (reply) => ({
      ...reply,
      dtq: {},
      category: "?",
      moves: reply.moves.map((move) => ({ ...move, category: "super-win", x: [] })),
    });
    expect(await instance()(WON_ROOK_ENDING)).toEqual(plain);
  });

  test("with only a distance to conversion, a win is a maybe-win", async () => {
    upstream.edit = ({ moves }) => ({
      category: "maybe-win",
      dtc: 2,
      moves: moves.map(({ uci }, index) => ({ uci, category: "maybe-loss", dtc: -1 - index })),
    });
    expect(await instance()(PAWNLESS)).toMatchObject({ exact: true, category: "maybe-win", dtz: null });
  });
});

describe("pacing", () => {
  const rankWith = (piece, file) => "1".repeat(file) + piece + "1".repeat(7 - file);
  const fresh = (index) => `k7/8/8/${rankWith("N", index % 8)}/8/${rankWith("B", index >> 3)}/7r/K7 w`;

  test("after the burst, requests come a second apart", async () => {
    const [ask, times, began] = [instance(), [], clock.now()];
    upstream.before = () => times.push(clock.now() - began);
    for (let index = 0; index < 28; index++) await ask(fresh(index));
    expect(times).toEqual([...Array(25).fill(0), 1000, 2000, 3000]);
  });

  test("limits off lifts that", async () => {
    const [ask, began] = [instance({ tablebaseLimits: "off" }), clock.now()];
    for (let index = 0; index < 40; index++) await ask(fresh(index));
    expect([upstream.requests.length, clock.now()]).toEqual([40, began]);
  });

  test.each([
    ["600", 600],
    ["5", 60],
    [new Date(Date.UTC(2030, 0, 1, 0, 2)).toUTCString(), 120],
  ])("one instance's 429 with Retry-After %s silences the others for %i s", async (header, retryAfter) => {
    const cache = memoryCache();
    upstream.fault = (response) => response.writeHead(429, { "retry-after": header }).end();
    for (const index of [0, 1]) await expect(instance({ cache })(fresh(index))).rejects.toMatchObject({ retryAfter });
    expect(upstream.requests).toHaveLength(1);
  });

  test("a lease expires when its holder dies", async () => {
    const cache = memoryCache();
    await new Promise((died) => {
      instance({ cache: { ...cache, set: () => new Promise(died) } })(fresh(0));
    });
    const ask = instance({ cache });
    await expect(ask(fresh(1))).rejects.toMatchObject({ status: 503 });
    clock.advance(5000);
    expect((await ask(fresh(1))).source).toBe("upstream");
  });

  test("with the cache down it still answers, logs that, and asks once in 10 s", async () => {
    const down = () => Promise.reject(new Error("down"));
    const [ask, call] = [instance({ cache: { get: down, set: down, swap: down } }), listening()];
    expect((await ask(fresh(0), call)).source).toBe("upstream");
    expect(call.warnings).toContain("The cache is down or slow");
    await expect(ask(fresh(1))).rejects.toMatchObject({ retryAfter: 10 });
    clock.advance(10_000);
    expect([(await ask(fresh(1))).source, (await ask(fresh(0))).source]).toEqual(["upstream", "cache"]);
  });
});

test.each([
  "https://tablebase.lichess.org",
  "http://Tablebase.Lichess.ovh:80/standard",
  "https://tablebase.lichess.org./",
])("the pacing cannot be lifted for %s", (tablebaseUrl) => {
  expect(() => createLucena({ tablebaseUrl, tablebaseLimits: "off" })).toThrow(/cannot be "off" with Lichess's server/);
});
