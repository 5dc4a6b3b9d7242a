/** Writes answers to standard output. */
import { once } from "node:events";
import type { Reply } from "../lib/api/operation.ts";
import { EXIT, Failure } from "./failure.ts";

/** JSON goes on one line, so that a stream of answers is JSON Lines. */
export function asOutput(body: Reply["body"]): string | Uint8Array {
  return typeof body === "string" || body instanceof Uint8Array ? body : `${JSON.stringify(body)}\n`;
}

export function refuseBinaryOnTerminal(format: unknown): void {
  if (process.stdout.isTTY && /^(?:png|gif)$/i.test(String(format)))
    throw new Failure(`A terminal cannot show this. Send it to a file: > board.${format}`);
}

/** Waits for a slow reader, so that output never piles up in memory. */
export async function print(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, "drain");
}

/** A reader such as `head` may close the pipe when it has seen enough. Any other failure loses answers. */
export function endWithOutput({ code, message }: NodeJS.ErrnoException): never {
  if (code === "EPIPE") process.exit();
  console.error(`lucena: The output cannot be written: ${message}`);
  process.exit(EXIT.fault);
}
