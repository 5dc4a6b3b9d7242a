import { OutOfTime, type RequestContext } from "../../analysis/context.ts";
import type { Observer } from "../../analysis/observer.ts";
import type { Clock } from "../../clock.ts";
import { reportCacheFailure, type SharedCache } from "../cache/cache.ts";
import { openItem, sealItem } from "../cache/item.ts";
import { FRESH_PACE, type Pace, readyAt, withLease } from "./pace.ts";
import { type Errand, PAUSED, type Pacer, type Turn, unavailable } from "./pacer.ts";

const PACE_ID = "pace";
const LONGEST_WAIT_MS = 3000;
const POLL_INSTANCE_MS = 15;
const POLL_FLEET_MS = 100;
const ALONE_INTERVAL_MS = 10_000;
const PAUSE_ATTEMPTS = 3;

/** Makes all the instances that share a cache take turns, through conditional writes on one item. */
export class FleetPacer implements Pacer {
  /** The fleet's pace when last seen. It spares the cache a read that could only say "wait". */
  private known = FRESH_PACE;
  /** Whether a request of this instance holds or seeks the lease. The others wait here, not at the cache. */
  private busy = false;
  private aloneAgainAt = 0;

  constructor(
    private readonly cache: SharedCache,
    private readonly clock: Clock,
  ) {}

  async takeTurn(errand: Errand, context: RequestContext): Promise<Turn> {
    const { observer, signal } = context;
    const giveUpAt = this.clock.now() + LONGEST_WAIT_MS;
    const outOfTimeAt = this.clock.now() + context.timeLeft();
    for (;;) {
      let retryAt = readyAt(this.known, errand.query);
      if (retryAt <= this.clock.now()) {
        const attempt = this.busy ? this.clock.now() + POLL_INSTANCE_MS : await this.seekTurn(errand, observer);
        if (typeof attempt !== "number") return attempt;
        retryAt = attempt;
      }
      const now = this.clock.now();
      const paused = this.known.pausedUntil > now;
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

  /** A turn, or the time at which to try again. */
  private async seekTurn(errand: Errand, observer: Observer): Promise<Turn | number> {
    this.busy = true;
    const attempt = await this.lease(errand, observer).catch((error: unknown) => {
      reportCacheFailure(observer, error);
      return this.goAlone(errand, observer);
    });
    this.busy = typeof attempt !== "number";
    return attempt;
  }

  private async lease(errand: Errand, observer: Observer): Promise<Turn | number> {
    const { pace, token } = await this.read();
    const now = this.clock.now();
    if (readyAt(pace, errand.query) > now) return readyAt(pace, errand.query);
    const leased = withLease(pace, errand.query, now, errand.replyMs);
    const ownToken = pace.leasedUntil <= now && (await this.write(leased, token));
    if (!ownToken) return this.clock.now() + POLL_FLEET_MS;
    return this.turn(observer, true, async (used) => {
      const released = { ...(used ? leased : pace), leasedUntil: 0, pausedUntil: this.known.pausedUntil };
      return (await this.write(released, ownToken)) !== undefined;
    });
  }

  /** With no word from the fleet, an instance asks so rarely that many of them together are still polite. */
  private goAlone(errand: Errand, observer: Observer): Turn | number {
    const now = this.clock.now();
    if (this.aloneAgainAt > now) return this.aloneAgainAt;
    this.aloneAgainAt = now + ALONE_INTERVAL_MS;
    this.known = withLease(this.known, errand.query, now, errand.replyMs);
    return this.turn(observer, false, async () => false);
  }

  /** `release` says whether it could write, and with that tell the fleet of any pause. */
  private turn(observer: Observer, leased: boolean, release: (used: boolean) => Promise<boolean>): Turn {
    const end: Turn["end"] = async (outcome) => {
      const failure = typeof outcome === "object" ? outcome : undefined;
      if (failure) this.known = { ...this.known, pausedUntil: this.clock.now() + failure.pauseMs };
      const shrug = (error: unknown) => reportCacheFailure(observer, error);
      const released = await release(outcome !== "unused").catch(shrug);
      if (!released && failure?.rateLimited) await this.publishPause().catch(shrug);
      this.busy = false;
    };
    return { leased, end };
  }

  private async publishPause(): Promise<void> {
    for (let attempt = 0; attempt < PAUSE_ATTEMPTS; attempt++) {
      const { pace, token } = await this.read();
      if (await this.write(pace, token)) return;
    }
  }

  /** A pause that only this instance knows of is kept, and goes out with its next write. */
  private async read(): Promise<{ pace: Pace; token: string | undefined }> {
    const item = await this.cache.get(PACE_ID, true);
    const stored = openItem<Pace>(PACE_ID, item, this.clock.now()) ?? FRESH_PACE;
    this.known = { ...stored, pausedUntil: Math.max(stored.pausedUntil, this.known.pausedUntil) };
    return { pace: this.known, token: item?.token };
  }

  /** The new token, or nothing where another instance wrote first. */
  private async write(pace: Pace, expected: string | undefined): Promise<string | undefined> {
    const token = crypto.randomUUID();
    if (!(await this.cache.swap(PACE_ID, { ...sealItem(PACE_ID, pace), token }, expected))) return undefined;
    this.known = pace;
    return token;
  }
}
