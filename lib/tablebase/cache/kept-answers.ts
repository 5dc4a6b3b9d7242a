import { LRUCache } from "lru-cache";
import type { Observer } from "../../analysis/observer.ts";
import type { CanonicalPosition } from "../../chess/symmetry.ts";
import type { Clock } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import { type Cache, reportCacheFailure } from "./cache.ts";
import { hasExpired, openItem, sealItem } from "./item.ts";
import { type FactsRecord, hasUnknown, type MainlineRecord } from "./records.ts";

export type AnswerRecord = FactsRecord | MainlineRecord;

export const factsId = (twin: CanonicalPosition): string => twin.key;
export const mainlineId = (twin: CanonicalPosition): string => `mainline ${twin.key}`;

const UNKNOWN_LIFETIME_S = 7 * 24 * 60 * 60;
const REMEMBERED_ITEMS = 5000;

/** The answers of slow sources: in memory and, where there is one, in the cache. A cache that fails is only logged. */
export class KeptAnswers {
  private readonly memory = new LRUCache<string, { record: AnswerRecord; expiresAt: number | undefined }>({
    max: REMEMBERED_ITEMS,
  });

  constructor(
    private readonly cache: Cache | undefined,
    private readonly clock: Clock,
  ) {}

  /** From memory alone. */
  recall<Kept extends AnswerRecord>(id: string): Kept | undefined {
    const remembered = this.memory.get(id);
    return remembered && !hasExpired(remembered, this.clock.now()) ? (remembered.record as Kept) : undefined;
  }

  async read<Kept extends AnswerRecord>(id: string, observer: Observer, consistent = false): Promise<Kept | undefined> {
    const remembered = this.recall<Kept>(id);
    if (remembered !== undefined) return remembered;
    try {
      const item = await this.cache?.get(id, consistent);
      const record = openItem<Kept>(id, item, this.clock.now());
      if (record !== undefined) this.memory.set(id, { record, expiresAt: item?.expiresAt });
      return record;
    } catch (error) {
      // A problem means that this request may not read the cache. The cache itself has not failed.
      if (error instanceof Problem) throw error;
      return reportCacheFailure(observer, error);
    }
  }

  /** To be awaited, because Lambda freezes after the reply, and because the next lease holder must find it. */
  async keep(id: string, record: AnswerRecord, observer: Observer): Promise<void> {
    const expiresAt = hasUnknown(record) ? Math.floor(this.clock.now() / 1000) + UNKNOWN_LIFETIME_S : undefined;
    this.memory.set(id, { record, expiresAt });
    try {
      await this.cache?.set(id, sealItem(id, record, expiresAt));
    } catch (error) {
      reportCacheFailure(observer, error);
    }
  }
}
