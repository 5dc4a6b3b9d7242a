import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI } from "../../bench/built.ts";
import { scratchFolder } from "../support/run.ts";

/** The built engine, after its greeting. */
export async function startEngine(env = {}, [program, ...args] = [process.execPath, CLI, "uci"]) {
  const child = spawn(program, args, { env: { ...process.env, CACHE_DIR: scratchFolder(), ...env } });
  const ended = once(child, "exit");
  onTestFinished(() => void child.kill());
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** Sends commands, and collects the lines up to the one that starts with `last`. */
  async function ask(commands, last = "bestmove") {
    child.stdin.write(`${commands}\n`);
    const lines = [];
    while (!lines.at(-1)?.startsWith(last)) {
      const { value, done } = await output.next();
      if (done) throw new Error(`The engine ended after: ${lines.join("\n")}`);
      lines.push(value);
    }
    const score = lines.findLast((line) => line.includes(" score "))?.match(/score (\w+ -?\d+)/)[1];
    return { lines, score, move: lines.at(-1).split(" ")[1] };
  }
  return { ask, ended, child, greeting: (await ask("uci", "uciok")).lines };
}
