/**
 * The page's one state. It is divided into slices, and each slice belongs to the module that created it.
 * A change to any slice draws the whole page again, and Preact works out what differs.
 */
import { useLayoutEffect, useState } from "preact/hooks";

export interface Slice<Value> {
  get(): Value;
  set(value: Value): void;
}

const listeners = new Set<() => void>();

export function createSlice<Value>(initial: Value): Slice<Value> {
  let current = initial;
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
  };
}

/** Calls the listener after every change, until the function that this returns is called. */
export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Draws the calling component again after every change. Only the root of a page needs it. */
export function useStore(): void {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => subscribe(() => setChanges((count) => count + 1)), []);
}
