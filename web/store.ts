import { addressOf } from "./address.ts";
import { errands } from "./errand.ts";
import type { Session } from "./session.ts";

// The session on the page. Each game has an entry in the browser's history, which holds all of it.

/** Raised whenever `Session` changes its shape. An entry of another version is opened from its address. */
const VERSION = 1;
/** Browsers refuse a flood of changes to the history, such as a held arrow key makes. */
const QUIET_MS = 150;

let current: Session;
let unsaved: ReturnType<typeof setTimeout> | undefined;

/** `change` follows every change. `arrive` follows it where another game has come on the board. */
export const listeners = { change(): void {}, arrive(): void {} };

export const session = (): Session => current;

function write(method: "pushState" | "replaceState"): void {
  clearTimeout(unsaved);
  unsaved = undefined;
  history[method]({ version: VERSION, session: current }, "", location.pathname + addressOf(current));
}

export function update(next: Session, save: "now" | "soon" = "now"): void {
  current = next;
  clearTimeout(unsaved);
  if (save === "now") write("replaceState");
  else unsaved = setTimeout(() => write("replaceState"), QUIET_MS);
  listeners.change();
}

/** Puts another game on the board. Unless it `replaces` this one, Back returns to this one. */
export function open(next: Session, { replaces = false } = {}): void {
  if (unsaved && !replaces) write("replaceState");
  for (const errand of Object.values(errands)) errand.cancel();
  current = next;
  write(replaces ? "replaceState" : "pushState");
  listeners.change();
  listeners.arrive();
  if (!replaces) scrollTo(0, 0);
}

export function savedSession(): Session | undefined {
  return history.state?.version === VERSION ? history.state.session : undefined;
}
