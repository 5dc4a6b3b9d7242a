/** Lets a long job on the page's thread give way to drawing and input, so that the page never freezes. */

const LONGEST_STRETCH_MS = 25;

let stretchStart = 0;

/** Call it between the steps of a job. It costs nothing until the job has run for a while, and throws once aborted. */
export async function pauseIfDue(signal: AbortSignal): Promise<void> {
  if (performance.now() - stretchStart > LONGEST_STRETCH_MS) {
    // A message arrives at once even in a hidden tab, where browsers slow timers down to one a second.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(undefined);
    });
    stretchStart = performance.now();
  }
  signal.throwIfAborted();
}
