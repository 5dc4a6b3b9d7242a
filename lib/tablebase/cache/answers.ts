// Caches the answers of slow sources, in memory and in the `Cache` if there is one, and offers them as a tablebase.

import type { Chess } from "chessops/chess";
import { LRUCache } from "lru-cache";
import type { Observer } from "../../analysis/observer.ts";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { isComplete } from "../../analysis/value.ts";
import { canonicalPosition } from "../../chess/symmetry.ts";
import type { Clock } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import { type Cache, reportCacheFailure } from "./cache.ts";
import { decodeItem, encodeItem, hasExpired } from "./item.ts";
import {
  type AnswerRecord,
  hasUnknown,
  type MainlineRecord,
  mainlineFrom,
  mainlineId,
  type ProbeRecord,
  probeId,
  probeRecord,
  probeResultFrom,
} from "./records.ts";

/** The server gains tables over time, so an answer with unknown values is asked for again after a week. */
const UNKNOWN_LIFETIME_S = 7 * 24 * 60 * 60;
const ITEMS_IN_MEMORY = 5000;

/** If the cache fails, that is logged and the request goes on. */
export class AnswerCache {
  private readonly memory = new LRUCache<string, { record: AnswerRecord; expiresAt: number | undefined }>({
    max: ITEMS_IN_MEMORY,
  });

  constructor(
    private readonly cache: Cache | undefined,
    private readonly clock: Clock,
  ) {}

  fromMemory<Stored extends AnswerRecord>(id: string): Stored | undefined {
    const entry = this.memory.get(id);
    return entry && !hasExpired(entry, this.clock.now()) ? (entry.record as Stored) : undefined;
  }

  async get<Stored extends AnswerRecord>(
    id: string,
    observer: Observer,
    consistent = false,
  ): Promise<Stored | undefined> {
    const inMemory = this.fromMemory<Stored>(id);
    if (inMemory !== undefined) return inMemory;
    try {
      const item = await this.cache?.get(id, consistent);
      const record = decodeItem<Stored>(id, item, this.clock.now());
      if (record !== undefined) this.memory.set(id, { record, expiresAt: item?.expiresAt });
      return record;
    } catch (error) {
      // A problem means that this request may not read the cache. The cache itself has not failed.
      if (error instanceof Problem) throw error;
      return reportCacheFailure(observer, error);
    }
  }

  /** Callers must await this: Lambda freezes after the reply, and the next holder of the lease must find the answer. */
  async set(id: string, record: AnswerRecord, observer: Observer): Promise<void> {
    const expiresAt = hasUnknown(record) ? Math.floor(this.clock.now() / 1000) + UNKNOWN_LIFETIME_S : undefined;
    this.memory.set(id, { record, expiresAt });
    try {
      await this.cache?.set(id, encodeItem(id, record, expiresAt));
    } catch (error) {
      reportCacheFailure(observer, error);
    }
  }
}

/** A tablebase of the cached answers. `mayBeCached` saves the read for positions that no slow source covers. */
export function cacheTablebase(answers: AnswerCache, mayBeCached: (position: Chess) => boolean): Tablebase {
  return {
    source: "cache",
    isLocal: false,
    async probeMoves(position, moves, { observer }) {
      if (!mayBeCached(position)) return undefined;
      const canonical = canonicalPosition(position);
      const record = await answers.get<ProbeRecord>(probeId(canonical), observer);
      return record && probeResultFrom(record, canonical, position, moves);
    },
    async mainline(position, { observer }) {
      if (!fitsTables(position, MOST_SYZYGY_PIECES)) return undefined;
      const canonical = canonicalPosition(position);
      const record = await answers.get<MainlineRecord>(mainlineId(canonical), observer);
      return mainlineFrom(record ?? null, canonical, position);
    },
  };
}

/** Wraps a slow tablebase so that its complete answers are cached. */
export function withCaching(answers: AnswerCache, tablebase: Tablebase): Tablebase {
  return {
    ...tablebase,
    async probeMoves(position, moves, context) {
      const found = await tablebase.probeMoves(position, moves, context);
      if (found && isComplete(found)) {
        const canonical = canonicalPosition(position);
        await answers.set(probeId(canonical), probeRecord(found, moves.map(canonical.uciOf)), context.observer);
      }
      return found;
    },
  };
}
