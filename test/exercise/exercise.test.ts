import { describe, expect, test } from "vitest";
import { analyse } from "../../lib/analysis/analyse.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { endingOf } from "../../lib/chess/ending.ts";
import { exercise, nextMove, play } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { Problem } from "../../lib/problem.ts";
import { createSources } from "../../lib/sources.ts";
import { ratePosition } from "../../lib/training/exercise/difficulty.ts";
import { createExercise } from "../../lib/training/exercise/exercise.ts";
import { KNOWN_POSITIONS } from "../../lib/training/exercise/known-positions.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const keeping = ({ moves }, goal) => moves.filter(({ category }) => category === goal).map(({ uci }) => uci);
const KINDS = Object.entries(KNOWN_POSITIONS).flatMap(([ending, goals]) =>
  Object.entries(goals).map(([goal, board]) => [ending, goal, board]),
);

test.each(KINDS)("%s has the goal %s at every difficulty", async (ending, goal, known) => {
  const fewest = keeping(await nextMove({ fen: known }), goal).length;
  expect(fewest).toBeGreaterThan(0);
  for (const [seed, difficulty] of ["easy", "medium", "hard"].entries()) {
    const { fen, solution, ...task } = await exercise({ ending, goal, difficulty, seed }, ANY_TIME);
    expect(task).toEqual({ ending, goal, difficulty, seed });
    const { board, turn } = readGame({ fen }).game.position;
    expect(endingOf(board, turn)).toBe(ending);

    const verdicts = await nextMove({ fen });
    const keeps = keeping(verdicts, goal);
    expect(verdicts.category, fen).toBe(goal);
    expect(solution.keeps.map(({ uci }) => uci).sort()).toEqual(keeps.sort());
    expect(keeps.length, fen).toBeLessThan(verdicts.moves.length);
    expect(verdicts.moves.filter(({ san }) => /[x#]/.test(san))).toEqual([]);
    if (difficulty === "hard" && fewest === 1) expect(keeps, fen).toHaveLength(1);

    expect(solution.moves[0]).toEqual(solution.keeps[0]);
    const moves = solution.moves.map(({ san }) => san);
    const end = await nextMove({ fen, moves }, ANY_TIME);
    expect(end, fen).toMatchObject(goal === "win" ? { status: "checkmate" } : { category: "draw" });
    if (goal === "win") expect(solution.summary).toContain(`takes ${(moves.length + 1) / 2} moves to mate`);
  }
});

describe("a seed", () => {
  test("is reported where it was drawn, and gives the exercise again, with or without the rest", async () => {
    const { body, maxAge } = await exercise.reply();
    const { ending, goal, difficulty, seed } = body;
    expect(maxAge).toBe(0);
    expect(await exercise.reply({ seed })).toMatchObject({ body, maxAge: 86_400 });
    expect(await exercise({ ending, goal, difficulty, seed })).toEqual(body);
  });

  test("gives its exercise or none, however soon the time is up", async () => {
    const request = { ending: "KNvKR", goal: "draw", seed: 5 };
    const whole = await exercise(request, ANY_TIME);
    const outcomes = new Set();
    for (let looks = 1; looks < 5000; looks = Math.ceil(looks * 1.3)) {
      let left = looks;
      const signal = Object.defineProperty(new AbortController().signal, "aborted", { get: () => --left < 0 });
      const answer = await exercise(request, { ...ANY_TIME, signal }).catch(({ status }) => status);
      expect([whole, 503]).toContainEqual(answer);
      outcomes.add(typeof answer);
    }
    expect(outcomes.size).toBe(2);
  });

  test("differs from the next, in position and colour", async () => {
    const fens = [];
    for (let seed = 0; seed < 30; seed++) fens.push((await exercise({ ending: "KPvK", seed })).fen);
    expect(new Set(fens).size).toBe(30);
    expect(new Set(fens.map((fen) => fen.split(" ")[1])).size).toBe(2);
  });
});

test("an ending is read as it is typed, and brings the goal that suits it", async () => {
  expect(await exercise({ ending: "k vs. k+p", seed: 1 })).toMatchObject({ ending: "KvKP", goal: "draw" });
  expect(await exercise({ ending: "krkp", seed: 1 })).toMatchObject({ ending: "KRvKP", goal: "win" });
});

test.each([
  [{ ending: "KXvK" }, 400, "two armies"],
  [{ ending: `${"Q".repeat(200_000)}X v K` }, 400, "two armies"],
  [{ seed: 1.5 }, 400, "whole number"],
  [{ ending: "KNvK", goal: "win" }, 422, 'KNvK cannot have the goal "win"'],
  [{ ending: "KNNvK", goal: "win" }, 422, 'KNNvK cannot have the goal "win"'],
  [{ ending: "KQvK", goal: "draw" }, 422, "the opponent has a bare king"],
  [{ ending: "KvK" }, 422, "cannot have either goal"],
  [{ ending: "KRvKRP" }, 422, "lucena tables pull KRPvKR"],
  [{ ending: "KRPPvKRPP" }, 422, "up to 7 pieces"],
])("refusal %#", async (request, status, words) => {
  await expect(exercise(request)).rejects.toMatchObject({ status, detail: expect.stringContaining(words) });
});

test("a picture shows the position alone, and an animation the model line", async () => {
  const { fen, solution } = await exercise({ seed: 3 });
  const moves = solution.moves.map(({ uci }) => uci);
  expect(await exercise({ seed: 3, format: "svg" })).toEqual(await play({ fen, plies: 0, format: "svg" }));
  expect(await exercise({ seed: 3, format: "gif" })).toEqual(await play({ fen, moves, plies: 0, format: "gif" }));
});

describe("the difficulty", () => {
  const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);
  const sample = async (request) => {
    const fens = [];
    for (const seed of SEEDS) fens.push((await exercise({ ...request, seed }, ANY_TIME)).fen);
    return Promise.all(fens.map((fen) => nextMove({ fen })));
  };

  test.each([
    ["easy", 3, 23],
    ["medium", 25, 35],
    ["hard", 37, 79],
  ])("%s takes %i to %i plies to mate", async (difficulty, least, most) => {
    const positions = await sample({ ending: "KQvKR", goal: "win", difficulty });
    expect(positions.filter(({ dtm }) => dtm < least - 2 || dtm > most + 2).map(({ fen }) => fen)).toEqual([]);
  });

  test("asks for mistakes that give no material away", async () => {
    for (const { fen, moves } of await sample({ ending: "KRvKN", goal: "win", difficulty: "easy" })) {
      const canCapture = async ({ uci }) =>
        (await nextMove({ fen, moves: uci })).moves.some(({ san }) => san.includes("x"));
      const mistakes = moves.filter(({ category }) => category !== "win");
      expect(await Promise.all(mistakes.map(canCapture)), fen).toContain(false);
    }
  });

  test("is penalised for each tempting move that it lacks", async () => {
    const penaltyOf = async (fen, difficulty) => {
      const { game } = readGame({ fen });
      const { ranking } = await analyse(game, createSources(), createContext());
      return ratePosition(game.position, ranking, { goal: "win", difficulty }).penalty;
    };
    // With a rook against a bare king, the only mistakes here hang the rook.
    expect(await penaltyOf("8/8/8/8/8/1K6/7R/3k4 w", "easy")).toBe(2);
  });
});

test("a request that the budget refuses gets that refusal, not a 503", async () => {
  const refusal = new Problem("over-budget", "The budget is spent.", { retryAfter: 60 });
  const ended = { ...createContext({ timeLimitMs: 0 }), endedBy: () => refusal };
  await expect(createExercise({ seed: 1 }, createSources(), ended)).rejects.toBe(refusal);
  const refusing = { source: "syzygy", isLocal: true, probeMoves: () => Promise.reject(refusal) };
  await expect(createExercise({ seed: 1 }, { tablebases: [refusing] }, createContext())).rejects.toBe(refusal);
});
