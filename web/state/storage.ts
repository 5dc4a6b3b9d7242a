/**
 * The page's keys in `localStorage`, as a slice of the state. Changes made in other tabs show up here too.
 * Where the browser forbids storage or is full, the values last until the page is closed.
 */
import { createSlice } from "./store.ts";

/** The 1 is the version of the format, which docs/trainer.md describes. */
export const PREFIX = "lucena/1/";

/** The key of the local server's token, which is a secret and no part of the player's progress. */
export const TOKEN_KEY = "server";

/** The stored texts, by their keys without the prefix. */
export type Items = ReadonlyMap<string, string>;

const storage = createSlice({ items: new Map<string, string>(), persistent: true });

export const storedItems = (): Items => storage.get().items;

/** False once the browser has refused to store something. */
export const isPersistent = (): boolean => storage.get().persistent;

/** The fields of a stored JSON object. A missing or damaged item has none. */
export function readItem(key: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(storedItems().get(key) ?? "{}") };
  } catch {
    return {};
  }
}

export function writeItems(written: readonly (readonly [key: string, fields: object])[]): void {
  const items = new Map(storedItems());
  let persistent = isPersistent();
  for (const [key, fields] of written) {
    const text = JSON.stringify(fields);
    items.set(key, text);
    try {
      localStorage.setItem(PREFIX + key, text);
    } catch {
      persistent = false;
    }
  }
  storage.set({ items, persistent });
}

export const writeItem = (key: string, fields: object): void => writeItems([[key, fields]]);

function load(): void {
  const persistent = isPersistent();
  // Values that the browser refused to store exist only here, so they must not be dropped.
  const items = new Map(persistent ? [] : storedItems());
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(PREFIX)) items.set(key.slice(PREFIX.length), text);
    }
    storage.set({ items, persistent });
  } catch {
    storage.set({ items, persistent: false });
  }
}

load();
addEventListener("storage", load);
// A page that comes back from the browser's back/forward cache has missed the events of other tabs.
addEventListener("pageshow", ({ persisted }) => persisted && load());
