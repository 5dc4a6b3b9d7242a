// Measures how long a light request waits on `lucena serve` while a heavy one runs.

import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./built.ts";
import { median, microsecondsOf } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const LONG_GAME = "Nf3 Nf6 Ng1 Ng8 ".repeat(99);
const LIGHT_REQUESTS = 200;
const PAUSE_MS = 5;

const HEAVY: Record<string, (round: number) => [path: string, parameters: object]> = {
  "a GIF": () => ["/render", { moves: LONG_GAME, format: "gif" }],
  "a large PNG": (round) => ["/render", { fen: "startpos", format: "png", size: 2048 - round }],
  "an exercise": (seed) => ["/exercise", { ending: "KQvKR", difficulty: "hard", seed }],
  "a search after repetitions": () => [
    "/play",
    { fen: "8/8/8/3k4/8/8/r7/4K2Q b", moves: "Ke5 Qh5+ Ke6 Qh1 Ke5", plies: "all", review: "all" },
  ],
};

export async function* serve(rng: RandomPositions): AsyncGenerator<Row> {
  const server = await startServer();
  const ask = async (path: string, parameters: object): Promise<void> => {
    const response = await fetch(server.url + path, { method: "POST", body: JSON.stringify(parameters) });
    const body = await response.arrayBuffer();
    if (!response.ok) throw new Error(`${path}: ${Buffer.from(body)}`);
  };
  async function lightWaits(): Promise<number[]> {
    const waits: number[] = [];
    for (const fen of fens) {
      waits.push(await microsecondsOf(() => ask("/next-move", { fen })));
      await sleep(PAUSE_MS);
    }
    return waits;
  }
  const fens = rng.endingFens(LIGHT_REQUESTS);
  try {
    await lightWaits();
    const idle = await lightWaits();
    for (const [name, heavy] of Object.entries(HEAVY)) {
      let isMeasuring = true;
      const load = async () => {
        for (let round = 0; isMeasuring; round++) await ask(...heavy(round));
      };
      const measure = lightWaits().finally(() => {
        isMeasuring = false;
      });
      const [waits] = await Promise.all([measure, load()]);
      const work = `/next-move beside ${name}`;
      yield { work, ours: median(waits), unit: "µs", against: ["an idle server", median(idle)] };
      yield {
        work: `${work}, longest of ${LIGHT_REQUESTS}`,
        ours: Math.max(...waits),
        unit: "µs",
        against: ["an idle server", Math.max(...idle)],
      };
    }
  } finally {
    await server.stop();
  }
}
