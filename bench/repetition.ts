// Measures the proofs that follow a repetition, and the test for progress. Five-piece endings need `SYZYGY_PATH`.

import type { Chess } from "chessops/chess";
import { analyse } from "../lib/analysis/analyse.ts";
import { createContext } from "../lib/analysis/context.ts";
import { whichMakeProgress } from "../lib/analysis/repetition.ts";
import type { Sources } from "../lib/analysis/sources.ts";
import type { Value } from "../lib/analysis/value.ts";
import { assetPath } from "../lib/assets.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { Game } from "../lib/chess/game.ts";
import { isZeroing } from "../lib/chess/moves.ts";
import { createSources } from "../lib/sources.ts";
import { embeddedTablebase } from "../lib/tablebase/solved/tablebase.ts";
import { loadLibrary } from "./built.ts";
import { mean, median, microsecondsOf } from "./measure.ts";
import type { RandomPositions } from "./positions.ts";
import type { Row } from "./report.ts";

const embedded = embeddedTablebase(assetPath("tables"));

export const exactValue = (position: Chess): Value => embedded.value(position, createContext()) as Value;

const BISHOPS_AGAINST_KNIGHT = `[FEN "8/8/2b5/2b5/6k1/8/KN6/8 b - - 0 1"]

1... Bd5+ 2. Kb1 Bc6 3. Ka2 Bd5+ 4. Kb1 Bc6 5. Kc1 Be4 6. Kd2 Bd4 7. Nd3 Bf5 8. Ke2 Be6 9. Nf2+ Kf4 10. Nd3+ Kg3
11. Nc1 Bc4+ 12. Nd3 Bb5 13. Kd2 Kf3 14. Kc2 Ba4+ 15. Kd2 *`;

/**
 * A decisive game in which both sides keep going back, so that some position has stood twice. Their other moves keep
 * the result, and are either random or the best. Best play is the harder case, as more values rest on its positions.
 */
export async function shuffledGame(
  rng: RandomPositions,
  material?: string,
  style: "random" | "best" = "random",
  sources: Sources = { tablebases: [embedded] },
): Promise<Game> {
  for (;;) {
    const game = new Game(rng.ending(material));
    for (let plies = 7 + rng.below(10); plies > 0 && game.status() === "ongoing"; plies--) {
      const { ranking } = await analyse(new Game(game.position), sources, createContext());
      if (ranking.category !== "win" && ranking.category !== "loss") break;
      const options = ranking.moves.flatMap(({ move, category }) =>
        category === ranking.category && !isZeroing(move) ? move : [],
      );
      if (!options[0]) break;
      const last = game.moves.at(-2);
      const back = options.find(({ from, to }) => to === last?.from && from === last.to);
      game.play(back && rng.below(4) > 0 ? back : style === "best" ? options[0] : rng.pick(options));
    }
    if (game.status() === "ongoing" && game.repeatedBy(game.moves.length).length > 0) return game;
  }
}

export function requestOf(game: Game): { fen: string; moves: string[] } {
  return { fen: fenOf(game.start), moves: game.moves.map(({ uci }) => uci) };
}

export async function* repetition(rng: RandomPositions): AsyncGenerator<Row> {
  const tablesPath = process.env.SYZYGY_PATH;
  const sources = createSources({ tablesPath });
  const { nextMove, review } = (await loadLibrary()).createLucena({ tablesPath });
  for (const material of [undefined, "KQvKR", "KBNvK", ...(tablesPath ? ["KRPvKR", "KBBvKN"] : [])]) {
    const name = material ?? "any embedded ending";
    const answers: number[] = [];
    const progress: number[] = [];
    for (let round = 0; round < 40; round++) {
      const shuffled = await shuffledGame(rng, material, round % 2 ? "best" : "random", sources);
      answers.push(await microsecondsOf(() => nextMove(requestOf(shuffled))));
      const game = new Game(shuffled.position);
      const { ranking } = await analyse(game, sources, createContext());
      if (ranking.category !== "win") continue;
      const question = { game, ply: 0, ranking };
      progress.push(await microsecondsOf(() => whichMakeProgress(question, sources.tablebases, createContext())));
    }

    yield { work: `\`nextMove\` after repetitions, ${name}, mean`, ours: mean(answers), unit: "µs" };
    yield { work: `\`nextMove\` after repetitions, ${name}, worst`, ours: Math.max(...answers), unit: "µs" };
    yield { work: `Which wins make progress, ${name}, median`, ours: median(progress), unit: "µs" };
    yield { work: `Which wins make progress, ${name}, worst`, ours: Math.max(...progress), unit: "µs" };
  }
  if (!tablesPath) return;
  const ours = await microsecondsOf(() => review(BISHOPS_AGAINST_KNIGHT).next());
  yield { work: "Review 28 plies of KBBvKN with a repetition", ours, unit: "µs" };
}
