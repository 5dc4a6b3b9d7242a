/** Repeats a call that the service has asked the page to put off, for jobs that take many calls. */

import { sleep, untilAborted } from "../../lib/clock.ts";
import { Failure } from "../failure.ts";

/** A throttle always opens again, but tables that stay away this many times in a row are down. */
const MOST_OUTAGES = 5;

/** In milliseconds. The random part keeps the pages of a whole class from coming back at the same moment. */
export const retryDelay = (retryAfter: number): number => (retryAfter + Math.random() / 2) * 1000;

/** `onWait` gets the seconds before each wait. */
export async function withRetries<Answer>(
  call: () => Promise<Answer>,
  signal: AbortSignal,
  onWait?: (seconds: number) => void,
): Promise<Answer> {
  for (let outages = 0; ; ) {
    try {
      return await call();
    } catch (error) {
      const { code, retryAfter } = error instanceof Failure ? error.details : {};
      if (signal.aborted || !retryAfter || (code === "tablebase-unavailable" && ++outages > MOST_OUTAGES)) throw error;
      onWait?.(retryAfter);
      await untilAborted(signal, sleep(retryDelay(retryAfter)));
    }
  }
}
