import { createHmac } from "node:crypto";
import type { Clock } from "../clock.ts";
import type { Ledger } from "./ledger.ts";
import { BUDGET_KEY_PREFIX, DEAR, FLEET } from "./limits.ts";
import { DAY_MS } from "./prices.ts";

export interface Deposit {
  /** Returns what was not spent. */
  settle(dollars: number): Promise<void>;
}

export interface Shortage {
  readonly of: "fleet" | "caller";
  readonly waitMs: number;
}

const DISGUISE_LENGTH = 22;

/** The money for dear work: one account for the whole fleet, and a smaller one for each caller. Both must have some. */
export class FleetBudget {
  constructor(
    private readonly ledger: Ledger,
    private readonly dollarsADay: number,
    private readonly secret: string,
    private readonly clock: Clock,
  ) {}

  /** A shortage costs two reads and no write. Requests that race may overdraw, and later ones wait for that. */
  async draw(caller: string): Promise<Deposit | Shortage> {
    const { ledger, clock } = this;
    const disguised = createHmac("sha256", this.secret).update(caller).digest("base64url").slice(0, DISGUISE_LENGTH);
    const accounts = await Promise.all([this.read("fleet", 1), this.read(disguised, FLEET.callerShare)]);
    const [fleet, own] = accounts;
    const now = clock.now();
    const waitMs = Math.max(fleet.dueAt, own.dueAt) - FLEET.savingsMs - now;
    if (waitMs > 0) return { of: own.dueAt > fleet.dueAt ? "caller" : "fleet", waitMs };

    await Promise.all(
      accounts.map(async ({ id, dueAt, refillMs }) => {
        const deposit = refillMs(DEAR.depositDollars);
        if (dueAt >= now || !(await ledger.restart(id, deposit, now))) await ledger.add(id, deposit, now);
      }),
    );
    return {
      async settle(dollars) {
        const change = dollars - DEAR.depositDollars;
        await Promise.all(accounts.map(({ id, refillMs }) => ledger.add(id, refillMs(change), clock.now())));
      },
    };
  }

  /** The key names the budget, so that a larger one does not inherit the waits of a smaller. */
  private async read(
    name: string,
    share: number,
  ): Promise<{ id: string; dueAt: number; refillMs(dollars: number): number }> {
    const id = `${BUDGET_KEY_PREFIX}${this.dollarsADay} ${name}`;
    const refillMs = (dollars: number) => Math.ceil((dollars / (this.dollarsADay * share)) * DAY_MS);
    return { id, dueAt: await this.ledger.dueAt(id), refillMs };
  }
}
