// Time: a clock that tests can replace, and a timeout that is safe in a process that gets frozen.

export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
};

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
