import fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { dynamoDbCache } from "../../lib/index.ts";
import { startDynamoDb } from "../support/dynamodb.ts";
import { captureLogs, fixture, get, post, request } from "../support/http.ts";
import { DRAWN_ROOK_ENDING, FAULTS, startUpstream } from "../support/upstream.ts";

const [dynamoDb, upstream] = [await startDynamoDb(), await startUpstream()];
afterAll(() => Promise.all([dynamoDb.close(), upstream.close()]));

const environment = {
  TABLEBASE_URL: upstream.url,
  TABLEBASE_LIMITS: "off",
  TABLE_NAME: dynamoDb.tableName,
  DYNAMODB_ENDPOINT: dynamoDb.endpoint,
  METRICS_SERVICE: "Test",
};
for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
const { handler: render } = await import("../../functions/render.ts");
const { handler: nextMove } = await import("../../functions/next-move.ts");
const { handler: play } = await import("../../functions/play.ts");

const FOREVER = "public, max-age=31536000, immutable";
const fen = "7K/8/k1P5/7p/8/8/8/8 w";

let logs = [];
beforeEach(() => {
  upstream.reset();
  logs = captureLogs();
});

describe("API Gateway's events", () => {
  test("render", async () => {
    const { statusCode, headers, body } = await render(fixture("render-get"));
    expect([statusCode, body.split("\n")[2]]).toEqual([200, "| **8** |   |   |   |   |   |   |   | ♔ |"]);
    expect(headers).toMatchObject({
      "content-type": "text/markdown; charset=utf-8",
      "cache-control": FOREVER,
      "access-control-allow-origin": "*",
      "access-control-expose-headers": "Retry-After",
    });
  });

  test("next-move asks upstream, stores the item before it replies, and logs its metrics", async () => {
    const { headers, body } = await nextMove(fixture("next-move-get"));
    expect([JSON.parse(body).source, JSON.parse(body).category, headers["cache-control"]]).toEqual([
      "upstream",
      "win",
      "public, max-age=86400",
    ]);
    expect(await dynamoDbCache(dynamoDb).get(upstream.requests[0].fen.replace(" 0 1", ""))).toMatchObject({
      version: 1,
    });
    const Metrics = [
      { Name: "UpstreamLatency", Unit: "Milliseconds" },
      { Name: "AnswersFromUpstream", Unit: "Count" },
    ];
    expect(logs).toEqual([
      {
        level: "info",
        requestId: "Fx1aZhTnDoEEJ3g=",
        path: "/next-move",
        status: 200,
        UpstreamLatency: [expect.any(Number)],
        AnswersFromUpstream: 1,
        Service: "Test",
        _aws: {
          Timestamp: expect.any(Number),
          CloudWatchMetrics: [{ Namespace: "Lucena", Dimensions: [["Service"]], Metrics }],
        },
      },
    ]);
  });

  test("play, with a plain and a base64 body", async () => {
    expect(JSON.parse((await play(fixture("play-post"))).body)).toMatchObject({ status: "checkmate", result: "1-0" });
    expect(JSON.parse((await play(fixture("play-post-base64"))).body).review).toEqual({
      san: "Kg7",
      grade: "best",
      before: "draw",
      after: "draw",
      only: true,
      line: [],
      better: null,
    });
  });

  test("the default route", async () => {
    expect(JSON.parse((await render(fixture("unknown-route"))).body)).toMatchObject({ status: 404, code: "not-found" });
  });
});

test("pictures are base64, and the same at web-boardimage's paths", async () => {
  const reply = await render(get("/board.png", { fen, lastmove: "h7h8" }));
  expect([reply.isBase64Encoded, reply.headers["content-type"], atob(reply.body).slice(1, 4)]).toEqual([
    true,
    "image/png",
    "PNG",
  ]);
  expect(reply).toEqual(await render(get("/render", { fen, format: "png", lastMove: "h7h8" })));
  expect((await render(get("/board.svg", { fen }))).body).toMatch(/^<svg /);
});

test("HEAD, OPTIONS and other methods", async () => {
  const url = `/render?fen=${fen}`;
  expect(await render(request("HEAD", url))).toEqual({ ...(await render(request("GET", url))), body: "" });
  expect(await play(request("OPTIONS", "/play"))).toMatchObject({
    statusCode: 204,
    headers: { "access-control-allow-origin": "*" },
  });
  expect(await render(request("PUT", url))).toMatchObject({
    statusCode: 405,
    headers: { allow: "GET, POST, HEAD, OPTIONS" },
  });
});

test.each([
  "FEN=startpos&Moves=e4+e5&FORMAT=JSON",
  "moves=e4&moves=e5&format=json&format=json",
  "moves=e4,e5&amp;format=json",
  "moves=e4%20e5&format=json&lastMove=&coordinates&utm_source=%zz&name=small&w=1&__proto__=x",
])("the query %s", async (query) => {
  expect(JSON.parse((await render(request("GET", `/render?${query}`))).body).fen).toMatch(
    /^rnbqkbnr\/pppp1ppp\/8\/4p3\/4P3/,
  );
});

test.each([
  [nextMove, get("/next-move"), "missing-position", "fen"],
  [play, get("/play", { fen: "" }), "malformed-fen", "fen"],
  [play, get("/play", { move: "e4" }), "unknown-parameter", "move"],
  [play, get("/play", { omves: "e4" }), "unknown-parameter", "omves"],
  [play, get("/play", { ply: "2" }), "unknown-parameter", "ply"],
  [play, get("/play", { png: "1. e4" }), "unknown-parameter", "png"],
  [play, get("/play", { "moves[]": "e4" }), "unknown-parameter", "moves%5B%5D"],
  [play, post("/play", { utm_source: "x" }), "unknown-parameter", "utm_source"],
  [play, post("/play", '{"__proto__": {}}'), "unknown-parameter", "__proto__"],
  [play, get("/play", { plies: "-1" }), "invalid-parameter", "plies"],
  [play, post("/play", { plies: 1.5 }), "invalid-parameter", "plies"],
  [play, post("/play", { moves: [1] }), "invalid-parameter", "moves"],
  [play, request("GET", "/play?plies=1&plies=2"), "invalid-parameter", "plies"],
  [play, post("/play?plies=1", { plies: 2 }), "invalid-parameter", "plies"],
  [render, get("/render", { fen, arrows: '"><script>' }), "invalid-parameter", "arrows"],
  [render, request("GET", "/render?fen=%C3"), "malformed-request", "fen"],
  [render, post("/render", "{"), "malformed-request", undefined],
  [render, post("/render", "null"), "malformed-request", undefined],
  [render, post("/render", { fen: " ".repeat(270_000) }), "too-large", undefined],
  [play, post("/play", { moves: "Nf3 Nf6 Ng1 Ng8 ".repeat(500), format: "markdown" }), "too-large", "format"],
  [nextMove, get("/next-move", { moves: "e4", exact: "true" }), "not-covered", undefined],
])("bad request %#", async (handler, event, code, parameter) => {
  const { statusCode, headers, body } = await handler(event);
  expect(JSON.parse(body)).toEqual({
    title: expect.any(String),
    status: statusCode,
    code,
    detail: expect.any(String),
    parameter,
  });
  expect(headers).toMatchObject({
    "content-type": "application/problem+json",
    "cache-control": "no-store",
    "access-control-allow-origin": "*",
  });
});

test("an upstream failure is a 503 with Retry-After, logged with the request's id", async () => {
  upstream.fault = FAULTS[500];
  expect(await nextMove(get("/standard", { fen: DRAWN_ROOK_ENDING }))).toMatchObject({
    statusCode: 503,
    headers: { "retry-after": "5" },
  });
  expect(logs).toMatchObject([{ level: "warn", requestId: "Fx1aZhTnDoEEJ3g=" }, { UpstreamFailures: 1 }]);
});

test("a fault of our own is logged, and its message is not sent", async () => {
  const broken = { probeMoves: () => Promise.reject(new Error("secret")) };
  const reply = await createHandler({ routes: ROUTES, sources: { tablebases: [broken] } })(
    get("/next-move", { fen: "startpos" }),
  );
  expect([reply.statusCode, reply.body.includes("secret"), logs[0].cause.includes("secret")]).toEqual([
    500,
    false,
    true,
  ]);
});

test("any string gets an answer or a 400, never a 500", async () => {
  const spliced = (valid) =>
    fc
      .tuple(
        fc.nat(valid.length),
        fc.nat(3),
        fc.string({ unit: fc.constantFrom(...'kKqQrRpPnb0189/ -wxO=+#(){}[]".;%$\n♚é'), maxLength: 3 }),
      )
      .map(([at, cut, text]) => valid.slice(0, at) + text + valid.slice(at + cut));
  const either = (valid) => fc.oneof({ arbitrary: spliced(valid), weight: 4 }, fc.string({ unit: "binary" }));
  const bodies = fc.oneof(
    fc.record({ fen: either("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1") }),
    fc.record({ fen: either("7k/8/8/8/1pP5/8/8/7K b - c3 0 1") }),
    fc.record({ moves: either("1. e4 d5 2. exd5 Nf6 3. Bb5+ c6") }),
    fc.record({ pgn: either('[FEN "8/P7/8/8/8/7k/8/K7 w"]\n1. a8=Q {x} (1. a8=R) Kg3 *') }),
  );
  const neverFails = async (body) => {
    expect([200, 400]).toContain((await render(post("/render", { ...body, format: "json" }))).statusCode);
    expect([200, 400]).toContain((await play(post("/play", { ...body, exact: true }))).statusCode);
    expect([200, 400, 422]).toContain((await nextMove(get("/next-move", { ...body, exact: true }))).statusCode);
  };
  await fc.assert(fc.asyncProperty(bodies, neverFails), { seed: 14, numRuns: 2000 });
});

test("a repeated warning is logged once with its count, and many kinds stay within the limit", async () => {
  const warning = (messages) => ({
    probeMoves(_position, _moves, { observer }) {
      for (const message of messages) observer.warn(message, "é".repeat(5000));
    },
  });
  const ask = (messages) =>
    createHandler({ routes: ROUTES, sources: { tablebases: [warning(messages)] } })(get("/standard", { fen }));
  await ask(Array(1000).fill("A table is damaged"));
  expect(logs.splice(0)).toMatchObject([{ level: "warn", message: "A table is damaged", count: 1000 }, {}]);
  await ask(Array.from({ length: 100 }, (_, table) => `Table ${table} is damaged`));
  const warnings = logs.filter(({ level }) => level === "warn");
  expect(warnings[0].more).toBe(99);
  expect(Buffer.byteLength(warnings.map((line) => `${JSON.stringify(line)}\n`).join(""))).toBeLessThanOrEqual(1200);
});

test("every reply varies by Origin, as the gateway's CORS headers do", async () => {
  for (const event of [get("/board.png", { fen }), get("/render", { fen }), get("/"), get("/nothing")])
    expect((await render(event)).headers.vary.split(", ")).toContain("Origin");
});
