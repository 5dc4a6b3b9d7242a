import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { codesIn } from "../../bench/table-census.ts";
import { assetPath } from "../../lib/assets.ts";
import { codeOf, DRAWN, isDraw } from "../../lib/tablebase/solved/code.ts";
import { bestExit, EXITS, exitMatePlies, exitZeroingPlies } from "../../lib/tablebase/solved/solver/exit.ts";
import { planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { solveAll } from "../../lib/tablebase/solved/solver/schedule.ts";
import { solve } from "../../lib/tablebase/solved/solver/solve.ts";
import { readTable, writeFile } from "../../lib/tablebase/solved/solver/table-io.ts";
import { BLOCK_ENTRIES } from "../../lib/tablebase/solved/table-file.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), availableParallelism: () => 3 }));

const built = (ending) => readFileSync(assetPath("tables", `${ending}.lucena`));
const filesFor = (ending) => new Map(planFor(ending).needs.map((needed) => [needed, built(needed)]));

test("a win that leads only into endings which the 50-move rule spoils is cursed", async () => {
  const files = filesFor("KPvK");
  for (const [ending, file] of files) {
    const spoiled = (table) => {
      const codes = new Uint16Array(BLOCK_ENTRIES);
      readTable(ending, table, file, codes);
      return codes.map((code) => (isDraw(code) ? code : code + 100));
    };
    files.set(ending, await writeFile(ending, spoiled));
  }
  const decisive = (file) => codesIn("KPvK", file).filter((code) => !isDraw(code));
  const expected = decisive(built("KPvK")).map((code) => code + 100);
  expect(new Set(decisive(await solve("KPvK", files)))).toEqual(new Set(expected));
});

// Each exit is given by the opponent's code after it.
test.each([
  ["a cursed win", [codeOf(140, 101), DRAWN], 141, 101],
  ["a quick cursed win and a slow clean one", [codeOf(120, 102), codeOf(140, 100)], 121, 1],
  ["a loss", [codeOf(139, 99)], 140, 1],
  ["a quick blessed loss and a slow true one", [codeOf(121, 101), codeOf(139, 99)], 140, 101],
])("exits that are %s have the best of each distance", (_, codes, dtm, dtz) => {
  const exit = codes.map((code) => EXITS[code]).reduce(bestExit);
  expect([exitMatePlies(exit), exitZeroingPlies(exit)]).toEqual([dtm, dtz]);
});

/** Schedules plans on workers that do nothing, and returns the endings that were running as each one started. */
async function schedule(plans, memoryBytes) {
  const [running, starts] = [new Set(), []];
  function startWorker({ workerData }) {
    starts.push([...running.add(workerData.ending)].join(" "));
    const worker = Object.assign(new EventEmitter(), { terminate: async () => running.delete(workerData.ending) });
    setImmediate(() => worker.emit("message", new Uint8Array()));
    return worker;
  }
  await solveAll(plans, {
    memoryBytes,
    startWorker,
    read: async () => new Uint8Array(),
    async write() {},
    report() {},
  });
  return starts;
}

const plan = (ending, needs = []) => ({ ending, needs, seconds: 1, memoryBytes: 100, fileBytes: 1 });

test.each([
  [50, 1],
  [199, 1],
  [200, 2],
  [1000, 3],
])("with %i bytes and three cores, %i endings of 100 bytes are solved at a time", async (memoryBytes, most) => {
  const starts = await schedule(
    ["KQvK", "KRvK", "KBvK", "KNvK"].map((ending) => plan(ending)),
    memoryBytes,
  );
  expect([starts.length, Math.max(...starts.map((running) => running.split(" ").length))]).toEqual([4, most]);
});

test("an ending waits for those that it needs", async () => {
  expect(await schedule([plan("KPvK", ["KQvK"]), plan("KQvK")], 1000)).toEqual(["KQvK", "KPvK"]);
});
