import type { RequestContext } from "../../analysis/context.ts";
import type { Clock } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import type { Query, UpstreamFailure } from "./client.ts";

export type TurnOutcome = "unused" | "answered" | UpstreamFailure;

/** The right to send one request. */
export interface Turn {
  /** Whether others were kept from asking, and so may have cached the answer meanwhile. */
  readonly leased: boolean;
  end(outcome: TurnOutcome): Promise<void>;
}

/** What a turn is wanted for. */
export interface Errand {
  readonly query: Query;
  /** The longest that its reply is waited for. */
  readonly replyMs: number;
}

export interface Pacer {
  /** Rejects with a 503 as soon as it is clear that no turn comes in time. */
  takeTurn(errand: Errand, context: RequestContext): Promise<Turn>;
}

export function unavailable(cause: string, waitMs: number): Problem {
  const retryAfter = Math.max(1, Math.ceil(waitMs / 1000));
  return new Problem("tablebase-unavailable", `The tablebase server cannot be asked now: ${cause}.`, { retryAfter });
}

export const PAUSED = "it is being left alone after a failure";

/** For a server of one's own: any number of requests, unless it says 429 itself. */
export function unpaced(clock: Clock): Pacer {
  let pausedUntil = 0;
  const end: Turn["end"] = async (outcome) => {
    if (typeof outcome === "object" && outcome.rateLimited) pausedUntil = clock.now() + outcome.pauseMs;
  };
  return {
    async takeTurn() {
      if (pausedUntil > clock.now()) throw unavailable(PAUSED, pausedUntil - clock.now());
      return { leased: false, end };
    },
  };
}
