// Measures time and memory for the benchmarks, in this process and in others.

import { spawnSync } from "node:child_process";
import { inRoot } from "../build/paths.ts";

export interface Timing {
  microseconds: number;
  bytes: number;
}

/** The mean over the second half of the inputs. The first half warms up, so no timed input was seen before. */
export async function time<Input>(inputs: readonly Input[], work: (input: Input) => unknown): Promise<Timing> {
  const half = Math.floor(inputs.length / 2);
  for (const input of inputs.slice(0, half)) await work(input);
  const timed = inputs.slice(half);
  let bytes = 0;
  const began = performance.now();
  for (const input of timed) {
    const result = await work(input);
    // Counting a string's bytes also makes V8 join its pieces, as sending it would.
    if (typeof result === "string" || result instanceof Uint8Array) bytes += Buffer.byteLength(result);
  }
  return { microseconds: ((performance.now() - began) * 1000) / timed.length, bytes: bytes / timed.length };
}

/** The same measurement of a peer in `peers.py`, or nothing where it is not installed. */
export function timePeer(
  job: "markdown" | "svg" | "png" | "ranking" | "fathom",
  fens: readonly string[],
): Timing | undefined {
  const python = process.env.PYTHON ?? "python3";
  const { stdout, stderr, status, error } = spawnSync(python, [inRoot("bench/peers.py"), job], {
    input: fens.join("\n"),
    encoding: "utf8",
  });
  if (error) return undefined;
  if (status !== 0) throw new Error(stderr);
  return (JSON.parse(stdout) as Timing | null) ?? undefined;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

/** Runs the contenders by turns, so that a slow spell of the machine hits all alike, and gives each one's median. */
export async function byTurns<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => number | Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<(round: number) => number | Promise<number>>(contenders).map(([name, run]) => ({
    name,
    run,
    values: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) for (const { run, values } of entries) values.push(await run(round));
  return Object.fromEntries(entries.map(({ name, values }) => [name, median(values)])) as Record<Name, number>;
}

/** Runs Node to its end, in a bare environment: NODE_EXTRA_CA_CERTS alone can triple its start. */
export function runNode(args: readonly string[], input = ""): { microseconds: number; stdout: string; stderr: string } {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { TABLEBASE_URL: "off" },
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { microseconds: (performance.now() - began) * 1000, stdout, stderr };
}

/** The peak resident memory of a Node process, in bytes. Its own high-water mark starts at that of its parent, so it is sampled. */
export function peakMemory(args: readonly string[], input = ""): number {
  const sampler = `let peak = 0; const look = () => { peak = Math.max(peak, process.memoryUsage.rss()) };
    setInterval(look, 20).unref(); process.on("exit", () => { look(); console.error(peak) });`;
  return Number(
    runNode(["--import", `data:text/javascript,${encodeURIComponent(sampler)}`, ...args], input)
      .stderr.trim()
      .split("\n")
      .at(-1),
  );
}

/** The time of one run. */
export async function microsecondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) * 1000;
}
