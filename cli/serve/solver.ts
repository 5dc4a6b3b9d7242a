// Solves one ending at a time for the page, while the server goes on answering.

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { SOLVED_PIECES } from "../../lib/analysis/tablebase.ts";
import { type Ending, pieceCount } from "../../lib/chess/ending.ts";
import type { SolveStatus } from "../../lib/http/solve-status.ts";
import { costToSolve, startSolver } from "../solver-process.ts";

interface Job {
  readonly ending: Ending;
  readonly child: ChildProcess;
  readonly startedAt: number;
  readonly estimatedSeconds: number;
  readonly ended: Promise<void>;
  fraction: number;
}

export class Solver {
  private job: Job | undefined;
  private readonly failures = new Map<Ending, string>();

  /** `onTables` is called before anybody is told that tables are there. */
  constructor(
    private readonly tablesPath: string | undefined,
    private readonly onTables: () => void,
  ) {}

  async status(ending: Ending): Promise<SolveStatus> {
    if (pieceCount(ending) > SOLVED_PIECES) return { state: "too-large" };
    if (this.job?.ending === ending) return progressOf(this.job);
    const cost = await costToSolve(ending, this.tablesPath);
    if (cost)
      return this.job ? progressOf(this.job) : { state: "missing", ...cost, failure: this.failures.get(ending) };
    // The tables may also have come from a command in a terminal.
    this.onTables();
    return { state: "ready" };
  }

  async start(ending: Ending): Promise<void> {
    const status = await this.status(ending);
    if (status.state !== "missing" || this.job) return;
    this.failures.delete(ending);
    const child = startSolver(ending, this.tablesPath, "ignore", "pipe");
    const ended = this.awaitEnd(ending, child);
    const job = { ending, child, ended, startedAt: Date.now(), estimatedSeconds: status.seconds, fraction: 0 };
    this.job = job;
    child.on("message", (fraction: number) => {
      job.fraction = fraction;
    });
  }

  /** The tables that are finished stay, so a later start has less to do. */
  async cancel(): Promise<void> {
    this.job?.child.kill();
    await this.job?.ended;
  }

  private async awaitEnd(ending: Ending, child: ChildProcess): Promise<void> {
    try {
      const [[exitCode], message] = await Promise.all([once(child, "exit"), text(child.stderr as Readable)]);
      if (exitCode === 0 || child.killed) return;
      const reason = /^lucena: (.*)/m.exec(message)?.[1];
      this.failures.set(ending, reason ?? "The solver was stopped from outside, perhaps for lack of memory.");
    } catch (error) {
      this.failures.set(ending, `The solver could not start: ${(error as Error).message}`);
    } finally {
      this.job = undefined;
      this.onTables();
    }
  }
}

function progressOf({ ending, fraction, startedAt, estimatedSeconds }: Job): SolveStatus {
  const elapsed = (Date.now() - startedAt) / 1000;
  // The fraction lags behind the work, so the pace so far may shorten the estimate but never lengthens it.
  const seconds = fraction > 0 ? Math.min(estimatedSeconds, elapsed / fraction) : estimatedSeconds;
  return { state: "solving", ending, fraction, secondsLeft: seconds - elapsed };
}
