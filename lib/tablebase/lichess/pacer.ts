// Decides when a request may go to the tablebase server, which bans clients that ask too fast.
//
// All the instances that share a cache act as one client. They keep their common pace in one cache item, and an
// instance takes a lease on the server by changing that item with a compare-and-swap. The rates are held with the
// generic cell rate algorithm: https://en.wikipedia.org/wiki/Generic_cell_rate_algorithm

import { OutOfTime, type RequestContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import type { Clock } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import { reportCacheFailure, type SharedCache } from "../cache/cache.ts";
import { decodeItem, encodeItem } from "../cache/item.ts";
import type { Query, UpstreamFailure } from "./client.ts";

/** All of these are milliseconds since the epoch. This shape is stored, so a change needs a new item version. */
export interface Pace {
  /** Until then one instance holds the lease, and only it may ask. */
  leasedUntil: number;
  /** Until then nobody may ask. */
  pausedUntil: number;
  /** When the requests so far would all have been sent, had they come at the steady rate. */
  standardDue: number;
  /** The same, for the mainlines alone. */
  mainlineDue: number;
}

export const PACE_ID = "pace";
const INITIAL_PACE: Pace = { leasedUntil: 0, pausedUntil: 0, standardDue: 0, mainlineDue: 0 };

/** Both bursts stay below the server's, which leaves room for clocks that differ and requests that are delayed. */
const STANDARD = { intervalMs: 1000, burst: 25 };
const MAINLINE = { intervalMs: 60_000, burst: 4 };

/** A lease lasts this much longer than the wait for a reply, in case every call to the cache is slow. */
const LEASE_MARGIN_MS = 4500;
const MAX_WAIT_MS = 3000;
const POLL_INSTANCE_MS = 15;
const POLL_FLEET_MS = 100;
/** Without the cache, an instance asks so rarely that many of them together are still polite. */
const INTERVAL_WITHOUT_CACHE_MS = 10_000;
const PAUSE_WRITE_ATTEMPTS = 3;

const PAUSED = "it is being left alone after a failure";

export interface TurnRequest {
  readonly query: Query;
  /** The longest that the reply will be waited for. */
  readonly replyMs: number;
}

export type TurnOutcome = "unused" | "answered" | UpstreamFailure;

/** The right to send one request. */
export interface Turn {
  /** Whether the turn came with the fleet's lease. If so, the last holder may have cached the wanted answer. */
  readonly leased: boolean;
  end(outcome: TurnOutcome): Promise<void>;
}

export interface Pacer {
  /** Rejects with a 503 as soon as it is clear that no turn will come in time. */
  takeTurn(request: TurnRequest, context: RequestContext): Promise<Turn>;
}

export function unavailable(cause: string, waitMs: number): Problem {
  const retryAfter = Math.max(1, Math.ceil(waitMs / 1000));
  return new Problem("tablebase-unavailable", `The tablebase server cannot be asked now: ${cause}.`, { retryAfter });
}

/** A server of one's own gets any number of requests, unless it answers 429. */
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

export class FleetPacer implements Pacer {
  /** Remembering the fleet's pace saves reads of the cache that could only say "wait". */
  private lastSeen = INITIAL_PACE;
  /** Whether a request of this instance holds or seeks the lease. The others then poll this flag, not the cache. */
  private busy = false;
  private nextTurnWithoutCacheAt = 0;

  constructor(
    private readonly cache: SharedCache,
    private readonly clock: Clock,
  ) {}

  async takeTurn(request: TurnRequest, context: RequestContext): Promise<Turn> {
    const { observer, signal } = context;
    const giveUpAt = this.clock.now() + MAX_WAIT_MS;
    const outOfTimeAt = this.clock.now() + context.timeLeft();
    for (;;) {
      let retryAt = readyAt(this.lastSeen, request.query);
      if (retryAt <= this.clock.now()) {
        const attempt = this.busy ? this.clock.now() + POLL_INSTANCE_MS : await this.tryTurn(request, observer);
        if (typeof attempt !== "number") return attempt;
        retryAt = attempt;
      }
      const now = this.clock.now();
      const paused = this.lastSeen.pausedUntil > now;
      const turnAt = Math.max(retryAt, now);
      if (turnAt > giveUpAt || (paused && turnAt > outOfTimeAt)) {
        throw unavailable(paused ? PAUSED : "its request budget is in use", retryAt - now);
      }
      if (turnAt > outOfTimeAt || signal?.aborted) {
        throw new OutOfTime("a turn at the tablebase server", Math.max(1, Math.ceil((turnAt - now) / 1000)));
      }
      await this.clock.sleep(Math.max(retryAt - now, 1));
    }
  }

  /** Returns a turn, or the time at which to try again. */
  private async tryTurn(request: TurnRequest, observer: Observer): Promise<Turn | number> {
    this.busy = true;
    const attempt = await this.lease(request, observer).catch((error: unknown) => {
      reportCacheFailure(observer, error);
      return this.turnWithoutCache(request, observer);
    });
    this.busy = typeof attempt !== "number";
    return attempt;
  }

  private async lease(request: TurnRequest, observer: Observer): Promise<Turn | number> {
    const { pace, token } = await this.read();
    const now = this.clock.now();
    if (readyAt(pace, request.query) > now) return readyAt(pace, request.query);
    const leased = withLease(pace, request.query, now, request.replyMs);
    const ownToken = pace.leasedUntil <= now && (await this.write(leased, token));
    if (!ownToken) return this.clock.now() + POLL_FLEET_MS;
    return this.turn(observer, true, async (used) => {
      const released = { ...(used ? leased : pace), leasedUntil: 0, pausedUntil: this.lastSeen.pausedUntil };
      return (await this.write(released, ownToken)) !== undefined;
    });
  }

  private turnWithoutCache(request: TurnRequest, observer: Observer): Turn | number {
    const now = this.clock.now();
    if (this.nextTurnWithoutCacheAt > now) return this.nextTurnWithoutCacheAt;
    this.nextTurnWithoutCacheAt = now + INTERVAL_WITHOUT_CACHE_MS;
    this.lastSeen = withLease(this.lastSeen, request.query, now, request.replyMs);
    return this.turn(observer, false, async () => false);
  }

  /** `release` returns whether its write succeeded, and so whether the fleet has learned of any pause. */
  private turn(observer: Observer, leased: boolean, release: (used: boolean) => Promise<boolean>): Turn {
    const end: Turn["end"] = async (outcome) => {
      const failure = typeof outcome === "object" ? outcome : undefined;
      if (failure) this.lastSeen = { ...this.lastSeen, pausedUntil: this.clock.now() + failure.pauseMs };
      const report = (error: unknown) => reportCacheFailure(observer, error);
      const released = await release(outcome !== "unused").catch(report);
      if (!released && failure?.rateLimited) await this.publishPause().catch(report);
      this.busy = false;
    };
    return { leased, end };
  }

  private async publishPause(): Promise<void> {
    for (let attempt = 0; attempt < PAUSE_WRITE_ATTEMPTS; attempt++) {
      const { pace, token } = await this.read();
      if (await this.write(pace, token)) return;
    }
  }

  /** A pause that only this instance knows of is kept, and goes out with its next write. */
  private async read(): Promise<{ pace: Pace; token: string | undefined }> {
    const item = await this.cache.get(PACE_ID, true);
    const stored = decodeItem<Pace>(PACE_ID, item, this.clock.now()) ?? INITIAL_PACE;
    this.lastSeen = { ...stored, pausedUntil: Math.max(stored.pausedUntil, this.lastSeen.pausedUntil) };
    return { pace: this.lastSeen, token: item?.token };
  }

  /** Returns the new token, or nothing if another instance wrote first. */
  private async write(pace: Pace, expected: string | undefined): Promise<string | undefined> {
    const token = crypto.randomUUID();
    if (!(await this.cache.swap(PACE_ID, { ...encodeItem(PACE_ID, pace), token }, expected))) return undefined;
    this.lastSeen = pace;
    return token;
  }
}

/** Returns the time at which the pause and the rates allow the next request. */
function readyAt(pace: Pace, query: Query): number {
  const refilled = (due: number, { intervalMs, burst }: typeof STANDARD) => due - (burst - 1) * intervalMs;
  const forMainline = query === "mainline" ? refilled(pace.mainlineDue, MAINLINE) : 0;
  return Math.max(pace.pausedUntil, refilled(pace.standardDue, STANDARD), forMainline);
}

/** The request is counted when the lease is taken, so that it counts even if its sender dies. */
function withLease(pace: Pace, query: Query, now: number, replyMs: number): Pace {
  return {
    leasedUntil: now + replyMs + LEASE_MARGIN_MS,
    pausedUntil: pace.pausedUntil,
    standardDue: Math.max(pace.standardDue, now) + STANDARD.intervalMs,
    mainlineDue: query === "mainline" ? Math.max(pace.mainlineDue, now) + MAINLINE.intervalMs : pace.mainlineDue,
  };
}
