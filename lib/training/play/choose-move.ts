import type { Analysis } from "../../analysis/analyse.ts";
import type { RequestContext } from "../../analysis/context.ts";
import { type Lifetime, NO_STORE, ONE_DAY } from "../../analysis/lifetime.ts";
import { localOnly } from "../../analysis/lookup.ts";
import type { RankedMove } from "../../analysis/ranking.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Game } from "../../chess/game.ts";
import { impossibleCheck } from "../../chess/legality.ts";
import type { Move } from "../../chess/moves.ts";
import { Problem } from "../../problem.ts";
import { weighDrawingMoves } from "./press.ts";

export interface Choice {
  readonly move: Move;
  readonly lifetime: Lifetime;
}

/**
 * The move to play in a game: the best one and, in a proven draw, the one that tries hardest. With `press`, the
 * engine decides what the tables leave open. It is offered drawing moves only, so the verdict stays exact.
 */
export async function chooseMove(
  game: Game,
  { ranking }: Analysis,
  sources: Sources,
  context: RequestContext,
  press?: { readonly level: number },
): Promise<Choice> {
  const { move: best } = ranking.moves[0] as RankedMove;
  const drawing = ranking.moves.filter(({ category }) => category === "draw").map(({ move }) => move);
  if (ranking.category !== "draw" || drawing.length < 2) return { move: best, lifetime: ONE_DAY };

  const weighed = await weighDrawingMoves(game, drawing, localOnly(sources.tablebases), context);
  if (!weighed) return { move: best, lifetime: NO_STORE };
  const { sound, settled } = weighed;
  const advice = press && !settled ? await askEngine(game, sound, press.level, sources, context) : undefined;
  return { move: advice ?? (sound[0] as Move), lifetime: press ? NO_STORE : ONE_DAY };
}

async function askEngine(
  game: Game,
  moves: readonly Move[],
  level: number,
  { engine }: Sources,
  context: RequestContext,
): Promise<Move | undefined> {
  if (!engine || moves.length < 2 || impossibleCheck(game.position).length > 0) return undefined;
  if (context.timeLeft() < (context.thinkMs ?? engine.thinkMs)) return undefined;
  try {
    const { order } = await engine.search(
      { game, candidates: moves.map(({ uci }) => uci), level, rankAll: false },
      context,
    );
    return moves.find(({ uci }) => uci === order[0]);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return undefined;
  }
}
