import type { RequestContext } from "../../analysis/context.ts";
import { Problem } from "../../problem.ts";
import { TooManyReads } from "./fetcher.ts";

export const REST_MS = 5000;

/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Leaves a store alone for a while after it fails, so that only one request waits for it in vain. */
export class Breaker {
  private restsUntil = 0;

  constructor(private readonly onFailure: () => void) {}

  allows(context: RequestContext): boolean {
    return Date.now() >= this.restsUntil && context.timeLeft() > 0;
  }

  /**
   * Whether the work succeeds while the request lasts. It goes on after that, since other requests may share it and
   * a store that hangs must still be found out.
   */
  succeeds(work: Promise<void>, context: RequestContext): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const end = (succeeded: boolean): void => {
        clearTimeout(timer);
        context.signal?.removeEventListener("abort", giveUp);
        resolve(succeeded);
      };
      const giveUp = (): void => end(false);
      // A timer may fire a millisecond early.
      const timer = setTimeout(giveUp, Math.min(context.timeLeft() + 1, LONGEST_TIMER_MS));
      if (context.signal?.aborted) giveUp();
      context.signal?.addEventListener("abort", giveUp);
      work.then(
        () => end(true),
        (error) => {
          // A problem means that this request may not read the store. The store itself has not failed.
          if (error instanceof Problem) reject(error);
          else this.report(error, context);
          giveUp();
        },
      );
    });
  }

  private report(error: unknown, { observer }: RequestContext): void {
    if (error instanceof TooManyReads) observer.warn("A position takes too many reads of the table files", error);
    else if (Date.now() >= this.restsUntil) {
      this.restsUntil = Date.now() + REST_MS;
      this.onFailure();
      observer.warn("The table files cannot be read just now", error);
    }
  }
}
