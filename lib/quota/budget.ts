// The daily budget and the callers' shares of it, as accounts in a ledger that all processes share.

import { createHmac } from "node:crypto";
import { handleAll, retry } from "cockatiel";
import { LRUCache } from "lru-cache";
import type { Clock } from "../clock.ts";
import type { Ledger } from "./ledger.ts";
import { BUDGET } from "./limits.ts";
import { DAY_MS } from "./prices.ts";

/** Says which account is empty, and when it has money again. */
export interface Shortage {
  readonly of: "budget" | "share";
  readonly until: number;
}

export interface Deposit {
  /** Charges the request's cost to both accounts and the process's debt to the budget, and returns the deposit. */
  settle(dollars: number, debt: number): Promise<void>;
}

interface Account {
  readonly id: string;
  readonly dollarsADay: number;
}

const CALLER_HASH_LENGTH = 22;
const REMEMBERED_SHORTAGES = 1000;

/** A connection may have died while Lambda had the process frozen, so a failed read is tried once more. */
const RETRY_ONCE = retry(handleAll, { maxAttempts: 1 });

export class Budget {
  private readonly total: Account;
  /** Waiting for the ledger costs money, so an empty account is not read again until it has refilled. */
  private readonly shortages = new LRUCache<string, Shortage>({ max: REMEMBERED_SHORTAGES });

  constructor(
    private readonly ledger: Ledger,
    private readonly dollarsADay: number,
    private readonly depositDollars: number,
    private readonly secret: string,
    private readonly clock: Clock,
  ) {
    // "fleet" is the name under which deployed ledgers already hold this account.
    this.total = this.account("fleet", 1);
  }

  /**
   * Takes a deposit if both accounts have money. `debt` is what this process has spent and not yet charged.
   * Requests that race may overdraw an account, and later ones then wait longer.
   */
  async takeDeposit(caller: string, debt: number): Promise<Deposit | Shortage> {
    const { ledger, clock, total, shortages } = this;
    const hash = createHmac("sha256", this.secret).update(caller).digest("base64url").slice(0, CALLER_HASH_LENGTH);
    const share = this.account(hash, BUDGET.callerShare);
    const known = this.longestShortage(share);
    if (known) return known;

    const read = ({ id }: Account) => RETRY_ONCE.execute(() => ledger.dueAt(id));
    const [totalDueAt, shareDueAt] = await Promise.all([read(total), read(share)]);
    shortages.set(total.id, { of: "budget", until: totalDueAt + refillMs(total, debt) - BUDGET.savingsMs });
    shortages.set(share.id, { of: "share", until: shareDueAt - BUDGET.savingsMs });
    const shortage = this.longestShortage(share);
    if (shortage) return shortage;

    // The share pays no deposit, because a caller's parallel requests would empty it with money that is not spent.
    await this.charge(total, this.depositDollars, totalDueAt);
    return {
      settle: async (dollars, debt) => {
        const refund = ledger.add(total.id, refillMs(total, dollars + debt - this.depositDollars), clock.now());
        await Promise.all([refund, this.charge(share, dollars, shareDueAt)]);
        shortages.delete(total.id);
      },
    };
  }

  private longestShortage(share: Account): Shortage | undefined {
    const both = [this.total, share].flatMap(({ id }) => this.shortages.get(id) ?? []);
    return both.filter(({ until }) => until > this.clock.now()).sort((a, b) => b.until - a.until)[0];
  }

  /** `dueAt` is the account's value as last read. An account that is full starts again from the present. */
  private async charge(account: Account, dollars: number, dueAt: number): Promise<void> {
    const [milliseconds, now] = [refillMs(account, dollars), this.clock.now()];
    const restarted = dueAt < now && (await this.ledger.restart(account.id, milliseconds, now));
    if (!restarted) await this.ledger.add(account.id, milliseconds, now);
  }

  /** The key includes the budget's size, so that a larger budget does not inherit the waits of a smaller one. */
  private account(name: string, share: number): Account {
    return { id: `${BUDGET.keyPrefix}${this.dollarsADay} ${name}`, dollarsADay: this.dollarsADay * share };
  }
}

function refillMs({ dollarsADay }: Account, dollars: number): number {
  return Math.ceil((dollars / dollarsADay) * DAY_MS);
}
