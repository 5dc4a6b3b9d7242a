// Time and waiting: the date, a clock that tests can replace, and a timeout that is safe in a process that gets frozen.

export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

export const SYSTEM_CLOCK: Clock = { now: () => Date.now(), sleep };

/** The date in UTC, such as "2027-01-02". */
export const today = (): string => new Date().toISOString().slice(0, 10);

/** Stops waiting when the signal aborts, although the work itself goes on. */
export function untilAborted<Result>(
  signal: AbortSignal,
  work: Promise<Result>,
  reason = (): unknown => signal.reason,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const fail = () => reject(reason());
    if (signal.aborted) fail();
    signal.addEventListener("abort", fail);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", fail));
  });
}

const TIMEOUT_STEPS = 8;

/**
 * Works like `AbortSignal.timeout`, but hardly counts time in which the process was not running.
 * Lambda freezes a process between requests. A plain timer would fire as it wakes, before the reply that is waiting
 * has been read, and blame a healthy service. This one waits in steps, so a freeze of any length costs one step.
 */
export function timeoutSignal(milliseconds: number): AbortSignal {
  const controller = new AbortController();
  let stepsLeft = TIMEOUT_STEPS;
  const timer = setInterval(() => {
    if (--stepsLeft > 0) return;
    clearInterval(timer);
    controller.abort(new DOMException(`No reply came within ${milliseconds} ms.`, "TimeoutError"));
  }, milliseconds / TIMEOUT_STEPS).unref();
  return controller.signal;
}
