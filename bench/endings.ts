// Times answers and whole games from the embedded tables, beside Fathom and python-chess.

import { build } from "esbuild";
import { BUNDLING } from "../build/bundles.ts";
import { inRoot } from "../build/paths.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { builtUrl, loadLibrary } from "./built.ts";
import { byTurns, time, timePeer } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

export async function* endings(rng: RandomPositions): AsyncGenerator<Row> {
  const { nextMove, play } = await loadLibrary();
  await build({ ...BUNDLING, entryPoints: ["bench/rank-parsed.ts"], outdir: inRoot("dist/bench") });
  const { rank, readGame } = (await import(builtUrl("bench/rank-parsed.mjs"))) as typeof import("./rank-parsed.ts");

  const fens = rng.endingFens(100_000);
  const fathom: Row["against"] = ["Fathom", timePeer("fathom", fens)?.microseconds];
  const python: Row["against"] = ["python-chess, one ranking", timePeer("ranking", fens.slice(0, 1000))?.microseconds];
  const parsed = await time(
    fens.map((fen) => readGame({ fen }).game.position),
    rank,
  );
  yield { work: "Rank a parsed ending", ours: parsed.microseconds, unit: "µs", against: fathom };
  const whole = await time(fens, (fen) => nextMove({ fen }));
  yield { work: "`nextMove({ fen })`, with SAN", ours: whole.microseconds, unit: "µs", against: fathom };
  yield { work: "`nextMove({ fen })`, with SAN", ours: whole.microseconds, unit: "µs", against: python };

  const longWins: string[] = [];
  while (longWins.length < 400) {
    const fen = fenOf(rng.ending("KBNvK"));
    if (((await nextMove({ fen })).dtm ?? 0) > 50) longWins.push(fen);
  }
  const mate = await time(longWins, (fen) => play({ fen, plies: "all" }));
  yield {
    work: "Bishop and knight played to mate (over 50 plies)",
    ours: mate.microseconds,
    unit: "µs",
    against: python,
  };

  const games = Array.from({ length: 20 }, () => rng.game(2000).moves);
  const replay = (plies: number) => async (round: number) => {
    const pair = games.slice(round * 2, round * 2 + 2).map((moves) => moves.slice(0, plies));
    return (await time(pair, (moves) => play({ moves, plies: 0 }))).microseconds;
  };
  const { long, short } = await byTurns(10, { long: replay(2000), short: replay(200) });
  yield { work: "A 2,000-ply game read and written", ours: long, unit: "µs", against: ["a 200-ply one", short] };
}
