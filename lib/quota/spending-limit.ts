// One process's side of the spending limit. It asks the shared budget whether a request may do metered work.
//
// Some time cannot be charged when it is spent: a free request waits for a slow ledger, or the ledger is down. The
// process keeps that cost as a debt, and adds it to the next request that it settles. A small daily allowance also
// pays the debt off, which lets some work go on while the ledger is down.

import { type Clock, SYSTEM_CLOCK } from "../clock.ts";
import { once } from "../once.ts";
import type { Settings } from "../settings.ts";
import type { Budget, Deposit, Shortage } from "./budget.ts";
import type { Ledger } from "./ledger.ts";
import { ALLOWANCE, BUDGET } from "./limits.ts";
import { costOf, DAY_MS, type Usage } from "./prices.ts";

export interface SpendingOptions
  extends Partial<Pick<Settings, "tableName" | "dynamoDbEndpoint" | "callerSecret" | "memoryMb">> {
  readonly clock?: Clock;
  /** A server whose requests are never killed by a timeout needs no deposit, and sets this to 0. */
  readonly depositDollars?: number;
  /** Keeps the accounts in place of DynamoDB. */
  readonly ledger?: Ledger | undefined;
}

/** The ledger is down, and the allowance is spent until the given time. */
export interface Outage {
  readonly of: "allowance";
  readonly until: number;
}

const ALLOWANCE_PER_MS = ALLOWANCE.dollarsADay / DAY_MS;

export class SpendingLimit {
  readonly clock: Clock;
  warmUpMs: number = ALLOWANCE.warmUpMs;
  /** The budget is loaded on demand, so that free requests never wait for it. */
  private readonly budget: () => Promise<Budget>;
  /** The time by which the allowance will have paid off the debt. */
  private debtPaidAt = 0;
  private ledgerIsDown = false;
  private readonly running = { requests: 0, sharedMs: 0, since: 0 };

  constructor(
    dollarsADay: number,
    private readonly options: SpendingOptions,
  ) {
    this.clock = options.clock ?? SYSTEM_CLOCK;
    this.budget = once(async () => {
      const { Budget } = await import("./budget.ts");
      const { callerSecret = crypto.randomUUID(), depositDollars = BUDGET.depositDollars } = options;
      return new Budget(
        options.ledger ?? (await openLedger(options)),
        dollarsADay,
        depositDollars,
        callerSecret,
        this.clock,
      );
    });
  }

  costOf(usage: Usage): number {
    return costOf(usage, this.options.memoryMb);
  }

  /**
   * Reads the clock by which requests are charged. Requests that run together share each millisecond, so none pays
   * for waiting behind the others. On Lambda there is only one.
   */
  chargedTime(): number {
    const { running } = this;
    const now = this.clock.now();
    if (running.requests > 0) running.sharedMs += (now - running.since) / running.requests;
    running.since = now;
    return running.sharedMs;
  }

  /** Notes that a request starts or ends, and returns the charged time at that moment. */
  noteRequest(event: "starts" | "ends"): number {
    const time = this.chargedTime();
    this.running.requests += event === "starts" ? 1 : -1;
    return time;
  }

  /** Rejects if the ledger does not answer. */
  async takeDeposit(caller: string): Promise<Deposit | Shortage | Outage> {
    if (this.ledgerIsDown && this.owesTooMuch()) return { of: "allowance", until: this.allowanceReturnsAt() };
    const budget = await this.budget();
    try {
      const answer = await budget.takeDeposit(caller, this.debt());
      this.ledgerIsDown = false;
      return answer;
    } catch (error) {
      this.ledgerIsDown = true;
      throw error;
    }
  }

  /** If this fails, the budget keeps the deposit, which is more than the request's cost and the usual debt. */
  settle(deposit: Deposit, dollars: number): Promise<void> {
    const debt = this.debt();
    this.debtPaidAt = 0;
    return deposit.settle(dollars, debt);
  }

  owe(dollars: number): void {
    this.debtPaidAt = Math.max(this.debtPaidAt, this.clock.now()) + dollars / ALLOWANCE_PER_MS;
  }

  /** Adds time to the debt, once the process's warm-up time is used. */
  oweTime(milliseconds: number): void {
    if (milliseconds <= 0) return;
    const warmingUp = Math.min(milliseconds, this.warmUpMs);
    this.warmUpMs -= warmingUp;
    this.owe(this.costOf({ ms: milliseconds - warmingUp }));
  }

  owesTooMuch(): boolean {
    return this.debt() > ALLOWANCE.debtDollars;
  }

  allowanceReturnsAt(): number {
    return this.debtPaidAt - ALLOWANCE.debtDollars / ALLOWANCE_PER_MS;
  }

  private debt(): number {
    return Math.max(0, this.debtPaidAt - this.clock.now()) * ALLOWANCE_PER_MS;
  }
}

async function openLedger({ tableName, dynamoDbEndpoint: endpoint }: SpendingOptions): Promise<Ledger> {
  if (tableName === undefined) return (await import("./ledger.ts")).memoryLedger();
  return (await import("./dynamodb-ledger.ts")).dynamoDbLedger({ tableName, endpoint });
}
