import { type Clock, SYSTEM_CLOCK } from "../clock.ts";
import { once } from "../once.ts";
import type { Settings } from "../settings.ts";
import type { FleetBudget } from "./fleet-budget.ts";
import { type Ledger, memoryLedger } from "./ledger.ts";
import { CHEAP, INSTANCE } from "./limits.ts";
import { type Calls, costOf, DAY_MS, type Usage } from "./prices.ts";

export interface MeterOptions
  extends Partial<Pick<Settings, "tableName" | "dynamoDbEndpoint" | "callerSecret" | "memoryMb">> {
  readonly clock?: Clock;
  /** In place of the table's. */
  readonly ledger?: Ledger;
}

/** What the meters of one process share: the way to the fleet's budget, and a small allowance of its own. */
export class Instance {
  readonly clock: Clock;
  /** Loaded on demand, so that cheap work never waits for it. */
  readonly fleet: () => Promise<FleetBudget>;
  warmUpMs: number = INSTANCE.warmUpMs;
  private allowanceDueAt = 0;
  private tableIsSlow = false;

  constructor(
    dollarsADay: number,
    private readonly options: MeterOptions,
    /** A running count. */
    readonly calls: Readonly<Calls> = { reads: 0, writes: 0, s3Reads: 0 },
  ) {
    this.clock = options.clock ?? SYSTEM_CLOCK;
    this.fleet = once(async () => {
      const { FleetBudget } = await import("./fleet-budget.ts");
      const secret = options.callerSecret ?? crypto.randomUUID();
      return new FleetBudget(options.ledger ?? (await openLedger(options)), dollarsADay, secret, this.clock);
    });
  }

  costOf(usage: Usage): number {
    return costOf(usage, this.options.memoryMb);
  }

  /** How long until there is some allowance again. Zero or less means now. */
  allowanceInMs(): number {
    return this.allowanceDueAt - INSTANCE.savingsMs - this.clock.now();
  }

  spend(dollars: number): void {
    this.allowanceDueAt = Math.max(this.allowanceDueAt, this.clock.now()) + (dollars / INSTANCE.dollarsADay) * DAY_MS;
  }

  /** Pays for time that neither the limits of cheap work nor the budget covered. */
  overrun(milliseconds: number): void {
    if (milliseconds <= 0) return;
    const warmingUp = Math.min(milliseconds, this.warmUpMs);
    this.warmUpMs -= warmingUp;
    this.spend(this.costOf({ ms: milliseconds - warmingUp }));
  }

  /** Waiting is billed, so a slow table is asked only as often as the allowance pays for. */
  mayAskTable(): boolean {
    return !this.tableIsSlow || this.allowanceInMs() <= 0;
  }

  askTable<Result>(ask: () => Promise<Result>): Promise<Result> {
    const began = this.clock.now();
    return ask().finally(() => {
      this.tableIsSlow = this.clock.now() - began > CHEAP.closingMs;
    });
  }
}

async function openLedger({ tableName, dynamoDbEndpoint: endpoint }: MeterOptions): Promise<Ledger> {
  if (tableName === undefined) return memoryLedger();
  return (await import("./dynamodb-ledger.ts")).dynamoDbLedger({ tableName, endpoint });
}
