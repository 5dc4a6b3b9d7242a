// Times the search for an exercise, a lesson's practice, and natural play.

import { armiesOf, type Ending, pieceCount } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { KNOWN_POSITIONS } from "../lib/training/exercise/known-positions.ts";
import { DIFFICULTIES, GOALS } from "../lib/training/exercise/task.ts";
import { loadLibrary } from "./built.ts";
import { median, time } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

export async function* exercises(rng: RandomPositions): AsyncGenerator<Row> {
  const { course, createLucena, exercise, play } = await loadLibrary();
  const endings = Object.keys(KNOWN_POSITIONS) as Ending[];
  const kinds = endings.flatMap((ending) =>
    GOALS.filter((goal) => KNOWN_POSITIONS[ending]?.[goal]).flatMap((goal) =>
      DIFFICULTIES.map((difficulty) => ({ ending, goal, difficulty })),
    ),
  );
  const times: number[] = [];
  for (const kind of kinds) {
    const seeds = Array.from({ length: 6 }, () => rng.below(1e6));
    times.push((await time(seeds, (seed) => exercise({ ...kind, seed }))).microseconds);
  }
  const row = { unit: "µs" } as const;
  yield { ...row, work: "An exercise, of the median ending, goal and difficulty", ours: median(times) };
  yield { ...row, work: "An exercise, of the slowest", ours: Math.max(...times) };

  const lessons = (await course()).lessons.filter(({ ending }) => pieceCount(ending as Ending) <= 4);
  const practice = lessons.flatMap(({ id }) => Array.from({ length: 6 }, () => ({ lesson: id, seed: rng.below(1e6) })));
  yield {
    ...row,
    work: "A lesson's practice position",
    ours: (await time(practice, (request) => exercise(request))).microseconds,
  };

  const contested = endings.filter((ending) => !armiesOf(ending).includes("K") && KNOWN_POSITIONS[ending]?.draw);
  const draws: string[] = [];
  while (draws.length < 400) {
    draws.push((await exercise({ ending: rng.pick(contested), goal: "draw", seed: rng.below(1e6) })).fen);
  }
  const reply = await time(draws, (fen) => play({ fen }));
  yield { work: "A reply that tries, in an embedded draw", ours: reply.microseconds, unit: "µs" };

  const tablesPath = process.env.SYZYGY_PATH;
  if (!tablesPath) return;
  const withFiles = createLucena({ tablesPath });
  for (const difficulty of DIFFICULTIES) {
    const seeds = Array.from({ length: 60 }, () => rng.below(1e6));
    const found = await time(seeds, (seed) => withFiles.exercise({ ending: "KRPvKR", goal: "win", difficulty, seed }));
    yield { ...row, work: `An exercise in KRPvKR from Syzygy files, ${difficulty}`, ours: found.microseconds };
  }
  const fens = Array.from({ length: 600 }, () => fenOf(rng.ending("KRPvKR")));
  const line = await time(fens, (fen) => withFiles.play({ fen, plies: 6, exact: true }));
  yield { work: "Six plies of natural play in KRPvKR, from Syzygy files", ours: line.microseconds, unit: "µs" };
}
