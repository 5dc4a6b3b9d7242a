import { afterEach, describe, expect, test, vi } from "vitest";
import { createContext } from "../../lib/analysis/context.ts";
import { exercise } from "../../lib/index.ts";
import { createSources } from "../../lib/sources.ts";
import { practise } from "../../lib/training/course/practice.ts";

const RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";

afterEach(() => vi.useRealTimers());

describe("a given position", () => {
  test("has its result as the goal, no seed, and may be cached", async () => {
    const { body, maxAge } = await exercise.reply({ fen: RETI });
    expect(body).toMatchObject({ fen: RETI, ending: "KPvKP", goal: "draw", difficulty: "hard" });
    expect(body.solution.keeps).toEqual([{ uci: "h8g7", san: "Kg7" }]);
    expect(body).not.toHaveProperty("seed");
    expect(maxAge).toBe(86_400);
  });

  test("is a draw where the 50-move rule takes the win", async () => {
    expect(await exercise({ fen: "8/8/8/4k3/8/8/8/R3K3 w - - 95 80" })).toMatchObject({ goal: "draw" });
  });

  test.each([
    [{ fen: "8/8/8/4k3/8/8/8/R3K3 b" }, 422, "Black is to move and loses"],
    [{ fen: "k7/2Q5/8/8/8/8/8/K7 b" }, 422, "The game is over"],
    [{ fen: "8/5pk1/8/8/r7/6P1/5PK1/1R6 w" }, 422, "No local table covers"],
    [{ fen: RETI, goal: "win" }, 400, 'leave "goal" out'],
    [{ lesson: "reti", ending: "KPvK" }, 400, 'leave "ending" out'],
  ])("refusal %#", async (request, status, words) => {
    await expect(exercise(request)).rejects.toMatchObject({ status, detail: expect.stringContaining(words) });
  });
});

describe("a date as the seed", () => {
  test("is the number with its digits, and each day has another exercise", async () => {
    expect(await exercise({ seed: "2027-01-02" })).toEqual(await exercise({ seed: 20270102 }));
    const fens = new Set();
    for (let day = 10; day < 30; day++) fens.add((await exercise({ seed: `2027-03-${day}` })).fen);
    expect(fens.size).toBe(20);
  });

  test("today is the day in UTC, and is cached until midnight", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-02T23:58:29.500Z") });
    expect(await exercise.reply({ seed: " Today" })).toMatchObject({ body: { seed: 20270102 }, maxAge: 90 });
  });

  test.each(["2027-02-30", "2027-13-01", "2.1.2027", "tomorrow"])("%s is refused", async (seed) => {
    await expect(exercise({ seed })).rejects.toMatchObject({ status: 400, parameter: "seed" });
  });
});

test.each(["text", "markdown", "chat"])("in %s a hidden goal shows only in the solution", async (format) => {
  const [task, solution] = (await exercise({ ending: "KPvK", seed: 1, hideGoal: true, format })).split("\n---\n");
  expect(task).not.toMatch(/win|draw/);
  expect(solution).toContain("wins with");
});

test.runIf(process.env.SYZYGY_PATH)("a lesson of five pieces asks a server about one position", async () => {
  const files = createSources({ tablesPath: process.env.SYZYGY_PATH }).tablebases.find(
    ({ source }) => source === "syzygy",
  );
  const probeMoves = vi.fn((...args) => files.probeMoves(...args));
  const tablebases = [...createSources().tablebases, { source: "upstream", isLocal: false, probeMoves }];
  const { goal, line } = await practise("lucena", 1, { tablebases }, createContext());
  expect([goal, probeMoves.mock.calls.length]).toEqual(["win", 1]);
  expect(line.moves.length).toBeGreaterThanOrEqual(13);
});
