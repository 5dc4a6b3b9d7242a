// Each thread of `lucena serve` has a handler of its own, as each Lambda instance does. The threads share the cache
// folder, through which they also take turns at the tablebase server, and the budget's accounts.

import { randomUUID } from "node:crypto";
import { createHandler, type Handler } from "../../lib/http/handler.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { createLedgerMemory, memoryLedger } from "../../lib/quota/ledger.ts";
import { METERED } from "../../lib/quota/metered-sources.ts";
import { readSettings } from "../../lib/settings.ts";
import { createSources } from "../../lib/sources.ts";
import { expireFileLists } from "../../lib/tablebase/files/file-list.ts";
import { localCache } from "../local-cache.ts";

export interface SharedState {
  readonly tablesPath: string | undefined;
  readonly dailyBudget: string | undefined;
  readonly callerSecret: string;
  readonly accounts: BigInt64Array;
  /** Its one number goes up when table files have arrived. */
  readonly tablesVersion: Int32Array;
}

export function createSharedState(tablesPath: string | undefined, dailyBudget: string | undefined): SharedState {
  return {
    tablesPath,
    dailyBudget,
    callerSecret: readSettings().callerSecret ?? randomUUID(),
    accounts: createLedgerMemory(),
    tablesVersion: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
}

/** Every thread finds the new files at its next request. */
export function announceTables({ tablesVersion }: SharedState): void {
  Atomics.add(tablesVersion, 0, 1);
}

export function localHandler({ tablesPath, dailyBudget, callerSecret, accounts, tablesVersion }: SharedState): Handler {
  const settings = readSettings();
  const handler = createHandler({
    ...settings,
    dailyBudget,
    callerSecret,
    depositDollars: 0,
    ledger: settings.tableName === undefined ? memoryLedger(accounts) : undefined,
    routes: ROUTES,
    sources: createSources({ cache: localCache(), tablesPath }, METERED),
  });
  let knownVersion = 0;
  return (event) => {
    const version = Atomics.load(tablesVersion, 0);
    if (version !== knownVersion) expireFileLists();
    knownVersion = version;
    return handler(event);
  };
}
