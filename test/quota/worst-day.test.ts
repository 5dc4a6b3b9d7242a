import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { expect, onTestFinished, test, vi } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { DEFAULT_DAILY_BUDGET, HEADER_BYTES, PLATFORM_LOG_BYTES, worstDay } from "../../infra/cost.ts";
import { DEFAULT_THROTTLES } from "../../infra/throttles.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { bodyBytes } from "../../lib/http/response.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { dynamoDbCache } from "../../lib/index.ts";
import { dynamoDbLedger } from "../../lib/quota/dynamodb-ledger.ts";
import { ALLOWANCE } from "../../lib/quota/limits.ts";
import { costOf, DAY_MS } from "../../lib/quota/prices.ts";
import { connect } from "../../lib/tablebase/cache/dynamodb-client.ts";
import { simulatedClock } from "../support/clock.ts";
import { startDynamoDb } from "../support/dynamodb.ts";
import { get, post } from "../support/http.ts";
import { from, meteredHandler, wrapped } from "./support.ts";

// Real handlers on one dynalite, for a day on a fake clock. The test keeps its own bill of all that they use.

const INSTANCES = 12;
/** The day has this part of the default throttles. The budget is scaled less, to stay well above one request. */
const SCALE = 1 / 6000;
const BUDGET = DEFAULT_DAILY_BUDGET / 2000;
const THROTTLES = Object.fromEntries(
  ["/play", "/next-move", "/standard", "/render"].map((path) => [
    path,
    { rate: DEFAULT_THROTTLES[path].rate * SCALE, burst: 0 },
  ]),
);

const ENDING = "8/8/8/4k3/8/8/8/KBN5 w";
const ENGINE_MOVE = get("/next-move", { moves: "e4" });
const LONG_GAME = "Nf3 Nf6 Ng1 Ng8 ".repeat(250);

const COSTLIEST = {
  "/play": (rng) =>
    rng.pick([
      post("/play", { plies: 200 }),
      post("/play", { fen: ENDING, plies: "all", review: "all" }),
      post("/play", { fen: fenOf(rng.ending("KRPvKR")), plies: 200, review: "all" }),
      post("/play", { moves: LONG_GAME, format: "markdown" }),
    ]),
  "/next-move": () => ENGINE_MOVE,
  "/standard": (rng) => get("/standard", { fen: fenOf(rng.ending("KQPvKQ")) }),
  "/render": () => get("/render", { fen: "startpos", format: "png", size: 1200 }),
};

async function startFleet(dailyBudget) {
  const [clock, dynamoDb] = [simulatedClock(), await startDynamoDb()];
  onTestFinished(dynamoDb.close);
  const used = { requests: 0, ms: 0, replyBytes: 0, logBytes: 0, reads: 0, writes: 0 };
  vi.spyOn(Date, "now").mockImplementation(clock.now);
  // The table's calls take their time from the fake clock, however loaded the machine is.
  vi.spyOn(AbortSignal, "timeout").mockImplementation(() => new AbortController().signal);
  vi.spyOn(process.stdout, "write").mockImplementation((line) => {
    used.logBytes += Buffer.byteLength(line);
    return true;
  });
  const billed = async (call, name) => {
    used[name === "get" || name === "dueAt" ? "reads" : "writes"]++;
    await clock.sleep(5);
    return clock.track(call());
  };
  const [ledger, cache] = [wrapped(dynamoDbLedger(dynamoDb), billed), wrapped(dynamoDbCache(dynamoDb), billed)];
  const start = () => meteredHandler({ clock, stepMs: 8, ledger, cache, dailyBudget: String(dailyBudget) });
  const idle = Array.from({ length: INSTANCES }, start);
  // Code that is loaded on demand would otherwise arrive hours late on this clock.
  await Promise.all([
    import("../../lib/quota/budget.ts"),
    import("../../lib/http/caller.ts"),
    ROUTES["/standard"].operation(),
  ]);
  await start()(get("/board.png", { fen: ENDING }));
  await meteredHandler({ clock })(get("/standard", { fen: fenOf(new RandomPositions(1).ending("KRPvKR")) }));

  async function send(address, event) {
    const [handler, began] = [idle.shift() ?? start(), clock.now()];
    const reply = await handler(from(address, event));
    idle.push(handler);
    used.requests++;
    used.ms += clock.now() - began;
    used.replyBytes += bodyBytes(reply) + HEADER_BYTES;
    used.logBytes += PLATFORM_LOG_BYTES;
    if (reply.statusCode === 429) expect(Number(reply.headers["retry-after"])).toBeGreaterThan(0);
    return reply;
  }

  /** The statuses of requests that are sent at a steady rate, whether or not the last has ended. */
  async function repeat(everyMs, forMs, next) {
    const replies = [];
    for (const end = clock.now() + forMs; clock.now() < end; await clock.sleep(everyMs)) replies.push(send(...next()));
    return (await Promise.all(replies)).map(({ statusCode }) => statusCode);
  }
  return { clock, dynamoDb, used, repeat };
}

const shareOf = (statuses, wanted) => statuses.filter((status) => status === wanted).length / statuses.length;

test("beside thousands of callers of the costliest requests, free answers flow and the day stays within its estimate", async () => {
  const [{ clock, dynamoDb, used, repeat }, rng] = [await startFleet(BUDGET), new RandomPositions(13)];
  const anyone = () => `198.18.${rng.below(256)}.${rng.below(256)}`;
  const flood = Object.entries(THROTTLES).map(([path, { rate }]) =>
    repeat(1000 / rate, DAY_MS, () => [anyone(), COSTLIEST[path](rng)]),
  );
  const free = [get("/render", { fen: ENDING }), get("/next-move", { fen: ENDING }), post("/play", { fen: ENDING })];
  const visitor = repeat(DAY_MS / 60, DAY_MS, () => ["192.0.2.1", rng.pick(free)]);
  const [answers, ...floods] = await clock.runUntil(Promise.all([visitor, ...flood]));

  const warmUp = costOf({ ms: INSTANCES * ALLOWANCE.warmUpMs });
  expect(costOf(used)).toBeLessThan(worstDay(THROTTLES, BUDGET).total + warmUp);
  expect(costOf(used), "the budget is put to use").toBeGreaterThan(BUDGET / 2);
  expect(shareOf(floods.flat(), 429), "demand is well past the budget").toBeGreaterThan(0.25);
  expect(new Set(floods.flat())).toEqual(new Set([200, 429]));
  expect(shareOf(answers, 200)).toBe(1);

  const { Items } = await connect(dynamoDb.endpoint).send(new ScanCommand({ TableName: dynamoDb.tableName }));
  for (const item of Items) {
    expect(item).toEqual({
      id: { S: expect.stringMatching(/^budget [\d.]+ (?:fleet|[\w-]{22})$/) },
      dueAt: { N: expect.any(String) },
      expiresAt: { N: expect.any(String) },
    });
  }
});

test("beside one caller who asks for more than the whole budget, others get every engine move", async () => {
  const { clock, repeat } = await startFleet(DEFAULT_DAILY_BUDGET / 10);
  const FOR_MS = 20 * 60_000;
  let visitors = 0;
  const [greedy, others] = await clock.runUntil(
    Promise.all([
      repeat(2000, FOR_MS, () => ["198.18.0.1", post("/play", { plies: 200, review: "none" })]),
      repeat(10_000, FOR_MS, () => [`192.0.2.${visitors++ % 20}`, ENGINE_MOVE]),
    ]),
  );
  expect(shareOf(others, 200)).toBe(1);
  expect(shareOf(greedy, 429)).toBeGreaterThan(0.8);
  expect(shareOf(greedy.slice(greedy.length / 2), 200), "its share refills").toBeGreaterThan(0);
});
