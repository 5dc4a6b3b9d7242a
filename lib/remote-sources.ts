// Puts together the tablebases that reach beyond this process: the cache of answers and the tablebase server.
// `sources.ts` loads this module when the local tables first fail to answer, so that a cold start does not wait for it.

import type { Chess } from "chessops/chess";
import type { Tablebase } from "./analysis/tablebase.ts";
import type { Clock } from "./clock.ts";
import type { TablebaseLimits } from "./settings.ts";
import { AnswerCache, cacheTablebase, withCaching } from "./tablebase/cache/answers.ts";
import type { Cache, SharedCache } from "./tablebase/cache/cache.ts";
import { memoryCache } from "./tablebase/cache/memory.ts";
import { FleetPacer, unpaced } from "./tablebase/lichess/pacer.ts";
import { isWorthAsking, TablebaseServer } from "./tablebase/lichess/server.ts";

export interface RemoteOptions {
  readonly url: string;
  readonly limits: TablebaseLimits;
  readonly cache: Cache | undefined;
  readonly clock: Clock;
  readonly syzygy: Tablebase;
  /** `isAsked` tells for which positions the server is called at all. */
  readonly wrapServer: ((server: Tablebase, isAsked: (position: Chess) => boolean) => Tablebase) | undefined;
}

export type RemoteTablebases = Record<"cache" | "syzygy" | "upstream", Tablebase>;

export function remoteTablebases({ url, limits, cache, clock, syzygy, wrapServer }: RemoteOptions): RemoteTablebases {
  const answers = new AnswerCache(cache, clock);
  const pacer =
    limits === "off" ? unpaced(clock) : new FleetPacer(cache?.swap ? (cache as SharedCache) : memoryCache(), clock);
  const server = new TablebaseServer(url, pacer, answers, clock);
  return {
    cache: cacheTablebase(answers, isWorthAsking),
    syzygy: withCaching(answers, syzygy),
    upstream: wrapServer && url !== "off" ? wrapServer(server, isWorthAsking) : server,
  };
}
