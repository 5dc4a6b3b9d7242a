/** Measures how quickly the built `lucena uci` answers `stop`, and how long it takes on a very short clock. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "./built.ts";
import { median } from "./measure.ts";
import type { Row } from "./report.ts";

const ROUNDS = 21;

const POSITIONS = {
  "a Stockfish search": "startpos moves e2e4 e7e5",
  "KQvKR after repetitions": "fen 8/8/8/3k4/8/8/7r/Q3K3 w - - 0 1 moves a1a5 d5d4 a5a1 d4d5 a1a5 d5d4 a5a1 d4d5",
};

export async function* uci(): AsyncGenerator<Row> {
  const child = spawn(process.execPath, [CLI, "uci"], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  /** The microseconds from sending the command to the line that starts with `reply`. */
  async function time(command: string, reply: string): Promise<number> {
    const began = performance.now();
    child.stdin.write(`${command}\n`);
    for (let line = ""; !line.startsWith(reply); line = (await lines.next()).value) {
      if (line.startsWith("info string")) console.error(line);
    }
    return (performance.now() - began) * 1000;
  }

  function* rows(work: string, times: number[]): Generator<Row> {
    yield { work: `${work}, median`, ours: median(times), unit: "µs" };
    yield { work: `${work}, worst`, ours: Math.max(...times), unit: "µs" };
  }

  await time("uci", "uciok");
  for (const [name, position] of Object.entries(POSITIONS)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      child.stdin.write(`position ${position}\ngo infinite\n`);
      await sleep(round * 10);
      times.push(await time("stop", "bestmove"));
    }
    yield* rows(`UCI \`stop\` during ${name}`, times);
  }
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push(await time("position startpos\ngo wtime 100 btime 100", "bestmove"));
  yield* rows("UCI move with 100 ms on the clock", times);
  await time("setoption name MultiPV value 5\nisready", "readyok");
  const lineTimes: number[] = [];
  for (const file of "abcdfgh") {
    const king = `${"abcdefgh".indexOf(file) || ""}k${7 - "abcdefgh".indexOf(file) || ""}`;
    lineTimes.push(await time(`position fen 8/8/${king}/8/8/8/8/1NB1K3 w\ngo depth 1`, "bestmove"));
  }
  yield* rows("UCI, five lines to the mate with bishop and knight", lineTimes);
  child.stdin.end("quit\n");
}
