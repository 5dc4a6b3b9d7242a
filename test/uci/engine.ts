import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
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

/**
 * The path of a small engine that runs `onGo` for each search, but answers the warm-up's searches at once.
 * It writes what it is sent to the file at its own path plus `.log`.
 */
export function scriptedEngine(onGo) {
  const path = join(scratchFolder(), "engine.cjs");
  const script = `#!${process.execPath}
    const replies = { startpos: "e2e4", "1K1k4": "c1d1" };
    let position = "";
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      require("node:fs").appendFileSync(__filename + ".log", line + "\\n");
      if (line === "uci") console.log("option name Hash type spin default 1 min 1 max 9\\noption name Style type string default calm\\noption name Ponder type check default false\\nuciok");
      if (line === "isready") console.log("readyok");
      if (line.startsWith("position")) position = line.includes("1K1k4") ? "1K1k4" : "startpos";
      if (/^go movetime 20\\b/.test(line)) console.log("info depth 1 score cp 0 pv " + replies[position] + "\\nbestmove " + replies[position]);
      else if (line.startsWith("go")) { ${onGo} }
    });`;
  writeFileSync(path, script, { mode: 0o755 });
  return path;
}
