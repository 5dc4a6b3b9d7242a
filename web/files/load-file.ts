/** Gets the text of a file that the player has chosen, whatever its packing and its encoding. */
import { Failure, retryable } from "../failure.ts";
import { pauseIfDue } from "./pause.ts";

const MOST_MEGABYTES = 50;
const TOO_LARGE = `The page opens files of up to ${MOST_MEGABYTES} MB, unpacked. For larger ones, run \`lucena review\`.`;

/** Browsers remember that a script failed to load, so each retry needs a URL of its own. */
let failedLoads = 0;

export async function loadFile(file: File, signal: AbortSignal): Promise<string> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Failure(TOO_LARGE);
  let text = "";
  try {
    const reader: typeof import("./read-file.ts") = await import(
      new URL(`read-file.js#${failedLoads}`, location.href).href
    );
    for await (const part of reader.textOf(file)) {
      text += part;
      if (text.length > MOST_MEGABYTES * 1e6) throw new Failure(TOO_LARGE);
      await pauseIfDue(signal);
    }
  } catch (error) {
    // The reader's script has its own copy of the Problem class, so `instanceof` would not recognise it.
    if (error instanceof Error && error.name === "Problem") throw new Failure(error.message);
    if (!(error instanceof TypeError)) throw error;
    // This is how an import fails, whether of the reader or of its detector.
    failedLoads++;
    throw retryable("The part of the page that reads files could not be loaded. Are you online?");
  }
  return text;
}
