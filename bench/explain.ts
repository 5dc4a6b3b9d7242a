/** Times explanations, and counts the blunders whose explanation names an idea or a concrete loss. */
import { createReadStream } from "node:fs";
import { canWinMaterialAtOnce, materialOutcome } from "../lib/analysis/tactics.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { legalMoves } from "../lib/chess/moves.ts";
import type { Lucena } from "../lib/lucena.ts";
import { loadLibrary } from "./built.ts";
import { median } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const MISTAKES_PER_ENDING = 200;
const RESULT_ORDER = ["loss", "draw", "win"];

/** The points that name a loss. A repetition, or a king that merely stands in front of the pawn, does not count. */
const CONCRETE_LOSS =
  /is mated|stalemated|queens|queened|promotes|loses (?:the|a) |has traded|trade leaves|kings are left|enough to mate/;

export interface Mistake {
  fen: string;
  try: string;
}

/** KRPvKR needs `SYZYGY_PATH`, and the blunders of real games need `GAMES_PGN` as well. */
export async function* explain(rng: RandomPositions): AsyncGenerator<Row> {
  const { SYZYGY_PATH: tablesPath, GAMES_PGN: games } = process.env;
  const lucena = (await loadLibrary()).createLucena({ tablesPath });
  for (const ending of ["KPvK", "KPvKP", "KRvKP", "KQvKP", ...(tablesPath ? ["KRPvKR"] : [])]) {
    const mistakes: Mistake[] = [];
    while (mistakes.length < MISTAKES_PER_ENDING) mistakes.push(await naturalMistake(lucena, rng, ending));
    yield* measure(lucena, `mistakes in ${ending}`, mistakes);
  }
  if (!games) return;
  const blunders: Mistake[] = [];
  for await (const game of lucena.review(createReadStream(games))) {
    // Captures alone can prove a blunder in an ending that no table holds, and such a position is not explained.
    const proven = game.blunders?.filter(({ before, after }) => before !== "unknown" && after !== "unknown") ?? [];
    blunders.push(...proven.map(({ fen, san }) => ({ fen, try: san })));
  }
  yield* measure(lucena, "blunders of real games", blunders);
}

/** A move that gives a result away but no material, in a position where there is nothing to take. */
async function naturalMistake(lucena: Lucena, rng: RandomPositions, ending: string): Promise<Mistake> {
  for (;;) {
    const position = rng.ending(ending);
    if (canWinMaterialAtOnce(position)) continue;
    const { category, moves } = await lucena.nextMove({ fen: fenOf(position) });
    const isWorse = (uci: string): boolean =>
      moves.some((move) => move.uci === uci && RESULT_ORDER.indexOf(move.category) < RESULT_ORDER.indexOf(category));
    const mistakes = legalMoves(position).filter((move) => isWorse(move.uci) && materialOutcome(position, move) >= 0);
    if (mistakes.length > 0) return { fen: fenOf(position), try: rng.pick(mistakes).uci };
  }
}

async function* measure(lucena: Lucena, name: string, mistakes: readonly Mistake[]): AsyncGenerator<Row> {
  const times: number[] = [];
  let [withIdea, withReason] = [0, 0];
  for (const mistake of mistakes) {
    const began = performance.now();
    const tried = (await lucena.explain(mistake).catch(() => undefined))?.tried;
    times.push((performance.now() - began) * 1000);
    if (tried?.ideas.length) withIdea++;
    // What a better move would have won is no part of the refutation.
    if (tried?.ideas.length || CONCRETE_LOSS.test(tried?.text.split(" would have ")[0] ?? "")) withReason++;
  }
  const work = `Explaining ${mistakes.length} ${name}`;
  yield { work: `${work}: an idea or a concrete loss`, ours: (100 * withReason) / mistakes.length, unit: "%" };
  yield { work: `${work}: an idea`, ours: (100 * withIdea) / mistakes.length, unit: "%" };
  yield { work: `${work}, median`, ours: median(times), unit: "µs" };
  yield { work: `${work}, slowest`, ours: Math.max(...times), unit: "µs" };
}
