import type { Game } from "../chess/game.ts";
import { isNullMove, type Move } from "../chess/moves.ts";
import { sanOf } from "../chess/san.ts";
import type { Problem } from "../problem.ts";
import { type Analysis, analyse } from "./analyse.ts";
import { betterLine } from "./better-line.ts";
import { type Category, isBlunder, RESULT_RANGE } from "./category.ts";
import { OutOfTime, type RequestContext, whyLate } from "./context.ts";
import type { RankedMove } from "./ranking.ts";
import type { Sources } from "./sources.ts";
import { isMated } from "./value.ts";

export const GRADES = ["best", "slower", "blunder"] as const;
export const OMISSIONS = ["not-covered", "tablebase-unavailable", "time", "over-budget", "null-move"] as const;

export interface Review {
  san: string;
  grade: (typeof GRADES)[number];
  better: string | null;
  /** The verdicts on the position and on the move, from the mover's view. */
  before: Category;
  after: Category;
  /** Whether the move keeps the result and no other does. Null where that is not proven. */
  only: boolean | null;
  /** For a blunder: the better move, and how best play goes on. */
  line: string[];
}

/** Why a move has no grade. */
export type Omission = (typeof OMISSIONS)[number];

/** Grades the moves at these plies, the latest first: the tables know most about those. The first is always tried. */
export async function reviewMoves(
  game: Game,
  plies: readonly number[],
  sources: Sources,
  context: RequestContext,
): Promise<Map<number, Review | Omission>> {
  const reviews = new Map<number, Review | Omission>();
  for (const ply of plies.toReversed()) {
    const late = reviews.size > 0 && context.timeLeft() <= 0;
    if (isNullMove(game.moves[ply] as Move)) reviews.set(ply, "null-move");
    else if (late) reviews.set(ply, whyLate(context));
    else
      reviews.set(ply, await reviewMove(game, ply, await analyse(game, sources, context, { ply }), sources, context));
  }
  return reviews;
}

export function playedMove(game: Game, ply: number, { ranking }: Analysis): RankedMove {
  return ranking.moves.find(({ move }) => move.uci === game.moves[ply]?.uci) as RankedMove;
}

/** Grades the move at a ply, given the analysis of the position before it. */
export async function reviewMove(
  game: Game,
  ply: number,
  analysis: Analysis,
  sources: Sources,
  context: RequestContext,
): Promise<Review | Omission> {
  const { ranking, problem, unproven } = analysis;
  const best = ranking.moves[0] as RankedMove;
  const played = playedMove(game, ply, analysis);
  const [before, after] = [best.category, played.category];
  const grade = isBlunder(before, after)
    ? "blunder"
    : after === before && played.distance === best.distance
      ? "best"
      : "slower";
  // Among moves of unknown worth, only a mate is certainly the best.
  if (!ranking.exact || after === "unknown" || (!ranking.complete && grade === "best" && !isMated(played.after))) {
    return omissionFor(problem);
  }
  if (unproven && grade !== "blunder" && (before.startsWith("maybe") || after.startsWith("maybe"))) return unproven;
  const better = grade === "best" ? null : sanOf(game.positionAt(ply), best.move);
  const line = grade === "blunder" ? await betterLine(game, ply, best.move, sources, context) : [];
  return { san: game.sanAt(ply), grade, better, before, after, only: isOnly(played, ranking.moves), line };
}

function isOnly(played: RankedMove, moves: readonly RankedMove[]): boolean | null {
  const [worst, best] = RESULT_RANGE[played.category];
  const others = moves.filter((entry) => entry !== played).map(({ category }) => RESULT_RANGE[category]);
  if (others.some(([theirWorst]) => theirWorst >= best)) return false;
  return others.every(([, theirBest]) => theirBest < worst) ? true : null;
}

export function omissionFor(problem: Problem | undefined): Omission {
  if (problem instanceof OutOfTime) return "time";
  return OMISSIONS.find((omission) => omission === problem?.code) ?? "not-covered";
}

export function describeReview(review: Pick<Review, "grade" | "better" | "before" | "after" | "only">): string {
  if (review.only) return "best, and the only move";
  return review.better === null ? review.grade : `${inWords(review)}: ${review.better} was better`;
}

/** Only a winner's move can be slower. */
function inWords({ grade, before, after }: Pick<Review, "grade" | "before" | "after">): string {
  if (grade !== "slower" || (before === after && before.endsWith("win"))) return grade;
  return before === after && RESULT_RANGE[before][0] < 0 ? "loses sooner" : "weaker";
}
