/** Fetches the service's reviews of a line's moves, in as many requests as that takes. */

import type { ExplainedReview } from "../../lib/analysis/explain/blunder.ts";
import type { UngradedReason } from "../../lib/analysis/move-review.ts";
import { type Line, upTo } from "../chess/line.ts";
import { retryable, unlessNotCovered } from "../failure.ts";
import { explain, play, TABLEBASE_DOWN } from "./api.ts";

export type Review = Omit<ExplainedReview, "line">;

/** A move's review, or the reason why it has none. It is undefined until the service has been asked. */
export type MoveReview = Review | UngradedReason | undefined;

/** The reasons that may be gone at the next request. */
const TEMPORARY: Partial<Record<UngradedReason, string>> = {
  time: "Lucena ran out of time.",
  "over-budget": "Lucena is busy. Give it a moment.",
  "tablebase-unavailable": TABLEBASE_DOWN,
};

export const isPending = (review: MoveReview): boolean =>
  !review || (typeof review === "string" && review in TEMPORARY);

/** The review itself, if the move has one. */
export function graded(review: MoveReview): Review | undefined {
  return typeof review === "object" ? review : undefined;
}

/**
 * Fills in the pending reviews, and throws if some remain. The service starts at the last move and stops when its
 * time is up, so each request sends the moves up to the last one that is still pending.
 */
export async function fetchReviews(
  line: Line,
  known: readonly MoveReview[],
  signal: AbortSignal,
  onProgress: (reviews: MoveReview[]) => void,
): Promise<void> {
  let reviews = [...known];
  const countPending = (): number => reviews.filter(isPending).length;
  for (let end = reviews.findLastIndex(isPending); end >= 0; end = reviews.slice(0, end).findLastIndex(isPending)) {
    const { moves, unreviewed = [] } = await play({ ...upTo(line, end + 1), plies: 0, review: "all" }, signal);
    const reasons = new Map(unreviewed.map(({ ply, reason }) => [ply - 1, reason]));
    const pendingBefore = countPending();
    reviews = reviews.map((review, ply) =>
      ply <= end && isPending(review) ? (moves[ply]?.review ?? reasons.get(ply) ?? "not-covered") : review,
    );
    onProgress(reviews);
    if (countPending() === pendingBefore && reviews[end] !== "time") break;
  }
  const reason = reviews.findLast(isPending);
  if (reason)
    throw retryable(
      TEMPORARY[reason as UngradedReason] as string,
      reason === "tablebase-unavailable" ? reason : undefined,
    );
}

/** A blunder's review has its reason only where local tables show it. An explanation may ask the tablebase server too. */
export async function fetchReason(
  line: Line,
  ply: number,
  signal: AbortSignal,
): Promise<Pick<Review, "reason" | "refutation" | "ideas">> {
  const answer = await explain({ ...upTo(line, ply), try: line.moves[ply] }, signal).catch(unlessNotCovered);
  const { text, line: refutation = [], ideas } = answer?.tried ?? {};
  // The first sentence is the verdict, which the review gives already.
  return { reason: text?.replace(/^.*?\.( |$)/, "") || undefined, refutation, ideas };
}
