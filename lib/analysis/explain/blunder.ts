/** Adds the reason and the refutation to the review of a blunder. It asks local tables only. */
import type { Game } from "../../chess/game.ts";
import type { Move } from "../../chess/moves.ts";
import { analyse } from "../analyse.ts";
import { ignoringMissingTables, type RequestContext } from "../context.ts";
import { localOnly } from "../lookup.ts";
import type { Review } from "../move-review.ts";
import type { Sources } from "../sources.ts";
import { examine } from "./examine.ts";
import { type IdeaAnswer, ideaAnswer } from "./idea.ts";
import { playLine } from "./line.ts";
import { localTables, moveResults, resultOf } from "./tables.ts";
import { betterMoves, reasonOf, sentences } from "./text.ts";

/** Only a blunder has these fields, and only where local tables show why it fails. */
export interface ExplainedReview extends Review {
  /** Why the move fails, in whole sentences. */
  reason?: string;
  /** The blunder and how it is punished, in SAN. */
  refutation?: string[];
  ideas?: IdeaAnswer[];
}

/** Any other review comes back as it is. */
export async function explainBlunder(
  game: Game,
  ply: number,
  review: Review,
  sources: Sources,
  requestContext: RequestContext,
): Promise<ExplainedReview> {
  const result = resultOf(review.after);
  if (review.grade !== "blunder" || result === undefined) return review;
  const context = ignoringMissingTables(requestContext);
  const local = { tablebases: localOnly(sources.tablebases) };
  const before = game.fork(ply);
  const { position } = before;
  const move = game.moves[ply] as Move;
  const known = {
    position,
    // A blunder from a position whose result is open gives away a draw at least.
    result: resultOf(review.before) ?? 0,
    moves: moveResults(position, (await analyse(before, local, context)).ranking),
    tried: { move, san: review.san, category: review.after, result },
    tables: localTables(local.tablebases, context),
  };
  const examined = await examine(before, known, { move, result, requests: 0 }, local, context);
  const { line, ideas } = examined;
  // Where the refutation shows nothing, the reason lies in the win that was missed.
  const missed = known.moves.find(({ san, result }) => san === review.better && result === 1);
  const isBare = ideas.length === 0 && line.point?.kind !== "gain" && line.point?.kind !== "game-over";
  const request =
    missed && isBare && ({ first: missed.move, result: 1, attacker: position.turn, requests: 0 } as const);
  const better = request && betterMoves(examined.situation, await playLine(before, request, local, context));
  const reason = sentences(reasonOf(examined), better);
  if (!reason) return review;
  return { ...review, reason, refutation: line.steps.map(({ san }) => san), ideas: ideas.map(ideaAnswer) };
}
