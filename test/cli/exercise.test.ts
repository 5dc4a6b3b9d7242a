import { expect, test } from "vitest";
import { CLI } from "../../bench/built.ts";
import { exercise } from "../../lib/index.ts";
import { run, scratchFolder } from "../support/run.ts";

const lucena = (line) =>
  run(process.execPath, [CLI, "exercise", ...line.split(" ")], { env: { CACHE_DIR: scratchFolder() } });

test("--json gives the library's answers, one seed after another", async () => {
  const { stdout } = await lucena("KR vs KP --goal win --seed 7 --count 2 --json");
  const expected = [7, 8].map((seed) => exercise({ ending: "KRvKP", goal: "win", seed }));
  expect(stdout.trim().split("\n").map(JSON.parse)).toEqual(await Promise.all(expected));
});

test("a worksheet has different diagrams and, apart, their solutions", async () => {
  const { stdout } = await lucena("KPvK --count 20 --seed 1 --format markdown");
  const [tasks, solutions] = stdout.split("\n## Solutions\n");
  expect(tasks.match(/^## Exercise \d+: (?:White|Black) to move and win\n\n\| Rank /gm)).toHaveLength(20);
  expect(new Set(tasks.match(/`.*`/g)).size).toBe(20);
  expect(tasks).not.toContain("wins with");
  expect(solutions.match(/^### Solution \d+\n\n\w+ wins with /gm)).toHaveLength(20);
  expect(solutions).not.toMatch(/^\d+\. /m);
});

test.each([
  ["--count 0", 2, "from 1 to 1000"],
  ["--count 2 --format svg", 2, "one exercise"],
  ["KPvK --ending KRvK", 2, "given twice"],
  ["KRPvKR", 4, "lucena tables pull KRPvKR"],
])("%s is refused", async (line, code, words) => {
  expect(await lucena(line)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(words) });
});
