// Each thread of `lucena serve` has a handler of its own, as each Lambda instance does. The threads share the cache
// folder, through which they also take turns at the tablebase server, and the budget's accounts.

import { createHandler, type Handler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { memoryLedger } from "../../lib/quota/ledger.ts";
import { METERED } from "../../lib/quota/metered-sources.ts";
import { readSettings } from "../../lib/settings.ts";
import { createSources } from "../../lib/sources.ts";
import { localCache } from "../local-cache.ts";

export interface SharedState {
  readonly tablesPath: string | undefined;
  readonly callerSecret: string;
  readonly accounts: BigInt64Array;
}

export function localHandler({ tablesPath, callerSecret, accounts }: SharedState): Handler {
  const settings = readSettings();
  return createHandler({
    ...settings,
    callerSecret,
    depositDollars: 0,
    ledger: settings.tableName === undefined ? memoryLedger(accounts) : undefined,
    routes: ROUTES,
    sources: createSources({ cache: localCache(), tablesPath }, METERED),
  });
}
