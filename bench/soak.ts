// Loads a local server with good and bad requests, and compares each reply with the library's.
// Usage: npm run soak -- [SECONDS]

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { Agent, type IncomingMessage, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { fenOf } from "../lib/chess/fen.ts";
import { loadLibrary, startServer } from "./built.ts";
import { RandomPositions } from "./positions.ts";

const CONNECTIONS = 64;
const seconds = Number(process.argv[2] ?? 300);
const seed = randomInt(1e6);
const rng = new RandomPositions(seed);

process.env.TABLEBASE_URL = "off";
const { render, nextMove, play } = await loadLibrary();
const server = await startServer();
const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });

interface Trial {
  path: string;
  body: object | string;
  /** A status, or the body that a 200 must have. */
  expected: number | Promise<object | string | Uint8Array>;
}

const ending = () => fenOf(rng.ending());
const good = (path: string, call: typeof render | typeof nextMove | typeof play, body: object): Trial => ({
  path,
  body,
  expected: call.reply(body).then((reply) => reply.body),
});

const COMMON: (() => Trial)[] = [
  () => good("/next-move", nextMove, { fen: ending() }),
  () => good("/next-move", nextMove, { fen: ending(), format: "markdown" }),
  () => good("/play", play, { fen: ending(), plies: "all" }),
  () => good("/render", render, { moves: rng.game(12).moves }),
  () => good("/render", render, { fen: ending(), format: "svg" }),
  () => ({ path: "/next-move", body: { fen: ending().replace("/", "/9") }, expected: 400 }),
  () => ({ path: "/play", body: { fen: ending(), moves: "Zz9" }, expected: 400 }),
  () => ({ path: "/render", body: '{"fen": ', expected: 400 }),
  () => ({ path: "/next-move", body: { moves: "e4", exact: true }, expected: 422 }),
  () => ({ path: "/nothing", body: {}, expected: 404 }),
];

const COSTLY: (() => Trial)[] = [
  () => good("/render", render, { fen: ending(), format: "png", size: 100 + rng.below(500) }),
  () => good("/play", play, { fen: ending(), plies: "all", format: "gif", size: 160 }),
  () => ({ path: "/play", body: { moves: "d4", level: 3 }, expected: 200 }),
  () => ({ path: "/render", body: " ".repeat(300_000), expected: 413 }),
];

async function isRight({ path, body, expected }: Trial): Promise<boolean> {
  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    request(server.url + path, { method: "POST", agent }, resolve)
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body)),
  );
  const [received, wanted] = [await buffer(reply), await expected];
  if (typeof wanted === "number") return reply.statusCode === wanted;
  const bytes =
    wanted instanceof Uint8Array ? wanted : Buffer.from(typeof wanted === "string" ? wanted : JSON.stringify(wanted));
  return reply.statusCode === 200 && received.equals(bytes);
}

const tally = { requests: 0, wrong: 0 };
const report = () => {
  const megabytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) / 1000;
  console.log(`${tally.requests} requests, ${tally.wrong} wrong, server memory ${megabytes.toFixed(0)} MB`);
};

console.log(`Seed ${seed}, ${CONNECTIONS} connections, ${seconds} s`);
const [reporting, end] = [setInterval(report, seconds * 100), Date.now() + seconds * 1000];
try {
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      while (Date.now() < end) {
        const trial = rng.pick(rng.below(50) === 0 ? COSTLY : COMMON)();
        tally.requests++;
        if (!(await isRight(trial)) && ++tally.wrong <= 10)
          console.error(`Wrong: ${trial.path} ${JSON.stringify(trial.body).slice(0, 200)}`);
      }
    }),
  );
  report();
} finally {
  clearInterval(reporting);
  agent.destroy();
  await server.stop();
}
process.exitCode = tally.wrong > 0 ? 1 : 0;
