import { readFileSync } from "node:fs";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CLI, startServer } from "../../bench/built.ts";
import { handler } from "../../functions/play.ts";
import { createHandler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { nextMove, render } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { captureLogs, get, mcp, toolCall } from "../support/http.ts";
import { run } from "../support/run.ts";

const RETI = "7K/8/k1P5/7p/8/8/8/8 w";
const ROOK = "8/8/8/4k3/8/8/8/R3K3 w";

const server = await startServer();
afterAll(server.stop);

const manual = JSON.parse(/```json\n(.*?)```/s.exec(readFileSync("docs/bots-and-assistants.md", "utf8"))[1]);
const { args } = manual.mcpServers.lucena;
const overStdio = () => new StdioClientTransport({ command: process.execPath, args: [CLI, ...args], env: process.env });
const overHttp = () => new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`));
const NEWEST = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

describe.each([
  ["standard input", overStdio, {}],
  ["standard input, in the newest revision", overStdio, NEWEST],
  ["HTTP", overHttp, {}],
  ["HTTP, in the newest revision", overHttp, NEWEST],
])("over %s", (_, transport, options) => {
  const client = new Client({ name: "test", version: "1" }, options);
  const call = (name, parameters) => client.callTool({ name, arguments: parameters });
  const result = async (name, parameters) => (await call(name, parameters)).structuredContent;
  let tools = [];
  beforeAll(async () => {
    await client.connect(transport());
    // From here on the client checks each result against its tool's schema.
    ({ tools } = await client.listTools());
  });
  afterAll(() => client.close());

  test("the tools have few parameters", () => {
    expect(tools.map(({ name }) => name)).toEqual([
      "render",
      "next_move",
      "explain",
      "map",
      "play",
      "exercise",
      "course",
    ]);
    for (const { inputSchema } of tools) expect(Object.keys(inputSchema.properties).length).toBeLessThan(8);
  });

  test("an answer is short, unless all of it is asked for", async () => {
    const whole = await nextMove({ fen: ROOK });
    const short = { ...whole, moves: whole.moves.slice(0, 5), otherMoves: whole.moves.length - 5 };
    expect(await result("next_move", { fen: ROOK })).toEqual(short);
    expect(await result("next_move", { fen: ROOK, full: true })).toEqual(whole);
    expect(await result("render", { fen: ROOK, full: true })).toHaveProperty("board");
    expect(await result("play", { fen: ROOK, full: true })).toHaveProperty("pgn");
    expect(await result("exercise", { ending: "KPvK", full: true })).toHaveProperty("solution.moves");
  });

  test.each([
    [{ fen: RETI, moves: "", pgn: " ", game: null, format: "" }, { fen: RETI }],
    [{ fen: "", moves: [], pgn: "1. e4", arrows: "[]" }, { moves: "e4" }],
    [{ fen: "", moves: "" }, { fen: "startpos" }],
    [{ moves: '["d4", "Nf6"]', arrows: '["Ge2e4"]' }, { moves: "d4 Nf6" }],
    [{ moves: " ['d4', 'Nf6'] " }, { moves: "d4 Nf6" }],
  ])("%j means %j", async (sloppy, clean) => {
    expect(await result("render", { ...sloppy, full: true })).toEqual(await render({ ...clean, format: "json" }));
  });

  test("an exercise is played from one result to the next", async () => {
    const { fen, solution } = await result("exercise", { ending: "KRvK", seed: 1 });
    const { next, moves, review } = await result("play", { fen, moves: solution.keeps[0].san });
    expect([moves.length, review.after]).toEqual([1, "win"]);
    expect((await result("play", { ...next, plies: "all" })).status).toBe("checkmate");
  });

  test("a board comes as text or as an image", async () => {
    expect((await call("render", { fen: RETI })).content[1].text).toBe(await render({ fen: RETI }));
    const { content, structuredContent } = await call("next_move", { fen: RETI, format: "png", size: 200 });
    const picture = Buffer.from(content[1].data, "base64");
    expect([structuredContent.move.san, content[1].mimeType, PNG.sync.read(picture).width]).toEqual([
      "Kg7",
      "image/png",
      200,
    ]);
    expect(picture.equals(await render({ fen: RETI, format: "png", size: 200, arrows: "Gh8g7", markTurn: true }))).toBe(
      true,
    );
  });

  test.each([
    [{}, 'give "fen", "moves" or "pgn"'],
    [{ fen: "8/8/9/8/8/8/8/8" }, "rank 6 has 9 squares, not 8. A FEN looks like"],
    [{ moves: "Nf4" }, "The knights can play Na3, Nc3, Nf3 or Nh3."],
    [{ position: RETI }, "The known ones are fen, moves"],
    [{ fen: RETI, format: "jpeg" }, "one of markdown, text"],
  ])("the error for %j says how to mend it", async (parameters, advice) => {
    const refusal = { isError: true, content: [{ type: "text", text: expect.stringContaining(advice) }] };
    expect(await call("next_move", parameters)).toMatchObject(refusal);
  });
});

test.each([
  [{}, 200],
  [{ origin: "http://localhost:6274", host: "localhost:3000" }, 200],
  [{ origin: "https://example.com" }, 403],
  [{ origin: "http://localhost.example.com" }, 403],
  [{ origin: "null" }, 403],
  [{ host: "example.com:3000" }, 403],
])("the local server answers the headers %j with %i", async (more, status) => {
  const { headers, body } = toolCall("render", { fen: RETI });
  const options = { method: "POST", headers: { ...headers, ...more } };
  const response = await new Promise((resolve) => request(`${server.url}/mcp`, options, resolve).end(body));
  expect(response.resume().statusCode).toBe(status);
});

test("the route takes one message, by POST", async () => {
  const ping = { jsonrpc: "2.0", id: 1, method: "ping" };
  const events = [
    mcp(ping),
    mcp({ jsonrpc: "2.0", method: "notifications/initialized" }),
    mcp([ping]),
    mcp("{"),
    get("/mcp"),
  ];
  const replies = await Promise.all(events.map((event) => handler(event)));
  expect(replies.map(({ statusCode }) => statusCode)).toEqual([200, 202, 400, 400, 405]);
  expect([replies[0].headers["cache-control"], replies[4].headers.allow]).toEqual(["no-store", "POST, OPTIONS"]);
});

test("a subscription does not hold a function open", async () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const method = "subscriptions/listen";
  const event = mcp({ jsonrpc: "2.0", id: 1, method, params: { _meta, notifications: { toolsListChanged: true } } });
  Object.assign(event.headers, { "mcp-protocol-version": "2026-07-28", "mcp-method": method });
  expect((await handler(event)).body).toContain("Subscription limit");
});

test("with the budget spent, an ending is answered and the engine is not", async () => {
  captureLogs();
  const ledger = { dueAt: async () => Date.now() + 16 * 60_000 };
  const metered = createHandler({ routes: ROUTES, sources: createSources(), ledger, dailyBudget: "15" });
  expect((await metered(toolCall("next_move", { fen: RETI }))).body).toContain("Kg7");
  expect((await metered(toolCall("next_move", { moves: "e4" }))).body).toMatch(/budget.*Make the same call again in/);
});

test("a line of 30 MB ends lucena mcp as bad input", async () => {
  const script = `head -c 30000000 /dev/zero | tr '\\0' x | "${process.execPath}" "${CLI}" mcp`;
  expect(await run("sh", ["-c", script])).toMatchObject({ code: 2, stderr: expect.stringContaining("limit of 10 MB") });
});
