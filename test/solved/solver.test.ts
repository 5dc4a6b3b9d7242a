import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, test, vi } from "vitest";
import { CLI } from "../../bench/built.ts";
import { codesIn, readTable } from "../../bench/table-census.ts";
import { assetPath } from "../../lib/assets.ts";
import { codeOf, DRAWN, isDraw } from "../../lib/tablebase/solved/code.ts";
import { bestExit, EXIT_CODES, EXITS } from "../../lib/tablebase/solved/solver/exit.ts";
import { estimateFor, planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../../lib/tablebase/solved/solver/schedule.ts";
import { fileOf, packBlock } from "../../lib/tablebase/solved/solver/table-io.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), availableParallelism: () => 3 }));
vi.setConfig({ testTimeout: 120_000 });

const built = (ending) => readFileSync(assetPath("tables", `${ending}.lucena`));

/** Solves endings in real worker threads, on a machine of three cores. */
async function solve(endings, { memoryBytes = 1e12, read = built } = {}) {
  const [files, fractions, workers] = [new Map(), [], []];
  await solveAll(endings.map(planFor), {
    memoryBytes,
    startWorker(options) {
      workers.push(new Worker(join(dirname(CLI), "solver-worker.mjs"), options));
      return workers.at(-1);
    },
    read: async (ending) => files.get(ending) ?? read(ending),
    write: async (ending, file) => void files.set(ending, file),
    report: (fraction) => fractions.push(fraction),
  });
  return { files, fractions, threads: workers.length };
}

test("a win that leads only into endings which the 50-move rule spoils is cursed", async () => {
  const spoil = (codes) => codes.map((code) => (isDraw(code) ? code : code + 100));
  const read = (ending) =>
    fileOf(
      ending,
      [0, 1].map((table) => packBlock(spoil(readTable(ending, table, built(ending))))),
    );
  const decisive = (file) => codesIn("KPvK", file).filter((code) => !isDraw(code));
  const expected = decisive(built("KPvK")).map((code) => code + 100);
  const { files } = await solve(["KPvK"], { read });
  expect(new Set(decisive(files.get("KPvK")))).toEqual(new Set(expected));
});

// Each exit is given by the opponent's code after it.
test.each([
  ["a cursed win", [codeOf(140, 101), DRAWN], 141, 101],
  ["a quick cursed win and a slow clean one", [codeOf(120, 102), codeOf(140, 100)], 121, 1],
  ["a loss", [codeOf(139, 99)], 140, 1],
  ["a quick blessed loss and a slow true one", [codeOf(121, 101), codeOf(139, 99)], 140, 101],
])("exits that are %s have the best of each distance", (_, codes, dtm, dtz) => {
  const exit = codes.map((code) => EXITS[code]).reduce(bestExit);
  expect(EXIT_CODES[exit]).toBe(codeOf(dtm, dtz));
});

// The first has like pieces and one large slice. The second has many small slices, and captures en passant.
test.each([
  [0, 1],
  [1e12, 3],
])("with %i bytes of memory, %i of three cores work, and the files are the same", async (memoryBytes, expected) => {
  const { files, threads } = await solve(["KBBvK", "KPvKP"], { memoryBytes });
  expect([threads, files.size]).toEqual([expected, 2]);
  for (const [ending, file] of files) expect(built(ending).equals(file), ending).toBe(true);
});

test("the estimate stays within the free memory, and takes longer for it", () => {
  const roomy = estimateFor(["KRPvKR"], 1e12);
  const tight = estimateFor(["KRPvKR"], roomy.memoryBytes - 1);
  expect([roomy.threads, tight.threads]).toEqual([3, 2]);
  expect(tight.memoryBytes).toBeLessThan(roomy.memoryBytes);
  expect(tight.seconds).toBeGreaterThan(roomy.seconds);
});

test("an ending waits for those that it needs, and progress rises to the whole", async () => {
  const { files, fractions } = await solve(["KPvK", "KQvK"]);
  expect([...files.keys()]).toEqual(["KQvK", "KPvK"]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBeCloseTo(1);
});

test("a damaged table that is needed stops all threads, and is named", async () => {
  const damaged = built("KRvK");
  damaged[damaged.length - 1] ^= 1;
  const read = (ending) => (ending === "KRvK" ? damaged : built(ending));
  await expect(solve(["KPvK"], { read })).rejects.toThrow("The table of KRvK cannot be used: its block 1 is damaged.");
});

test("a table that cannot be read stops all threads", async () => {
  await expect(solve(["KPvK"], { read: () => Promise.reject(new Error("gone")) })).rejects.toThrow("gone");
});
