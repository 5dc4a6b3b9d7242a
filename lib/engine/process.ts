/**
 * Runs a UCI engine in a child process. Even the bundled Stockfish cannot share ours: its loader changes globals, a
 * search blocks its thread, and a crash must not take the service down.
 */
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";

const KEPT_ERROR_CHARACTERS = 700;

export interface EngineProgram {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Record<string, string | undefined>;
  /** How long it may take to start, or to take new options. */
  readonly startMs: number;
}

interface AskOptions {
  /** The word with which the engine's last line starts. */
  readonly until: "uciok" | "readyok" | "bestmove";
  readonly timeoutMs: number;
  /** Stops a search. The engine then has `graceMs` to give its best move so far. */
  readonly signal?: AbortSignal | undefined;
  readonly graceMs?: number;
  onLine?(text: string): void;
}

/** The engine's path names nothing that can be run, so a second attempt would not help. */
export class WrongEnginePath extends Error {}

const PATH_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "There is no program at",
  EACCES: "Lucena may not run the file or folder",
};

export class UciProcess {
  alive = true;
  /** Why the process ended, if that happened between two searches. The next search reports it. */
  idleFailure: Error | undefined;
  private readonly child;
  private standardError = "";
  private listener: { line(text: string): void; end(reason: Error): void } | undefined;

  constructor({ command, args, env }: EngineProgram) {
    // The engine needs no cleaning up, because it exits when its input closes.
    this.child = spawn(command, args, { env });
    this.child.on("error", (error: NodeJS.ErrnoException) => {
      const fault = PATH_FAULTS[error.code ?? ""];
      this.stop(fault ? new WrongEnginePath(`${fault} "${command}".`) : error);
    });
    // Unlike "exit" and a broken pipe, "close" comes after the last of its standard error.
    this.child.on("close", (code, signal) => this.stop(new Error(`The engine ended with ${signal ?? code}.`)));
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.standardError = (this.standardError + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.listener?.line(line));
    // An idle engine must not keep the program running. During a search, the timeout's timer keeps it running.
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, ...([stdin, stdout, stderr] as Socket[])]) handle.unref();
  }

  /** Sends commands, and resolves to the last line of the answer. An engine that is late is killed. */
  ask(commands: readonly string[], { until, timeoutMs, signal, graceMs, onLine }: AskOptions): Promise<string> {
    return new Promise<string>((resolve, reject) => {
      if (!this.alive) return reject(this.idleFailure ?? new Error("The engine has ended."));
      let hasLine = false;
      const giveUp = () => this.stop(new Error("The engine did not answer in time."));
      const timers = [setTimeout(giveUp, timeoutMs)];
      const startGrace = () => timers.push(setTimeout(giveUp, graceMs));
      if (signal?.aborted) startGrace();
      else signal?.addEventListener("abort", startGrace);
      const sendStop = () => this.child.stdin.write("stop\n");
      const settle = (finish: () => void) => {
        signal?.removeEventListener("abort", sendStop);
        signal?.removeEventListener("abort", startGrace);
        for (const timer of timers) clearTimeout(timer);
        this.listener = undefined;
        finish();
      };
      this.listener = {
        line(text) {
          // `stop` is held back until the first line, because an engine that stops sooner has no score to give.
          if (!hasLine && text.includes(" pv ")) {
            hasLine = true;
            if (signal?.aborted) sendStop();
            else signal?.addEventListener("abort", sendStop);
          }
          onLine?.(text);
          if (text.startsWith(until)) settle(() => resolve(text));
        },
        end: (reason) => settle(() => reject(reason)),
      };
      this.child.stdin.write(`${commands.join("\n")}\n`);
    });
  }

  stop(reason: Error): void {
    if (!this.alive) return;
    this.alive = false;
    this.child.kill("SIGKILL");
    const said = this.standardError.trim();
    const end = said ? new Error(`${reason.message} Its standard error: ${said}`) : reason;
    if (this.listener) this.listener.end(end);
    else if (this.child.exitCode !== null || this.child.signalCode !== null) this.idleFailure = end;
  }
}
