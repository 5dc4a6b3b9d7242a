import { expect, onTestFinished, test, vi } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { dynamoDbCache, nextMove } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { simulatedClock } from "../support/clock.ts";
import { startDynamoDb } from "../support/dynamodb.ts";
import { captureLogs, get } from "../support/http.ts";
import { mirrorImagesOf } from "../support/mirror-images.ts";
import { FAULTS, inventedReply, startUpstream } from "../support/upstream.ts";

const INSTANCES = 8;
const REQUESTS = 2000;

/** Real handlers on one real table, with all their input and output known to the clock. */
function startFleet(clock, dynamoDb, tablebaseUrl) {
  const realFetch = fetch;
  const fetchWhole = async (...args) => {
    const response = await realFetch(...args);
    return new Response(await response.arrayBuffer(), response);
  };
  vi.spyOn(globalThis, "fetch").mockImplementation((...args) => clock.track(fetchWhole(...args)));
  return Array.from({ length: INSTANCES }, () => {
    const methods = Object.entries(dynamoDbCache(dynamoDb)).map(([name, method]) => [
      name,
      (...args) => clock.track(method(...args)),
    ]);
    return createHandler({
      routes: ROUTES,
      sources: createSources({ cache: Object.fromEntries(methods), tablebaseUrl, clock }),
    });
  });
}

/** Makes the upstream take 135 ms, fail at random, and note what it saw. */
function watch(upstream, clock, rng) {
  const faults = [429, 500, "html", "cut-off JSON", "another position", "reset"];
  upstream.before = async (request) => {
    request.began = clock.now();
    clock.pending--;
    await clock.sleep(135);
    clock.pending++;
    request.ended = clock.now();
    request.fault = rng.below(12) === 0 ? rng.pick(faults) : undefined;
    upstream.fault = FAULTS[request.fault];
  };
}

function expectRate(requests, intervalMs, burst) {
  requests.forEach((first, from) => {
    requests.slice(from).forEach((last, more) => {
      if (more + 1 > burst + (last.began - first.began) / intervalMs)
        expect.fail(`${more + 1} requests in ${last.began - first.began} ms`);
    });
  });
}

test("eight instances are one polite client, and never wrong", async () => {
  const [clock, rng, dynamoDb, upstream] = [
    simulatedClock(),
    new RandomPositions(8),
    await startDynamoDb(),
    await startUpstream(),
  ];
  onTestFinished(() => Promise.all([dynamoDb.close(), upstream.close()]));
  captureLogs();
  watch(upstream, clock, new RandomPositions(9));
  const fleet = startFleet(clock, dynamoDb, upstream.url);
  const wanted = Array.from({ length: 200 }, () => mirrorImagesOf(fenOf(rng.ending("KRPvKR"))));
  const signs = (moves, side) => moves.map(({ uci, dtz }) => `${uci} ${side * Math.sign(dtz) || 0}`).sort();
  const statuses = {};

  async function send(handler, kind) {
    const fen = kind === "embedded" ? fenOf(rng.ending()) : kind === "bad" ? "8/8 w" : rng.pick(rng.pick(wanted));
    const path = kind.startsWith("/") ? kind : "/next-move";
    const began = clock.now();
    const { statusCode, headers, body } = await handler(get(path, { fen, exact: true }));
    statuses[`${kind} ${statusCode}`] = (statuses[`${kind} ${statusCode}`] ?? 0) + 1;
    expect(clock.now() - began).toBeLessThan(10_000);
    if (statusCode === 503) expect(Number(headers["retry-after"])).toBeGreaterThan(0);
    if (statusCode !== 200) return;
    if (kind === "embedded") expect(JSON.parse(body)).toEqual(await nextMove({ fen }));
    else
      expect(signs(JSON.parse(body).moves, path === "/standard" ? 1 : -1), fen).toEqual(
        signs(inventedReply(fen).moves, 1),
      );
  }

  const kinds = [
    "embedded",
    "embedded",
    "embedded",
    "bad",
    "/next-move",
    "/next-move",
    "/next-move",
    "/standard",
    "/standard/mainline",
  ];
  const callers = fleet.map(async (handler) => {
    for (let sent = 0; sent < REQUESTS / INSTANCES; sent++) {
      await send(handler, rng.pick(kinds));
      await clock.sleep(rng.below(3000));
    }
  });
  await clock.runUntil(Promise.all(callers));

  const expected = [
    "/next-move 200",
    "/next-move 503",
    "/standard 200",
    "/standard 503",
    "/standard/mainline 404",
    "/standard/mainline 503",
  ];
  expect(Object.keys(statuses).sort()).toEqual([...expected, "bad 400", "embedded 200"]);
  const seen = upstream.requests;
  expect(seen.length).toBeGreaterThan(100);
  expect(seen.some(({ fault }) => fault === 429)).toBe(true);
  seen.slice(1).forEach(({ began }, index) => {
    expect(began - seen[index].ended).toBeGreaterThanOrEqual(seen[index].fault === 429 ? 60_000 : 0);
  });
  expectRate(seen, 1000, 30);
  expectRate(
    seen.filter(({ path }) => path === "/standard/mainline"),
    60_000,
    5,
  );
  const answered = seen.filter(({ fault }) => !fault).map(({ path, fen }) => path + fen);
  expect(new Set(answered).size).toBe(answered.length);
});
