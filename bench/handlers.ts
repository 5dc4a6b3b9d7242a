// Measures what a warm Lambda handler and the local HTTP server add to a library call.

import { closeSync, openSync, writeSync } from "node:fs";
import { Agent, createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { devNull } from "node:os";
import { text } from "node:stream/consumers";
import { eventOf } from "../cli/serve/gateway.ts";
import type { Handler } from "../lib/http/handler.ts";
import { builtUrl, loadLibrary, startServer } from "./built.ts";
import { byTurns, time } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const pathOf = (route: string, fen: string) => `/${route}?fen=${encodeURIComponent(fen)}`;

export const eventFor = (route: string, fen: string) =>
  eventOf({ url: pathOf(route, fen), method: "GET", headers: {} }, Buffer.alloc(0));

const ROUNDS = 21;
const PER_ROUND = 2000;

export async function* handlers(rng: RandomPositions): AsyncGenerator<Row> {
  const library = await loadLibrary();
  const calls = { render: library.render, "next-move": library.nextMove, play: library.play };
  process.env.METRICS_SERVICE = "Benchmark";
  for (const [route, call] of Object.entries(calls)) {
    const { handler } = (await import(builtUrl(`${route}/index.mjs`))) as { handler: Handler };
    const fens = route === "render" ? rng.middlegameFens(ROUNDS * PER_ROUND) : rng.endingFens(ROUNDS * PER_ROUND);
    const share = (round: number) => fens.slice(round * PER_ROUND, (round + 1) * PER_ROUND);
    const { direct, handled } = await withLogsDiscarded(() =>
      byTurns(ROUNDS, {
        direct: async (round) =>
          (await time(share(round), (fen) => (call as typeof library.render)({ fen }))).microseconds,
        handled: async (round) =>
          (
            await time(
              share(round).map((fen) => eventFor(route, fen)),
              async (event) => (await handler(event)).body,
            )
          ).microseconds,
      }),
    );
    yield { work: `Warm ${route} handler`, ours: handled, unit: "µs", against: ["its library call", direct] };
  }
  yield* overHttp(rng);
}

/** Log lines are still formatted and written, but to the null device. */
async function withLogsDiscarded<Result>(run: () => Promise<Result>): Promise<Result> {
  const [sink, { write }] = [openSync(devNull, "w"), process.stdout];
  process.stdout.write = (line) => writeSync(sink, String(line)) > 0;
  return run().finally(() => {
    process.stdout.write = write;
    closeSync(sink);
  });
}

async function* overHttp(rng: RandomPositions): AsyncGenerator<Row> {
  const agent = new Agent({ keepAlive: true });
  const fetchText = (url: string) =>
    new Promise((resolve, reject) => get(url, { agent }, (reply) => resolve(text(reply))).on("error", reject));
  const roundTrip = async (base: string, route: string, fens: string[]) =>
    (await time(fens, (fen) => fetchText(base + pathOf(route, fen)))).microseconds;
  const bare = createServer((_, response) => response.end("{}")).listen(0, "127.0.0.1");
  const server = await startServer();
  try {
    const fens = rng.endingFens(16_000);
    const floor = await roundTrip(`http://127.0.0.1:${(bare.address() as AddressInfo).port}`, "", fens);
    for (const route of ["render", "next-move", "play"]) {
      yield {
        work: `/${route} over local HTTP`,
        ours: await roundTrip(server.url, route, fens),
        unit: "µs",
        against: ["an empty Node server", floor],
      };
    }
  } finally {
    agent.destroy();
    bare.close();
    await server.stop();
  }
}
