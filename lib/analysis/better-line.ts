import { Game } from "../chess/game.ts";
import type { Move } from "../chess/moves.ts";
import { analyse } from "./analyse.ts";
import type { RequestContext } from "./context.ts";
import { localOnly } from "./lookup.ts";
import type { Sources } from "./sources.ts";

const LINE_PLIES = 5;

/** A move in place of the one at this ply, and best play after it as far as local tables know it. In SAN. */
export async function betterLine(
  game: Game,
  ply: number,
  better: Move,
  sources: Sources,
  context: RequestContext,
): Promise<string[]> {
  const from = game.earliestToMatter(ply);
  const line = new Game(game.positionAt(from));
  for (const move of [...game.moves.slice(from, ply), better]) line.play(move);
  const local = { tablebases: localOnly(sources.tablebases) };
  // An ending that the line runs into is not one that the user lacks.
  const { warn, record } = context.observer;
  const quiet = { ...context, observer: { warn: warn.bind(context.observer), record: record.bind(context.observer) } };
  const sans = [line.sanAt(ply - from)];
  while (sans.length < LINE_PLIES && line.status() === "ongoing" && context.timeLeft() > 0) {
    const { ranking, unproven } = await analyse(line, local, quiet);
    if (!ranking.exact || unproven || !ranking.moves[0]) break;
    line.play(ranking.moves[0].move);
    sans.push(line.sanAt(line.moves.length - 1));
  }
  return sans;
}
