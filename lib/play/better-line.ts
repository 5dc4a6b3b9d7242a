import { analyse } from "../analysis/analyse.ts";
import type { Budget } from "../analysis/budget.ts";
import { localOnly } from "../analysis/look-up.ts";
import type { Sources } from "../analysis/sources.ts";
import type { Move } from "../chess/moves.ts";
import { Game } from "../game/game.ts";

const LINE_PLIES = 5;

/** A move in place of the one at this ply, and best play after it as far as local tables know it. In SAN. */
export async function betterLine(
  game: Game,
  ply: number,
  better: Move,
  sources: Sources,
  budget: Budget,
): Promise<string[]> {
  const from = game.earliestToMatter(ply);
  const line = new Game(game.positionAt(from));
  for (const move of [...game.moves.slice(from, ply), better]) line.play(move);
  const local = { tablebases: localOnly(sources.tablebases) };
  // An ending that the line runs into is not one that the user lacks.
  const { warn, record } = budget.observer;
  const quiet = { ...budget, observer: { warn: warn.bind(budget.observer), record: record.bind(budget.observer) } };
  const sans = [line.sanAt(ply - from)];
  while (sans.length < LINE_PLIES && line.status() === "ongoing" && budget.timeLeft() > 0) {
    const { ranking, doubt } = await analyse(line, local, quiet);
    if (!ranking.exact || doubt || !ranking.moves[0]) break;
    line.play(ranking.moves[0].move);
    sans.push(line.sanAt(line.moves.length - 1));
  }
  return sans;
}
