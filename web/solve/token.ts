/**
 * The token that lets the machine's own user solve endings. It arrives in the fragment of the link that the server
 * prints, so no request, log or Referer has it. It leaves the address at once, so that a shared link has none.
 */
import { readItem, TOKEN_KEY, writeItem } from "../state/storage.ts";

export function storedToken(): string {
  const { token } = readItem(TOKEN_KEY);
  return isToken(token) ? token : "";
}

const isToken = (value: unknown): value is string => typeof value === "string" && /^[\w-]+$/.test(value);

/** Moves a token from the address into storage, and says whether it was all that the fragment held. */
function takeToken(): boolean {
  const fields = location.hash.slice(1).split("&");
  const token = fields.find((field) => field.startsWith("token="))?.slice("token=".length);
  if (token === undefined) return false;
  const others = fields.filter((field) => !field.startsWith("token="));
  history.replaceState(history.state, "", `#${others.join("&")}`);
  if (isToken(token)) writeItem(TOKEN_KEY, { token });
  return others.length === 0;
}

/** Call this before the navigation starts, which then never sees a token. */
export function watchForToken(): void {
  takeToken();
  addEventListener("popstate", (event) => {
    if (!takeToken()) return;
    // The player has pasted the link into an open page, and wants to go on with what is on its board.
    event.stopImmediatePropagation();
    history.back();
  });
}
