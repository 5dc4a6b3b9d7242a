import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { CourseAnswer } from "../../lib/api/course/answer.ts";
import { pieceCount } from "../../lib/chess/ending.ts";
import { canonicalPosition } from "../../lib/chess/symmetry.ts";
import { course, createLucena } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { LESSONS_BY_ENDING, lessonFor } from "../../lib/training/course/lesson-for.ts";
import { isPointMade } from "../../lib/training/course/point.ts";
import { poolOf } from "../../lib/training/course/practice.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const tablesPath = process.env.SYZYGY_PATH;
const { exercise, explain, map, nextMove, play } = createLucena({ tablesPath });
const { lessons } = await course();
const sansOf = (line) => line.map(({ san }) => san);
const lessonOf = (id) => lessons.find((lesson) => lesson.id === id);

/** The position has the goal, and no move of either side gives a result away. */
async function prove(fen, moves, goal) {
  expect((await nextMove({ fen })).category, fen).toBe(goal);
  const game = await play({ fen, moves, plies: 0, review: "all" }, ANY_TIME);
  const afterEach = game.moves.map(({ review }) => review?.after);
  expect(afterEach, `${fen} ${moves}`).toEqual(
    moves.map((_, ply) => (goal === "win" && ply % 2 === 1 ? "loss" : goal)),
  );
}

test("the course has forty lessons of up to five pieces, each with its own id, and fits its schema", async () => {
  const { body, maxAge } = await course.reply();
  v.parse(CourseAnswer, body);
  expect(maxAge).toBe(86_400);
  expect(lessons.length).toBeGreaterThanOrEqual(40);
  expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
  expect(lessons.filter(({ ending }) => pieceCount(ending) > 5)).toEqual([]);
});

test("no hint names a square or a colour, as practice positions are mirrored", () => {
  expect(lessons.map(({ hint }) => hint).filter((hint) => /\b[A-Z]?[a-h][1-8]|white|black/i.test(hint))).toEqual([]);
});

describe.each(lessons)("the lesson $id", (lesson) => {
  const { id, fen, goal, ending } = lesson;
  const proving = test.runIf(pieceCount(ending) <= 4 || tablesPath);

  proving("has a true goal, main line and map", async () => {
    await prove(fen, sansOf(lesson.line), goal);
    if (lesson.map) expect(lesson.map.squares).toEqual((await map({ fen, piece: lesson.map.piece })).squares);
  });

  proving("has a pool of true positions that are no mirror images of each other", async () => {
    const pool = poolOf(id);
    const keys = new Set(pool.map((entry) => canonicalPosition(readGame(entry).game.position).key));
    expect(keys.size).toBe(pool.length);
    expect(pool.length).toBeGreaterThanOrEqual(6);
    for (const entry of pool) await prove(entry.fen, entry.line.split(" ").filter(Boolean), goal);
  });

  proving("is practised in both colours, and its solution starts with the main line", async () => {
    const turns = new Set();
    for (let seed = 0; turns.size < 2 && seed < 20; seed++) {
      const task = await exercise({ lesson: id, seed }, ANY_TIME);
      expect(task).toMatchObject({ goal, ending, seed, lesson: { id, point: lesson.point } });
      expect(task.solution.moves.slice(0, task.lesson.line.length)).toEqual(task.lesson.line);
      await prove(task.fen, sansOf(task.lesson.line), goal);
      turns.add(task.fen.split(" ")[1]);
    }
    expect(turns.size).toBe(2);
  });
});

test.runIf(tablesPath).each(["lucena", "philidor", "vancura"])("every position of %s has that idea", async (id) => {
  for (const { fen } of poolOf(id))
    expect(
      (await explain({ fen }, ANY_TIME)).ideas.map(({ name }) => name),
      fen,
    ).toContain(id);
});

test("seeds in a row give different positions", async () => {
  const fens = [];
  for (let seed = 100; seed < 120; seed++) fens.push((await exercise({ lesson: "opposition", seed })).fen);
  expect(new Set(fens).size).toBe(20);
});

describe("the opponent", () => {
  const { fen, line } = lessonOf("saavedra");
  const reply = async (moves, given = { fen, line: sansOf(line) }) =>
    (await play({ ...given, moves })).moves.at(-1).san;

  test("allows Saavedra's underpromotion, although another move would last longer", async () => {
    const moves = "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2";
    expect(await reply(moves)).toBe("Rd4");
    expect(await reply(moves, { fen })).not.toBe("Rd4");
  });

  test("finds the line again after another order of moves", async () => {
    expect(await reply("c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kc3 Rd3+ Kc2")).toBe("Rd4");
  });

  test("runs its pawn in Stop the pawn, to the stalemate", async () => {
    const lesson = lessonOf("stop-the-pawn");
    const game = await play({ fen: lesson.fen, line: sansOf(lesson.line), plies: "all" });
    expect(sansOf(game.moves)).toEqual(sansOf(lesson.line));
    expect(game.status).toBe("stalemate");
    expect(game.next.line).toEqual(lesson.line.map(({ uci }) => uci));
  });

  test("leaves a line that would give a result away", async () => {
    expect(await reply([], { fen: "8/2P5/8/8/3r4/8/2K5/k7 w", line: "c8=Q" })).not.toBe("c8=Q");
  });

  test("names the parameter when the line is illegal", async () => {
    await expect(play({ fen, line: "c7 Rd8 Qa1" })).rejects.toMatchObject({ status: 400, parameter: "line" });
  });
});

test.each([
  ["mate", "7k/8/6K1/8/8/8/8/R7 w", "Ra7 Kg8", false],
  ["mate", "7k/8/6K1/8/8/8/8/R7 w", "Ra8#", true],
  ["promotion", "8/1P6/8/8/8/8/k7/2K5 w", "b8=Q", true],
  ["promotion", "8/1P6/8/8/8/8/k7/2K5 w", "Kc2 Ka3", false],
  ["promotion", "8/1P6/2K5/8/8/7R/k7/1r6 w", "b8=Q", false],
  ["promotion", "8/1PK5/8/8/8/7R/k7/1r6 w", "b8=Q Rxb8", false],
  ["promotion", "8/1PK5/8/8/8/7R/k7/1r6 w", "b8=Q Rxb8 Kxb8", true],
  ["capture", "8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R Ra4 Kb3", false],
  ["capture", "8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R Ra4 Kb3 Kb1 Kxa4", true],
  ["hold", "8/8/8/4k3/4P3/4K3/8/8 b", "Ke6 Kf4", false],
  ["hold", "8/8/8/4k3/4P3/4K3/8/8 b", "Ke6 Kf4 Kf6", true],
])("the point %s in %s after %s is made: %s", (kind, fen, moves, expected) => {
  expect(isPointMade({ kind, moves: 2 }, readGame({ fen, moves }).game)).toBe(expected);
});

test("a blunder leads to a lesson of its goal, by its idea or else by its ending", () => {
  expect(lessonFor("KRvKRP", "draw", ["fork", "vancura"])).toBe("vancura");
  expect(lessonFor("KRvKRP", "draw", [])).toBe("philidor");
  expect(lessonFor("KQvKQ", "win", ["skewer"])).toBeUndefined();
  for (const [task, byIdea] of Object.entries(LESSONS_BY_ENDING)) {
    for (const id of Object.values(byIdea)) expect(lessonOf(id)?.goal, id).toBe(task.split(" ")[1]);
  }
});

test("a lesson is found by its name as typed, and an unknown one is refused with the list", async () => {
  expect((await course({ lesson: " Vančura " })).lessons).toEqual([lessonOf("vancura")]);
  const refusal = { status: 400, parameter: "lesson", detail: expect.stringContaining("philidor") };
  await expect(course({ lesson: "constructor" })).rejects.toMatchObject(refusal);
  await expect(exercise({ lesson: "nimzo" })).rejects.toMatchObject(refusal);
  await expect(course({ format: "png" })).rejects.toMatchObject({ status: 400, parameter: "lesson" });
});

test("the text formats list the contents, or show one lesson with its commented line", async () => {
  expect(await course({ format: "markdown" })).toContain("## Rook endings\n\n- The Philidor position (`philidor`)\n");
  const text = await course({ lesson: "opposition", format: "chat" });
  expect(text).toContain(lessonOf("opposition").text);
  expect(text).toContain("1.Ke4 (White has the opposition.) 1...Kd6 2.Kf5");
});
