// Measures what one request uses. The request is free until it passes a limit, and then it asks the budget, once.

import { AsyncLocalStorage } from "node:async_hooks";
import type { RequestContext } from "../analysis/context.ts";
import type { Observer } from "../analysis/observer.ts";
import type { Sources } from "../analysis/sources.ts";
import type { Tablebase } from "../analysis/tablebase.ts";
import { Problem } from "../problem.ts";
import { reportCacheFailure } from "../tablebase/cache/cache.ts";
import type { Deposit, Shortage } from "./budget.ts";
import { ALLOWANCE, BUDGET, FREE } from "./limits.ts";
import type { Calls } from "./prices.ts";
import type { Outage, SpendingLimit } from "./spending-limit.ts";

/** What metering itself costs at most: the writes of the deposit and of the final charge, and a longer log line. */
const BOOKKEEPING = { writes: 5, logBytes: 1000 };

const REFUSALS = {
  budget: { metric: "overBudget", detail: "The service's budget for such work is spent for now." },
  share: { metric: "overShare", detail: "You have used your share of the budget for such work for now." },
  allowance: { metric: "overBudget", detail: "The service cannot reach its budget for such work just now." },
} as const;

const meters = new AsyncLocalStorage<Meter>();

/** The meter of the request on whose behalf the calling code runs. A service without a budget has none. */
export function currentMeter(): Meter | undefined {
  return meters.getStore();
}

/** Meters processor time: the engine always needs the budget, and a lookup needs it once the free time is used. */
export function meterTime({ tablebases, engine, ...others }: Sources): Sources {
  function checkTime(): Promise<undefined> | undefined {
    const meter = currentMeter();
    return meter?.isOverdue() ? meter.isAdmitted().then(() => undefined) : undefined;
  }
  // This tablebase knows no position. It is asked first, so every lookup of a long job passes the check of its time.
  const checkpoint: Tablebase = { source: "rules", isLocal: true, probeMoves: checkTime, value: checkTime };
  return {
    ...others,
    tablebases: [checkpoint, ...tablebases],
    engine: engine && {
      ...engine,
      async search(search, context) {
        await currentMeter()?.admit();
        return engine.search(search, context);
      },
    },
  };
}

export class Meter {
  /** The metered sources add their calls here. */
  readonly calls: Calls = { reads: 0, writes: 0, s3Reads: 0 };
  private readonly began: number;
  private readonly freeUntil: number;
  private cacheReads = 0;
  private decision: Promise<void> | undefined;
  private deposit: Deposit | undefined;
  private refusal: Problem | undefined;
  private stopAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly limit: SpendingLimit,
    private readonly caller: () => Promise<string>,
    private readonly observer: Observer,
  ) {
    this.began = limit.noteRequest("starts");
    this.freeUntil = this.began + FREE.workMs + limit.warmUpMs;
  }

  /** Runs work on this meter, in a context whose time ends when the request may spend no more. */
  run<Result>(context: RequestContext, work: (context: RequestContext) => Result): Result {
    const timeLeft = () => (this.mustStop() ? 0 : context.timeLeft());
    const endedBy = () => (this.mustStop() ? this.refusal : undefined);
    return meters.run(this, work, { ...context, timeLeft, endedBy });
  }

  /** Says whether the request may do metered work. */
  async isAdmitted(): Promise<boolean> {
    this.decision ??= this.askBudget();
    await this.decision;
    return !this.refusal;
  }

  /** Rejects with the 429 unless the request may do metered work. */
  async admit(): Promise<void> {
    if (!(await this.isAdmitted())) throw this.refusal;
  }

  async admitCacheRead(): Promise<void> {
    if (++this.cacheReads > FREE.cacheReads || this.limit.owesTooMuch()) await this.admit();
  }

  /** Whether the request has used its free time and has not asked the budget yet. */
  isOverdue(): boolean {
    return !this.decision && this.limit.chargedTime() > this.freeUntil;
  }

  /** Charges the request. The reply must wait for this, because Lambda freezes the process after it. */
  async close(replyBytes: number): Promise<void> {
    const { limit, deposit, observer } = this;
    let paidUntil = this.began;
    if (this.decision && !this.refusal) {
      paidUntil = limit.chargedTime();
      const dollars =
        limit.costOf({ ...BOOKKEEPING, ms: paidUntil - this.began, replyBytes }) + limit.costOf(this.calls);
      observer.record("spending", Math.ceil(dollars * 1e6));
      if (deposit) await limit.settle(deposit, dollars).catch((error) => reportCacheFailure(observer, error));
      else limit.owe(dollars);
    }
    // Time that was neither free nor paid for, such as a wait for a slow ledger, becomes the process's debt.
    limit.oweTime(limit.noteRequest("ends") - paidUntil - FREE.workMs - FREE.closingMs);
  }

  private mustStop(): boolean {
    if (!this.decision) return false;
    return this.limit.chargedTime() > this.stopAt || this.limit.costOf(this.calls) >= BUDGET.callDollars;
  }

  private async askBudget(): Promise<void> {
    const { limit } = this;
    try {
      const answer = await limit.takeDeposit(await this.caller());
      if ("until" in answer) this.refuse(answer);
      else this.deposit = answer;
    } catch (error) {
      reportCacheFailure(this.observer, error);
      if (limit.owesTooMuch()) this.refuse({ of: "allowance", until: limit.allowanceReturnsAt() });
      else this.stopAt = limit.chargedTime() + ALLOWANCE.requestMs;
    }
  }

  /** A refused request may still use the rest of its free time. */
  private refuse({ of, until }: Shortage | Outage): void {
    const { metric, detail } = REFUSALS[of];
    const retryAfter = Math.max(1, Math.ceil((until - this.limit.clock.now()) / 1000));
    this.observer.record(metric, 1);
    this.refusal = new Problem("over-budget", detail, { retryAfter });
    this.stopAt = this.freeUntil;
  }
}
