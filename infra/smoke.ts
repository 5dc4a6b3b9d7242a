// Checks a deployment from outside. Usage: npm run smoke -- URL [TOKEN]

import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import type { StandardAnswer } from "../lib/api/lichess/standard.ts";
import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import type { ProblemAnswer } from "../lib/http/response.ts";

const [url = "", token] = process.argv.slice(2);
if (!/^https?:\/\//.test(url)) {
  console.error("Usage: npm run smoke -- URL [TOKEN]");
  process.exit(2);
}

const RETI = "7K/8/k1P5/7p/8/8/8/8_w";
const LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5_w";

async function call(path: string, init: RequestInit = {}, status = 200): Promise<Response> {
  const headers = {
    "content-type": "application/json",
    ...init.headers,
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const response = await fetch(url.replace(/\/+$/, "") + path, {
    ...init,
    headers,
    signal: AbortSignal.timeout(30_000),
  });
  if (response.status !== status)
    throw new Error(`status ${response.status}: ${(await response.text()).slice(0, 200)}`);
  return response;
}

const json = async <Answer>(...args: Parameters<typeof call>) => (await (await call(...args)).json()) as Answer;

const CHECKS: Record<string, () => Promise<string | undefined> | Promise<void>> = {
  "a Markdown board": async () => match(await (await call(`/render?fen=${RETI}`)).text(), /^\| Rank \|.*♔/s),
  "a binary picture": async () => {
    const bytes = new Uint8Array(await (await call(`/board.png?fen=${RETI}`)).arrayBuffer());
    deepStrictEqual([...bytes.subarray(0, 4)], [0x89, 0x50, 0x4e, 0x47]);
  },
  "the embedded tables": async () => {
    const { source, move } = await json<NextMoveAnswer>(`/next-move?fen=${RETI}`);
    deepStrictEqual([source, move?.san], ["embedded", "Kg7"]);
  },
  "the Lichess protocol": async () =>
    strictEqual((await json<StandardAnswer>(`/standard?fen=${RETI}`)).category, "draw"),
  "the tablebase server": async () => {
    const { exact, category, reason = "" } = await json<NextMoveAnswer>(`/next-move?fen=${LUCENA}`);
    if (reason.includes("turned off")) return "it is turned off";
    ok(exact, reason);
    strictEqual(category, "win");
    return undefined;
  },
  "the engine": async () => strictEqual((await json<NextMoveAnswer>("/next-move?moves=e4")).source, "engine"),
  "an ending played to mate": async () => {
    const body = JSON.stringify({ fen: "8/8/8/4k3/8/8/8/R3K3 w", plies: "all" });
    strictEqual((await json<PlayAnswer>("/play", { method: "POST", body })).status, "checkmate");
  },
  MCP: async () => {
    const params = { name: "next_move", arguments: { fen: RETI } };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
    const headers = { accept: "application/json, text/event-stream" };
    match(await (await call("/mcp", { method: "POST", headers, body })).text(), /Kg7/);
  },
  "bad input": async () => strictEqual((await json<ProblemAnswer>("/render?fen=8/8", {}, 400)).code, "malformed-fen"),
  "the 404": async () => strictEqual((await json<ProblemAnswer>("/nothing", {}, 404)).code, "not-found"),
  "the page": async () => ok((await call("/")).headers.has("content-security-policy")),
  OpenAPI: async () => match((await json<{ openapi: string }>("/openapi.json")).openapi, /^3\.1/),
};

for (const [name, check] of Object.entries(CHECKS)) {
  try {
    const skipped = await check();
    console.log(skipped ? `skip  ${name}: ${skipped}` : `ok    ${name}`);
  } catch (error) {
    console.log(`FAIL  ${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
