import type { Meter } from "../analysis/context.ts";
import type { Observer } from "../analysis/observer.ts";
import { Problem } from "../problem.ts";
import { reportCacheFailure } from "../tablebase/cache/cache.ts";
import type { Deposit } from "./fleet-budget.ts";
import type { Instance } from "./instance.ts";
import { CHEAP, DEAR, INSTANCE } from "./limits.ts";
import type { Calls } from "./prices.ts";

/** The most that drawing and settling cost, with the longer line of metrics that dear work writes. */
const BOOKKEEPING = { writes: 6, logBytes: 1000 };

const SHORTAGES = {
  fleet: { metric: "overBudget", cause: "The service's budget for such work is spent for now" },
  caller: { metric: "overShare", cause: "You have used your share of the budget for such work for now" },
  instance: { metric: "overBudget", cause: "The service cannot reach its budget for such work just now" },
} as const;

/** One request's use. It is cheap until it passes a limit, and then asks the fleet's budget, once. */
export class RequestMeter implements Meter {
  refusal: Problem | undefined;
  private readonly began: number;
  private readonly cheapUntil: number;
  private readonly callsBefore: Calls;
  private reads = 0;
  private decision: Promise<void> | undefined;
  private deposit: Deposit | undefined;
  /** Set where the instance pays, as the table is down. */
  private aloneUntil: number | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly caller: () => string,
    private readonly observer: Observer,
  ) {
    this.began = instance.clock.now();
    this.cheapUntil = this.began + CHEAP.workMs + instance.warmUpMs;
    this.callsBefore = { ...instance.calls };
  }

  async admit(): Promise<void> {
    await this.decide();
    if (this.refusal) throw this.refusal;
  }

  step(): Promise<void> | undefined {
    return !this.decision && this.instance.clock.now() > this.cheapUntil ? this.decide() : undefined;
  }

  async read<Result>(read: () => Promise<Result>): Promise<Result> {
    if (++this.reads > CHEAP.reads || !this.instance.mayAskTable()) await this.admit();
    return this.instance.askTable(read);
  }

  hasRunOut(): boolean {
    if (!this.decision) return false;
    const now = this.instance.clock.now();
    if (this.refusal) return now > this.cheapUntil;
    return now > (this.aloneUntil ?? now) || this.costOfCalls() >= DEAR.callDollars;
  }

  /** To be awaited, because Lambda freezes after the reply. */
  async close(replyBytes: number): Promise<void> {
    const { instance, deposit, observer } = this;
    let unpaidSince = this.began;
    if (this.decision && !this.refusal) {
      unpaidSince = instance.clock.now();
      const usage = { ...BOOKKEEPING, ms: unpaidSince - this.began, replyBytes };
      const dollars = instance.costOf(usage) + this.costOfCalls();
      observer.record("spending", Math.ceil(dollars * 1e6));
      if (!deposit) instance.spend(dollars);
      else await instance.askTable(() => deposit.settle(dollars)).catch((error) => reportCacheFailure(observer, error));
    }
    instance.overrun(instance.clock.now() - unpaidSince - CHEAP.workMs - CHEAP.closingMs);
  }

  private decide(): Promise<void> {
    this.decision ??= this.askFleet().catch((error: unknown) => {
      reportCacheFailure(this.observer, error);
      if (this.instance.allowanceInMs() > 0) this.refuse("instance", this.instance.allowanceInMs());
      else this.aloneUntil = this.instance.clock.now() + INSTANCE.aloneMs;
    });
    return this.decision;
  }

  private async askFleet(): Promise<void> {
    const { instance } = this;
    if (!instance.mayAskTable()) return this.refuse("instance", instance.allowanceInMs());
    const fleet = await instance.fleet();
    const answer = await instance.askTable(() => fleet.draw(this.caller()));
    if ("waitMs" in answer) this.refuse(answer.of, answer.waitMs);
    else this.deposit = answer;
  }

  private refuse(shortage: keyof typeof SHORTAGES, waitMs: number): void {
    const { metric, cause } = SHORTAGES[shortage];
    const retryAfter = Math.max(1, Math.ceil(waitMs / 1000));
    this.observer.record(metric, 1);
    this.refusal = new Problem("over-budget", `${cause}.`, { retryAfter });
  }

  private costOfCalls(): number {
    const since = (kind: keyof Calls) => this.instance.calls[kind] - this.callsBefore[kind];
    return this.instance.costOf({ reads: since("reads"), writes: since("writes"), s3Reads: since("s3Reads") });
  }
}
