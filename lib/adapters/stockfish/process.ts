import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";

/**
 * A UCI engine in a process of its own. Stockfish's loader changes globals, a search blocks its thread,
 * and a crash must take nothing else with it.
 */
export class UciProcess {
  alive = true;
  private readonly child;
  private listener: { line(text: string): void; end(reason: Error): void } | undefined;

  constructor(script: string) {
    // An empty environment keeps AWS credentials and NODE_OPTIONS from it. It exits when its input closes.
    this.child = spawn(process.execPath, [script], { env: {}, stdio: ["pipe", "pipe", "ignore"] });
    this.child.on("error", (error) => this.stop(error));
    this.child.on("exit", (code, signal) => this.stop(new Error(`The engine ended with ${signal ?? code}.`)));
    this.child.stdin.on("error", (error) => this.stop(error));
    createInterface({ input: this.child.stdout }).on("line", (line) => this.listener?.line(line));
    // An idle engine must not keep its user's program running. During a search the timer does.
    for (const handle of [this.child, this.child.stdin as Socket, this.child.stdout as Socket]) handle.unref();
  }

  /**
   * Sends commands that end in `go`, and resolves to the lines up to `bestmove`. The signal asks for the best move
   * so far. A late engine is killed.
   */
  search(commands: readonly string[], timeoutMs: number, signal?: AbortSignal): Promise<string[]> {
    return new Promise<string[]>((resolve, reject) => {
      const lines: string[] = [];
      const timer = setTimeout(() => this.stop(new Error("The engine did not answer in time.")), timeoutMs);
      const hurry = () => this.child.stdin.write("stop\n");
      const settle = (finish: () => void) => {
        signal?.removeEventListener("abort", hurry);
        clearTimeout(timer);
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
          if (text.startsWith("bestmove")) settle(() => resolve(lines));
        },
        end: (reason) => settle(() => reject(reason)),
      };
      this.child.stdin.write(`${commands.join("\n")}\n`);
    });
  }

  stop(reason: Error): void {
    this.alive = false;
    this.child.kill("SIGKILL");
    this.listener?.end(reason);
  }
}
