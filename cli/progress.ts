/** A progress bar on standard error. It is drawn only if that is a terminal. */
const WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export interface ProgressBar {
  /** Without a fraction, as for a pipe of unknown length, the bar's one block moves back and forth. */
  show(fraction: number | undefined, note: string): void;
  clear(): void;
}

export function progressBar(label: string): ProgressBar {
  let drawnAt = 0;
  let visible = false;
  return {
    show(fraction, note) {
      const now = Date.now();
      if (!process.stderr.isTTY || (visible && now - drawnAt < REDRAW_MS)) return;
      const swing = Math.abs((Math.floor(now / REDRAW_MS) % (2 * WIDTH - 2)) - WIDTH + 1);
      const filled =
        fraction === undefined ? `${"░".repeat(swing)}█` : "█".repeat(Math.round(Math.min(fraction, 1) * WIDTH));
      process.stderr.write(`${CLEAR_LINE}${label} ${filled.padEnd(WIDTH, "░")} ${note}`);
      [drawnAt, visible] = [now, true];
    },
    clear() {
      if (visible) process.stderr.write(CLEAR_LINE);
      visible = false;
    },
  };
}
