/** Gets the text of a file that the player has chosen, whatever its packing and its encoding. */

import { Failure } from "../failure.ts";
import { retryable } from "../service/api.ts";

const MOST_MEGABYTES = { file: 10, unpacked: 50 };

let failedLoads = 0;

async function loadReader(): Promise<typeof import("./read-file.ts")> {
  try {
    // Browsers remember that a script failed to load, so each retry needs a URL of its own.
    return await import(new URL(`read-file.js#${failedLoads}`, location.href).href);
  } catch {
    failedLoads++;
    throw retryable("The part of the page that reads files could not be loaded. Are you online?");
  }
}

export async function loadFile(file: File, signal: AbortSignal): Promise<string> {
  if (file.size > MOST_MEGABYTES.file * 1e6)
    throw new Failure(`The page opens files of up to ${MOST_MEGABYTES.file} MB.`);
  const { textOf } = await loadReader();
  let text = "";
  try {
    for await (const part of textOf(file)) {
      text += part;
      if (text.length > MOST_MEGABYTES.unpacked * 1e6) {
        throw new Failure(`The page opens files that unpack to at most ${MOST_MEGABYTES.unpacked} MB.`);
      }
    }
  } catch (error) {
    // The reader's script has its own copy of the Problem class, so `instanceof` would not recognise it.
    throw error instanceof Error && error.name === "Problem" ? new Failure(error.message) : error;
  }
  signal.throwIfAborted();
  return text;
}
