/** Works out what an attempt needs from the service next: a reply, a hint, a grade, a distance or a check of its goal. */
import type { Category } from "../../lib/analysis/category.ts";
import type { NextMoveAnswer } from "../../lib/api/next-move/answer.ts";
import { FIFTY_MOVES } from "../../lib/chess/position.ts";
import { sleep } from "../../lib/clock.ts";
import { type Line, replay, upTo } from "../chess/line.ts";
import type { Request } from "../components/request.tsx";
import { retryable, unlessNotCovered } from "../failure.ts";
import { explain, nextMove, play } from "../service/api.ts";
import { fetchReason, fetchReviews, graded, isPending } from "../service/reviews.ts";
import { type Attempt, isPlayersTurn, keeps, lastPlayerPly, outcomeOf, spoils } from "./attempt.ts";
import { ideaHint } from "./idea-hint.ts";

/** A reply that comes with no pause at all is hard to tell from one's own move. */
const REPLY_PAUSE_MS = 250;

/** With up to four pieces, no win needs more than 66 plies for progress, so a lower clock than this is no danger. */
const SAFE_CLOCK = 14;

export interface AttemptEvents {
  onChange(changes: Partial<Attempt>): void;
  /** The tables say that the start is lost for the player, so it is no exercise. */
  onLostStart(): void;
}

export function requestFor(attempt: Attempt, events: AttemptEvents & { idea?: string }): Request | undefined {
  const create = chooseRequest({ ...attempt, idea: events.idea ?? attempt.idea });
  if (!create) return undefined;
  const request = create(attempt, events);
  return { ...request, key: `${request.key} ${JSON.stringify(attempt.line)}` };
}

function chooseRequest(attempt: Attempt): typeof replyRequest | undefined {
  const { line, reviews, proof, hint, bestMove } = attempt;
  const { position } = replay(line);
  const isProvenWin = attempt.exercise.goal === "win" && proof === "proven";
  const outcome = outcomeOf(attempt);
  if (outcome === "solved" && isProvenWin && position.isCheckmate() && attempt.quickestMate === undefined)
    return quickestMateRequest;
  const mistake = outcome === "missed" && graded(reviews[lastPlayerPly(attempt)]);
  if (mistake && mistake.grade === "blunder" && !mistake.refutation) return reasonRequest;
  if (outcome) return undefined;
  if (!isPlayersTurn(attempt)) return replyRequest;
  if (hint === "idea" && !attempt.idea) return ideaRequest;
  if (hint && hint !== "idea" && !bestMove) return hintRequest;
  if (line.moves.length === 0 && proof === "unchecked") return goalRequest;
  if (line.moves.length > 0 && proof !== "no-tables" && isPending(reviews[lastPlayerPly(attempt)])) return gradeRequest;
  const clockMatters = position.halfmoves >= (position.board.occupied.size() > 4 ? 2 : SAFE_CLOCK);
  return isProvenWin && clockMatters && attempt.pliesToProgress === undefined ? progressRequest : undefined;
}

function replyRequest(attempt: Attempt, events: AttemptEvents): Request {
  const { line, reviews, mainLine } = attempt;
  return {
    key: "reply",
    waiting: "Lucena is thinking…",
    failed: "Your move stands, but has no answer yet.",
    async run(signal) {
      const pause = sleep(REPLY_PAUSE_MS);
      const [{ next, review }] = await Promise.all([play({ ...line, line: mainLine, press: true }, signal), pause]);
      signal.throwIfAborted();
      if (next.moves.length === line.moves.length) throw retryable("Lucena found no move.");
      // A lesson teaches the simplest win, so its own moves are not marked for being slower than the quickest.
      const isTaught = review?.grade === "slower" && line.moves.every((uci, ply) => uci === mainLine?.[ply]);
      const shown = isTaught ? { ...review, grade: "good" as const, better: null } : review;
      const changes = {
        line: { ...line, moves: next.moves },
        reviews: [...reviews.with(-1, shown ?? undefined), undefined],
      };
      if (review && line.moves.length === 1) settleGoal(attempt, review.before, events, changes);
      else events.onChange({ ...changes, ...(review && { proof: "proven" }) });
    },
  };
}

const HINT = { waiting: "Finding a hint…", failed: "There is no hint yet." };

function ideaRequest({ line, exercise }: Attempt, { onChange }: AttemptEvents): Request {
  return {
    ...HINT,
    key: "idea",
    async run(signal) {
      const answer = await explain(line, signal).catch(unlessNotCovered);
      // A guess is not explained, but the engine can still suggest a move.
      onChange({ helped: true, ...(answer ? { idea: ideaHint(answer, exercise.goal) } : { hint: "piece" }) });
    },
  };
}

function hintRequest({ line, mainLine }: Attempt, { onChange }: AttemptEvents): Request {
  return {
    ...HINT,
    key: "hint",
    async run(signal) {
      // Of several equally good moves, /play chooses the one that a person would play.
      const move = (await play({ ...line, line: mainLine, plies: 1, review: "none" }, signal)).moves[line.moves.length];
      if (!move) throw retryable("Lucena found no move.");
      onChange({ bestMove: { uci: move.uci, san: move.san, exact: Boolean(move.exact) }, helped: true });
    },
  };
}

/** A reply may come without a grade, because the tables were slow or because there are none. */
function gradeRequest(attempt: Attempt, events: AttemptEvents): Request {
  const { line, reviews } = attempt;
  const ply = lastPlayerPly(attempt);
  const onlyThisMove = Array.from({ length: ply + 1 }, (_, index) => (index === ply ? undefined : "not-covered"));
  return {
    key: "grade",
    waiting: "Grading your move…",
    failed: "Your move is not graded yet.",
    run: (signal) =>
      fetchReviews(upTo(line, ply + 1), onlyThisMove, signal, ({ [ply]: review }) => {
        const changes = { reviews: reviews.with(ply, review) };
        if (ply === 0 && typeof review === "object") settleGoal(attempt, review.before, events, changes);
        else events.onChange({ ...changes, ...(review === "not-covered" && { proof: "no-tables" }) });
      }),
  };
}

function reasonRequest(attempt: Attempt, { onChange }: AttemptEvents): Request {
  const { line, reviews } = attempt;
  const ply = lastPlayerPly(attempt);
  return {
    key: "reason",
    waiting: "Finding the reason…",
    failed: "The reason is not known yet.",
    async run(signal) {
      const explanation = await fetchReason(line, ply, signal);
      const review = graded(reviews[ply]);
      onChange({ reviews: reviews.with(ply, review && { ...review, ...explanation }) });
    },
  };
}

/** A distance only adds to what is said, so the game goes on quietly without it if the request fails. */
function distanceRequest(key: string, line: Line, store: (verdict?: NextMoveAnswer) => void): Request {
  return {
    key,
    waiting: "Counting moves…",
    async run(signal) {
      const verdict = await nextMove({ ...line, exact: true }, signal).catch(() => undefined);
      if (!signal.aborted) store(verdict);
    },
  };
}

function progressRequest({ line }: Attempt, { onChange }: AttemptEvents): Request {
  return distanceRequest("progress", line, (verdict) => onChange({ pliesToProgress: verdict?.dtz ?? null }));
}

function quickestMateRequest({ line }: Attempt, { onChange }: AttemptEvents): Request {
  const start = upTo(line, 0);
  return distanceRequest("mate", start, (verdict) => {
    // The distance to mate ignores the 50-move rule, so it is proven only if it ends before the rule can apply.
    const dtm = verdict?.dtm ?? 0;
    const isProven = dtm > 0 && replay(start).start.halfmoves + dtm <= FIFTY_MOVES;
    onChange({ quickestMate: isProven ? Math.ceil(dtm / 2) : null });
  });
}

function goalRequest(attempt: Attempt, events: AttemptEvents): Request {
  return {
    key: "goal",
    waiting: "Looking the position up…",
    failed: "The goal is not checked yet.",
    async run(signal) {
      const verdict = await nextMove({ ...attempt.line, exact: true }, signal).catch(unlessNotCovered);
      if (verdict) settleGoal(attempt, verdict.category, events);
      else events.onChange({ proof: "no-tables" });
    },
  };
}

/** Makes the goal agree with the verdict on the start, in one step with any other changes. */
function settleGoal({ exercise }: Attempt, start: Category, events: AttemptEvents, changes?: Partial<Attempt>): void {
  const goal = keeps("win", start) ? "win" : spoils("win", start) ? "draw" : exercise.goal;
  if (spoils("draw", start)) events.onLostStart();
  else events.onChange({ ...changes, proof: "proven", exercise: { ...exercise, goal } });
}
