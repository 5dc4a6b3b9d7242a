import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, startServer } from "../../bench/built.ts";
import { readAddress } from "../../cli/serve/address.ts";
import { eventOf } from "../../cli/serve/gateway.ts";
import { withQueuePerCaller } from "../../cli/serve/public-limits.ts";
import { handler } from "../../functions/render.ts";
import { publicUrlOf } from "../../lib/http/public-url.ts";
import { readSettings } from "../../lib/settings.ts";
import { get } from "../support/http.ts";
import { hasNginx, startClub } from "../support/nginx.ts";
import { run } from "../support/run.ts";

const PUBLIC_URL = "https://club.example.org/chess";
const LARGE_PICTURE = "/board.png?fen=8/8/8/4k3/8/8/8/R3K3&size=600";
/** One large picture spends it, and the refusal then says whose share is gone. */
const DAILY_BUDGET = "0.00001";

async function serverWith(environment) {
  const server = await startServer(environment);
  onTestFinished(server.stop);
  return server;
}

/** `fetch` can set neither the Host header nor its own address. */
async function send(url, { body, ...options } = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function mcpStatus(url, host, origin) {
  const headers = { host, accept: "application/json, text/event-stream", "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  return (await send(`${url}/mcp`, { method: "POST", headers: { ...headers, ...(origin && { origin }) }, body }))
    .status;
}

const serversAt = async (url) => JSON.parse((await send(`${url}/openapi.json`)).body).servers;
const forwardedFor = (address) => ({ headers: { "x-forwarded-for": address } });
const hasUsedShare = async (url, options) => /your share/.test((await send(url + LARGE_PICTURE, options)).body);

test.each([
  [{}, false],
  [{ HOST: "localhost" }, false],
  [{ HOST: "127.0.0.2" }, false],
  [{ HOST: "[::1]" }, false],
  [{ HOST: "0.0.0.0" }, true],
  [{ HOST: "::" }, true],
  [{ HOST: "192.168.1.5" }, true],
  [{ PUBLIC_URL }, true],
])("with %j the server is public: %s", (environment, isPublic) => {
  expect(readAddress(readSettings(environment)).isPublic).toBe(isPublic);
});

test.each([
  ["HOST", "x86_64-conda-linux-gnu"],
  ["HOST", "0.0.0.0:3000"],
  ["PUBLIC_URL", "club.example.org/chess"],
  ["PUBLIC_URL", "https://club.example.org/?a=b"],
  ["PUBLIC_URL", "https://me:secret@club.example.org"],
  ["TRUSTED_PROXIES", "true"],
  ["TRUSTED_PROXIES", "10.0.0.0/40"],
])("%s=%s is refused at the start", async (name, value) => {
  const result = await run(process.execPath, [CLI, "serve", "--port", "0"], { env: { [name]: value } });
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(`${name} must`) });
});

test("HOST chooses the address, and without PUBLIC_URL OpenAPI guesses none", async () => {
  const { url } = await serverWith({ HOST: "127.0.0.2" });
  expect(url).toContain("//127.0.0.2:");
  expect(await send(`${url}/health`)).toMatchObject({ status: 200, headers: { "cache-control": "no-store" } });
  expect(await serversAt(url)).toEqual([{ url: "/" }]);
});

test("on AWS the service knows its address, and no header changes it", async () => {
  const event = { ...get("/openapi.json"), headers: { host: "other.example.org" } };
  const url = "https://abcdef1234.execute-api.eu-west-1.amazonaws.com";
  expect(JSON.parse((await handler(event)).body).servers).toEqual([{ url }]);
  expect(publicUrlOf(event)).toBe(url);
});

test("a local server goes by PUBLIC_URL, or else by a Host header that names a host", () => {
  const urlFor = (host) => publicUrlOf(eventOf({ url: "/", method: "GET", headers: { host } }, Buffer.alloc(0)));
  expect(["[::1]:3000", '"><b>'].map(urlFor)).toEqual(["http://[::1]:3000", "http://localhost"]);
  vi.stubEnv("PUBLIC_URL", " HTTPS://Club.example.org:443/chess/ ");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(urlFor("other.example.org")).toBe(PUBLIC_URL);
});

test("/mcp admits the public host, and no other site", async () => {
  const { url } = await serverWith({ PUBLIC_URL });
  for (const [host, origin, status] of [
    ["club.example.org", "https://club.example.org", 200],
    ["CLUB.example.org:443", undefined, 200],
    ["localhost:3000", undefined, 200],
    ["other.example.org", undefined, 403],
    ["club.example.org.other.example", undefined, 403],
    ["club.example.org", "https://other.example.org", 403],
    ["club.example.org", "null", 403],
  ]) {
    expect(await mcpStatus(url, host, origin), `${host} ${origin}`).toBe(status);
  }
});

test.each([
  ["", true],
  ["10.0.0.0/8", true],
  ["10.0.0.0/8, 127.0.0.1", false],
])("with TRUSTED_PROXIES=%s, forwarded callers count as one: %s", async (TRUSTED_PROXIES, areOne) => {
  const { url } = await serverWith({ PUBLIC_URL, TRUSTED_PROXIES, DAILY_BUDGET });
  expect((await send(url + LARGE_PICTURE, forwardedFor("192.0.2.1"))).status).toBe(200);
  // A proxy adds the real address after whatever its visitor has sent.
  expect(await hasUsedShare(url, forwardedFor("192.0.2.3, 192.0.2.1"))).toBe(true);
  expect(await hasUsedShare(url, forwardedFor("192.0.2.2"))).toBe(areOne);
});

test("a public server meters heavy work without being told to, and keeps the token out of its log", async () => {
  const server = await serverWith({ PUBLIC_URL, TRUSTED_PROXIES: "127.0.0.1" });
  expect(server.token).toBeUndefined();
  expect((await send(`${server.url}/solve?ending=KQQQvK`, { method: "POST" })).status).toBe(404);
  await send(server.url + LARGE_PICTURE);
  await vi.waitFor(() => expect(server.log.join()).toContain("MicrodollarsSpent"), 60_000);
});

test("one caller's heavy requests wait for each other, and nobody else waits for them", async () => {
  const started = [];
  let finish = () => {};
  const finished = new Promise((resolve) => {
    finish = () => resolve({ statusCode: 200 });
  });
  const queued = withQueuePerCaller(({ requestContext }) => started.push(requestContext.http.sourceIp) && finished);
  const from = (ip) => queued(eventOf({ url: "/", method: "GET", headers: {} }, Buffer.alloc(0), ip));
  const admitted = [...Array.from({ length: 62 }, () => from("192.0.2.1")), from("192.0.2.2")];
  expect(await from("192.0.2.1")).toMatchObject({ statusCode: 429, headers: { "retry-after": "1" } });
  expect(started).toEqual(["192.0.2.1", "192.0.2.1", "192.0.2.2"]);
  finish();
  expect(await Promise.all(admitted)).toEqual(Array(63).fill({ statusCode: 200 }));
});

test("a public server drops a client that never finishes its headers, or sends nothing", async () => {
  const { url } = await serverWith({ PUBLIC_URL, TRUSTED_PROXIES: "127.0.0.1" });
  const replies = ["GET /health HTTP/1.1\r\nHost: club.example.org\r\n", ""].map((start) => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write(start);
    return text(socket);
  });
  expect((await send(`${url}/health`)).status).toBe(200);
  expect(await Promise.all(replies)).toEqual(["", ""]);
});

describe.skipIf(!hasNginx)("behind the guide's nginx block", () => {
  test("the routes work under the prefix", async () => {
    const { url, publicUrl } = await startClub();
    expect((await send(url)).headers.location).toMatch(/\/chess\/$/);
    expect((await send(`${url}/`)).body).toContain("<title>Lucena");
    expect(await serversAt(url)).toEqual([{ url: publicUrl }]);
    expect(JSON.parse((await send(`${url}/next-move?fen=7K/8/k1P5/7p/8/8/8/8+w`)).body).move.san).toBe("Kg7");
    expect(await mcpStatus(url, "club.example.org", "https://club.example.org")).toBe(200);
    expect(await mcpStatus(url, "other.example.org")).toBe(403);
  });

  test("a member spends only their own share, whatever address they claim", async () => {
    const { url } = await startClub({ DAILY_BUDGET });
    expect((await send(url + LARGE_PICTURE, { localAddress: "127.0.0.2" })).status).toBe(200);
    expect(await hasUsedShare(url, { localAddress: "127.0.0.2", ...forwardedFor("192.0.2.1") })).toBe(true);
    expect(await hasUsedShare(url, { localAddress: "127.0.0.3" })).toBe(false);
  });
});
