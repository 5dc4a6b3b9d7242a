import { statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bestOfChildren, signed } from "../../bench/best-of-children.ts";
import { CLI } from "../../bench/built.ts";
import { RandomPositions } from "../../bench/positions.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { assetPath } from "../../lib/assets.ts";
import { endingsWith } from "../../lib/chess/ending.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { createLucena } from "../../lib/index.ts";
import { folderStore } from "../../lib/tablebase/files/folders.ts";
import { codeOf, DRAWN, MATED, STALEMATED, throughZeroing, withMove } from "../../lib/tablebase/solved/code.ts";
import { planFor } from "../../lib/tablebase/solved/solver/plan.ts";
import { embeddedTablebase, solvedTablebase } from "../../lib/tablebase/solved/tablebase.ts";
import { run, scratchFolder } from "../support/run.ts";

const tables = (...args) => run(process.execPath, [CLI, "tables", ...args]);

test("an ending with three like pieces is solved, played, listed, verified and read in one round", {
  timeout: 600_000,
}, async () => {
  const folder = join(scratchFolder(), "new");
  const solved = await tables("solve", "knnnk", "--tables", folder);
  expect(solved).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/About \d+ seconds.* of memory and .* of disk/),
  });
  expect((await tables("solve", "KNNNvK", "--tables", folder)).stdout).toBe("1 ending already there: KNNNvK\n");
  expect((await tables("list", "--tables", folder)).stdout).toMatch(/5 pieces: 1 of 110 endings, .*solved/);
  expect(await tables("verify", "--tables", folder)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 of 1"),
  });

  const { nextMove, play } = createLucena({ tablesPath: folder });
  const fen = "8/8/8/4k3/8/8/8/NNN1K3 w";
  const answer = await nextMove({ fen });
  expect(answer).toMatchObject({ source: "solved", category: "win", summary: expect.stringContaining("mates in") });
  expect((await play({ fen, plies: "all" })).moves).toHaveLength(answer.dtm);

  const [context, rng, local] = [
    createContext({ timeLimitMs: 600_000 }),
    new RandomPositions(8),
    folderStore([folder]),
  ];
  const embedded = embeddedTablebase(assetPath("tables"));
  const onDisk = solvedTablebase(local, embedded);
  const stored = (position) => embedded.value(position, context) ?? onDisk.value(position, context);
  for (let round = 0; round < 300; round++) {
    const position = rng.ending("KNNNvK");
    expect(signed(stored(position))).toEqual(bestOfChildren(position, stored));
  }

  let [rounds, underWay] = [0, 0];
  async function read(...args) {
    if (underWay++ === 0) rounds++;
    await new Promise(setImmediate);
    underWay--;
    return local.read(...args);
  }
  const far = solvedTablebase({ isLocal: false, list: async () => local.list(), read }, embedded);
  for (let asked = 0; asked < 20; asked++) {
    const position = rng.ending("KNNNvK");
    rounds = 0;
    const moves = legalMoves(position);
    expect(await far.probeMoves(position, moves, context)).toEqual(onDisk.probeMoves(position, moves, context));
    expect(rounds).toBeLessThanOrEqual(asked === 0 ? 2 : 1);
  }

  const file = join(folder, "KNNNvK.lucena");
  truncateSync(file, statSync(file).size - 1);
  expect(await tables("verify", "--tables", folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("tables solve KNNNvK"),
  });
});

test.each([
  [["KRPPvKR"], 2, "up to 5 pieces"],
  [["--pieces", "6"], 2, "up to 5 pieces"],
  [[], 2, "Name an ending"],
  [["KQvKR"], 0, "built in"],
])("solve %j", async (args, code, words) => {
  const done = await tables("solve", ...args, "--tables", scratchFolder());
  expect([done.code, done.stdout + done.stderr]).toEqual([code, expect.stringContaining(words)]);
});

test("any ending can be solved in 2 GB", () => {
  expect(Math.max(...endingsWith(5).map((ending) => planFor(ending).memoryBytes))).toBeLessThan(2e9);
});

test("a phase that the 50-move rule spoils adds 100 to the one before", () => {
  expect([throughZeroing(codeOf(140, 100)), throughZeroing(codeOf(140, 101))]).toEqual([
    codeOf(141, 1),
    codeOf(141, 101),
  ]);
});

test("a capture en passant undoes a stalemate and a mate, but no other draw", () => {
  const losing = codeOf(20, 1);
  expect([STALEMATED, MATED, DRAWN].map((position) => withMove(position, losing))).toEqual([losing, losing, DRAWN]);
});
