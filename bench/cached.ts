// Measures an answer that comes from the cache: its time, and how many reads of the cache it takes.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fenOf } from "../lib/chess/fen.ts";
import { legalMoves } from "../lib/chess/moves.ts";
import type { CacheItem } from "../lib/index.ts";
import { readGame } from "../lib/pgn/read-game.ts";
import { loadLibrary } from "./built.ts";
import { time } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

/** A loopback server that calls every move a draw. Two knights cannot force mate, so that is nearly so. */
async function drawnServer(): Promise<{ url: string; close(): void }> {
  const server = createServer((request, response) => {
    const { position } = readGame({ fen: request.url?.split("=")[1] }).game;
    response.end(
      JSON.stringify({
        category: "draw",
        moves: legalMoves(position).map(({ uci }) => ({ uci, category: "draw", dtz: 0 })),
      }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

export async function* cached(rng: RandomPositions): AsyncGenerator<Row> {
  const { createLucena } = await loadLibrary();
  const server = await drawnServer();
  const items = new Map<string, CacheItem>();
  let reads = 0;
  const cache = {
    set: (id: string, item: CacheItem) => items.set(id, item),
    get(id: string) {
      reads++;
      return items.get(id);
    },
  };
  const instance = () => createLucena({ cache, tablebaseUrl: server.url, tablebaseLimits: "off" });
  const fens = Array.from({ length: 3000 }, () => fenOf(rng.ending("KNNvKB")));
  const readsEach = async ({ nextMove }: ReturnType<typeof instance>) => {
    reads = 0;
    const { microseconds } = await time(fens, (fen) => nextMove({ fen }));
    return { microseconds, reads: reads / fens.length };
  };
  await readsEach(instance()).finally(server.close);
  const fresh = instance();
  const [cold, warm] = [await readsEach(fresh), await readsEach(fresh)];
  yield { work: "A cached 5-piece answer, cache reads when cold", ours: cold.reads, unit: "reads" };
  yield { work: "A cached 5-piece answer, cache reads when warm", ours: warm.reads, unit: "reads" };
  yield { work: "A cached 5-piece answer, warm", ours: warm.microseconds, unit: "µs" };
}
