// Times maps, from the embedded tables and from Syzygy files.

import { makeSquare } from "chessops/util";
import { fenOf } from "../lib/chess/fen.ts";
import { loadLibrary } from "./built.ts";
import { median, microsecondsOf } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const MAPS_PER_ROW = 300;

export async function* maps(rng: RandomPositions): AsyncGenerator<Row> {
  const tablesPath = process.env.SYZYGY_PATH;
  const { map } = (await loadLibrary()).createLucena({ tablesPath });
  const embedded = ["KPvK", "KPvKP", "KRvKP", "KQvKP"];
  const cases = [
    { work: "A map from the embedded tables", endings: embedded, format: "json" },
    { work: "The same as a PNG", endings: embedded, format: "png" },
    ...(tablesPath
      ? [{ work: "A map from Syzygy files", endings: ["KRPvKR", "KRBvKR"], format: "json" } as const]
      : []),
  ] as const;
  for (const { work, endings, format } of cases) {
    const times: number[] = [];
    while (times.length < MAPS_PER_ROW) {
      const position = rng.ending(rng.pick(endings));
      const parameters = { fen: fenOf(position), piece: makeSquare(rng.pick([...position.board.occupied])), format };
      times.push(await microsecondsOf(() => map(parameters)));
    }
    yield { work: `${work}, median`, ours: median(times), unit: "µs" };
    yield { work: `${work}, slowest`, ours: Math.max(...times), unit: "µs" };
  }
}
