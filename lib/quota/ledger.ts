// A ledger stores accounts that refill with time (the generic cell rate algorithm). Each account is one number, its
// due time: the moment at which the refill will have made up for all that it has spent. Every change is atomic, so
// processes need no locks.

import { crc32 } from "node:zlib";

export interface Ledger {
  /** Milliseconds since the epoch. A new account gives zero. */
  dueAt(id: string): Promise<number>;
  /** Sets a due time that has passed to `now + milliseconds`, and says whether it did. */
  restart(id: string, milliseconds: number, now: number): Promise<boolean>;
  add(id: string, milliseconds: number, now: number): Promise<void>;
}

/** Accounts are found by a hash of their name. With this many slots, two that are in use hardly ever share one. */
const SLOTS = 2 ** 20;

export function createLedgerMemory(): BigInt64Array {
  return new BigInt64Array(new SharedArrayBuffer(SLOTS * BigInt64Array.BYTES_PER_ELEMENT));
}

/** A ledger for one machine. Threads that are given the same memory share its accounts. */
export function memoryLedger(accounts = createLedgerMemory()): Ledger {
  const slotOf = (id: string) => crc32(id) % SLOTS;
  return {
    dueAt: async (id) => Number(Atomics.load(accounts, slotOf(id))),
    async restart(id, milliseconds, now) {
      const slot = slotOf(id);
      const dueAt = Atomics.load(accounts, slot);
      return dueAt < now && Atomics.compareExchange(accounts, slot, dueAt, BigInt(now + milliseconds)) === dueAt;
    },
    async add(id, milliseconds) {
      Atomics.add(accounts, slotOf(id), BigInt(milliseconds));
    },
  };
}
