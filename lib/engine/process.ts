import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { nodeEnvironment } from "../settings.ts";

const KEPT_ERROR_CHARACTERS = 700;

interface Watch {
  readonly timeoutMs: number;
  /** Asks for the best move so far, within `graceMs`. */
  readonly signal: AbortSignal | undefined;
  readonly graceMs: number;
  onLine(text: string): void;
}

/**
 * A UCI engine in a process of its own. Stockfish's loader changes globals, a search blocks its thread,
 * and a crash must take nothing else with it.
 */
export class UciProcess {
  alive = true;
  /** Why it ended, where that was between searches and nobody has heard of it. */
  unheardEnd: Error | undefined;
  private readonly child;
  private standardError = "";
  private listener: { line(text: string): void; end(reason: Error): void } | undefined;

  constructor(script: string) {
    // It gets neither AWS credentials nor NODE_OPTIONS. It exits when its input closes.
    this.child = spawn(process.execPath, [script], { env: nodeEnvironment() });
    this.child.on("error", (error) => this.stop(error));
    // Unlike "exit" and a broken pipe, "close" comes after the last of its standard error.
    this.child.on("close", (code, signal) => this.stop(new Error(`The engine ended with ${signal ?? code}.`)));
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.standardError = (this.standardError + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.listener?.line(line));
    // An idle engine must not keep its user's program running. During a search the timer does.
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, ...([stdin, stdout, stderr] as Socket[])]) handle.unref();
  }

  /** Sends commands that end in `go`, and resolves to the lines up to `bestmove`. A late engine is killed. */
  search(commands: readonly string[], { timeoutMs, signal, graceMs, onLine }: Watch): Promise<string[]> {
    return new Promise<string[]>((resolve, reject) => {
      const lines: string[] = [];
      const giveUp = () => this.stop(new Error("The engine did not answer in time."));
      const timers = [setTimeout(giveUp, timeoutMs)];
      const startGrace = () => timers.push(setTimeout(giveUp, graceMs));
      if (signal?.aborted) startGrace();
      else signal?.addEventListener("abort", startGrace);
      const hurry = () => this.child.stdin.write("stop\n");
      const settle = (finish: () => void) => {
        signal?.removeEventListener("abort", hurry);
        signal?.removeEventListener("abort", startGrace);
        for (const timer of timers) clearTimeout(timer);
        this.listener = undefined;
        finish();
      };
      this.listener = {
        line(text) {
          // An engine that is stopped before its first score has none to give.
          if (text.includes(" pv ") && !lines.some((line) => line.includes(" pv "))) {
            if (signal?.aborted) hurry();
            else signal?.addEventListener("abort", hurry);
          }
          lines.push(text);
          onLine(text);
          if (text.startsWith("bestmove")) settle(() => resolve(lines));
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
    else if (this.child.exitCode !== null || this.child.signalCode !== null) this.unheardEnd = end;
  }
}
