/** Works out what an attempt needs from the service next: a reply, a hint, a grade, or a check of its goal. */
import type { Category } from "../../lib/analysis/category.ts";
import { upTo } from "../chess/line.ts";
import type { Request } from "../components/request.tsx";
import { codeOf } from "../failure.ts";
import { nextMove, play, retryable } from "../service/api.ts";
import { fetchReviews, isPending } from "../service/reviews.ts";
import { type Attempt, isPlayersTurn, keeps, lastPlayerPly, outcomeOf, spoils } from "./attempt.ts";

/** A reply that comes with no pause at all is hard to tell from one's own move. */
const REPLY_PAUSE_MS = 250;

export interface AttemptEvents {
  onChange(changes: Partial<Attempt>): void;
  /** The tables say that the start is lost for the player, so it is no exercise. */
  onLostStart(): void;
}

export function requestFor(attempt: Attempt, events: AttemptEvents): Request | undefined {
  const create = chooseRequest(attempt);
  if (!create) return undefined;
  const request = create(attempt, events);
  return { ...request, key: `${request.key} ${JSON.stringify(attempt.line)}` };
}

function chooseRequest(attempt: Attempt): typeof replyRequest | undefined {
  const { line, reviews, proof, hint, bestMove } = attempt;
  if (outcomeOf(attempt)) return undefined;
  if (!isPlayersTurn(attempt)) return replyRequest;
  if (hint && !bestMove) return hintRequest;
  if (line.moves.length === 0) return proof === "unchecked" ? goalRequest : undefined;
  return proof !== "no-tables" && isPending(reviews[lastPlayerPly(attempt)]) ? gradeRequest : undefined;
}

function replyRequest(attempt: Attempt, events: AttemptEvents): Request {
  const { line, reviews } = attempt;
  return {
    key: "reply",
    waiting: "Lucena is thinking…",
    failed: "Your move stands, but has no answer yet.",
    async run(signal) {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
      const [{ next, review }] = await Promise.all([play({ ...line, press: true }, signal), pause]);
      signal.throwIfAborted();
      if (next.moves.length === line.moves.length) throw retryable("Lucena found no move.");
      const changes = { line: next, reviews: [...reviews.with(-1, review ?? undefined), undefined] };
      if (review && line.moves.length === 1) settleGoal(attempt, review.before, events, changes);
      else events.onChange({ ...changes, ...(review && { proof: "proven" }) });
    },
  };
}

function hintRequest({ line }: Attempt, { onChange }: AttemptEvents): Request {
  return {
    key: "hint",
    waiting: "Finding a hint…",
    failed: "There is no hint yet.",
    async run(signal) {
      // Of several equally good moves, /play chooses the one that a person would play.
      const move = (await play({ ...line, plies: 1, review: "none" }, signal)).moves[line.moves.length];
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

function goalRequest(attempt: Attempt, events: AttemptEvents): Request {
  return {
    key: "goal",
    waiting: "Looking the position up…",
    failed: "The goal is not checked yet.",
    async run(signal) {
      try {
        settleGoal(attempt, (await nextMove({ ...attempt.line, exact: true }, signal)).category, events);
      } catch (error) {
        // A server that is down is not a missing table, so that failure is shown and can be retried.
        if (signal.aborted || codeOf(error) !== "not-covered") throw error;
        events.onChange({ proof: "no-tables" });
      }
    },
  };
}

/** Makes the goal agree with the verdict on the start, in one step with any other changes. */
function settleGoal({ exercise }: Attempt, start: Category, events: AttemptEvents, changes?: Partial<Attempt>): void {
  const goal = keeps("win", start) ? "win" : spoils("win", start) ? "draw" : exercise.goal;
  if (spoils("draw", start)) events.onLostStart();
  else events.onChange({ ...changes, proof: "proven", exercise: { ...exercise, goal } });
}
