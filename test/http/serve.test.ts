import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../bench/built.ts";
import { isLight } from "../../cli/serve/threads.ts";
import { handler } from "../../functions/render.ts";
import { get, post, toolCall } from "../support/http.ts";

const fen = "8/8/8/4k3/8/8/8/R3K3 w";
const shuffle = (plies) => "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4);

async function serverWith(environment) {
  const { url, stop } = await startServer(environment);
  onTestFinished(stop);
  return async function ask(path, query) {
    const response = await fetch(`${url}${path}?${new URLSearchParams(query)}`);
    await response.arrayBuffer();
    // On a busy machine a request may run out of time, and a client then asks again.
    return response.status === 503 ? ask(path, query) : response.status;
  };
}

test.each([
  [true, get("/render", { fen })],
  [true, get("/board.png", { fen })],
  [true, get("/standard", { fen })],
  [true, post("/play", { fen, moves: "Ra5+ Kd4 Kd2 Kc4 Ke3" })],
  [true, get("/next-move", { fen: "8/8", moves: "e4" })],
  [true, get("/nothing")],
  [false, get("/render", { fen, format: "GIF" })],
  [false, get("/board.png", { fen, size: 2000 })],
  [false, post("/render", { moves: shuffle(2000) })],
  [false, get("/next-move", { fen, moves: "Ra2 Kd5 Ra1 Ke5 Ra3" })],
  [false, get("/play", { fen, plies: "all" })],
  [false, get("/play", { fen, plies: 2 })],
  [false, get("/play", { fen, review: "all" })],
  [false, get("/exercise")],
  [false, toolCall("render", { fen })],
])("only light requests stay on the main thread: %s, case %#", async (light, event) => {
  expect(await isLight(event)).toBe(light);
});

test("light requests are answered while a heavy one runs", async () => {
  const ask = await serverWith();
  await ask("/exercise", { ending: "KQvK" });
  let answered = 0;
  let isRunning = true;
  const heavy = ask("/render", { moves: shuffle(40), format: "gif", size: 1500, markTurn: true }).finally(() => {
    isRunning = false;
  });
  while (isRunning) answered += Number((await ask("/render", { fen })) === 200);
  expect(await heavy).toBe(200);
  expect(answered).toBeGreaterThan(20);
});

test("parallel clients are not refused while the budget has money", async () => {
  const ask = await serverWith({ DAILY_BUDGET: "15" });
  const client = async (_, seed) => [
    await ask("/exercise", { ending: "KRvK", seed }),
    await ask("/board.png", { fen, size: 600 }),
    await ask("/play", { fen, plies: "all", review: "all", format: "markdown" }),
    await ask("/render", { moves: shuffle(12), format: "gif" }),
  ];
  expect(new Set((await Promise.all(Array.from({ length: 20 }, client))).flat())).toEqual(new Set([200]));
});

test("all threads spend from one budget", async () => {
  const ask = await serverWith({ DAILY_BUDGET: "0.00001" });
  expect(await ask("/board.png", { fen, size: 600 })).toBe(200);
  expect(await ask("/next-move", { moves: "e4" })).toBe(429);
});

test("a JSON body must be UTF-8, with or without a byte order mark", async () => {
  const send = (text, encoding) =>
    handler({ ...post("/render", Buffer.from(text, encoding).toString("base64")), isBase64Encoded: true });
  const json = JSON.stringify({ pgn: '[White "Réti"] e4' });
  for (const text of [json, `\ufeff${json}`]) expect((await send(text, "utf8")).statusCode).toBe(200);
  expect(JSON.parse((await send(json, "latin1")).body).detail).toMatch(/not UTF-8/);
  expect(JSON.parse((await send(`\ufeff${json}`, "utf16le")).body).detail).toMatch(/not UTF-8/);
});
