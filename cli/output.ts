import type { Reply } from "../lib/api/operation.ts";

/** JSON goes on one line, so that a stream of answers is JSON Lines. */
export function printable(body: Reply["body"]): string | Uint8Array {
  return typeof body === "string" || body instanceof Uint8Array ? body : `${JSON.stringify(body)}\n`;
}
