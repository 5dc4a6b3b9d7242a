/**
 * Accounts that refill with time. Each is one number: the time, in milliseconds since the epoch, at which all that
 * it has spent is made up for. Changes are atomic, so instances never have to take turns.
 */
export interface Ledger {
  /** Zero for an account that is new. */
  dueAt(id: string): Promise<number>;
  /** Moves that time on from now, unless another has just done so, and says whether it did. */
  restart(id: string, milliseconds: number, now: number): Promise<boolean>;
  add(id: string, milliseconds: number, now: number): Promise<void>;
}

/** For one process with few callers: it forgets none. */
export function memoryLedger(): Ledger {
  const accounts = new Map<string, number>();
  const dueAt = (id: string) => accounts.get(id) ?? 0;
  return {
    dueAt: async (id) => dueAt(id),
    async restart(id, milliseconds, now) {
      if (dueAt(id) >= now) return false;
      accounts.set(id, now + milliseconds);
      return true;
    },
    async add(id, milliseconds) {
      accounts.set(id, dueAt(id) + milliseconds);
    },
  };
}
