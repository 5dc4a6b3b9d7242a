import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { nextMove, play } from "../../lib/index.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { Problem } from "../../lib/problem.ts";
import { createSources } from "../../lib/sources.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const PAWN = "8/8/4k3/8/4P3/4K3/8/8 w";
const KNIGHT = "8/8/3kn3/8/8/3K4/8/R7 w";
const sansOf = ({ moves }) => moves.map(({ san }) => san);

describe("as the stronger side", () => {
  test("it takes a pawn to the seventh rank, past the moves on which the defence stands or falls", async () => {
    const game = await play({ fen: PAWN, plies: 100 }, ANY_TIME);
    const moves = sansOf(game);
    expect(moves).toContain("e7+");
    expect(game.status).toBe("stalemate");
    let onlyMoves = 0;
    for (let ply = 1; ply < moves.length; ply += 2) {
      const answer = await nextMove({ fen: PAWN, moves: moves.slice(0, ply) });
      expect(answer.category).toBe("draw");
      if (answer.moves[1]?.category === "loss") onlyMoves++;
    }
    expect(onlyMoves).toBeGreaterThanOrEqual(3);
  });

  test("it keeps its rook, and does not repeat", async () => {
    const game = await play({ fen: KNIGHT, plies: 60 }, ANY_TIME);
    expect([game.status, sansOf(game).filter((san) => san.includes("x"))]).toEqual(["ongoing", []]);
  });

  test.each([PAWN, KNIGHT])("it beats a defender who only keeps from hanging pieces: %s", async (fen) => {
    const rng = new RandomPositions(1);
    let wins = 0;
    for (let round = 0; round < 10; round++) {
      const moves = [];
      for (let verdict = "draw"; verdict === "draw"; ) {
        const game = await play({ fen, moves, review: "none" }, ANY_TIME);
        if (game.status !== "ongoing") break;
        moves.push(game.moves.at(-1).uci);
        const options = (await nextMove({ fen, moves }, ANY_TIME)).moves;
        const choice = rng.pick(options.filter(({ dtz }, index) => index === 0 || dtz !== -2 || fen === PAWN));
        moves.push(choice.uci);
        verdict = choice.category;
        if (verdict === "loss") wins++;
      }
    }
    expect(wins).toBeGreaterThanOrEqual(9);
  });
});

test.each([
  ["stays in front of the pawn", "8/8/3k4/4P3/3K4/8/8/8 b", "", "Ke6"],
  ["takes the last piece", "8/8/8/3k4/8/8/3n4/K4R2 b", "", "Nxf1"],
  ["claims a repetition", KNIGHT, "Ra2 Kd5 Ra1 Kd6 Ra2 Kd5 Ra1", "Kd6"],
])("as the weaker side it %s", async (_, fen, moves, san) => {
  expect(sansOf(await play({ fen, moves })).at(-1)).toBe(san);
});

describe("with press", () => {
  const QUIET = "r6k/8/8/8/8/8/8/1R4K1 w";
  const withEngine = (search) => lucenaOn(() => ({ ...createSources(), engine: { thinkMs: 1, search } })).play;

  test("the engine chooses among sound drawing moves, and the reply is exact but not kept", async () => {
    let offered = [];
    const playing = withEngine(async ({ candidates }) => {
      offered = candidates;
      return { order: candidates.toReversed() };
    });
    const { body, maxAge } = await playing.reply({ fen: QUIET, press: true });
    expect([maxAge, body.moves]).toEqual([0, [expect.objectContaining({ uci: offered.at(-1), exact: true })]]);
    const { moves } = await nextMove({ fen: QUIET });
    expect(moves.filter(({ uci, category }) => offered.includes(uci) && category !== "draw")).toEqual([]);
    expect(offered).not.toContain("b1a1");
  });

  test.each(["engine-unavailable", "over-budget"])("the tables' order serves when the engine is %s", async (code) => {
    const playing = withEngine(() => Promise.reject(new Problem(code, "No.")));
    const { body, maxAge } = await playing.reply({ fen: QUIET, press: true });
    expect([maxAge, body.moves]).toEqual([0, (await play({ fen: QUIET })).moves]);
  });

  test("the engine rests without it, and where the tables see a problem to set", async () => {
    const playing = withEngine(() => Promise.reject(new Error("The engine was asked.")));
    expect((await playing.reply({ fen: QUIET })).maxAge).toBe(86_400);
    expect(sansOf(await playing({ fen: "4k3/8/4P3/4K3/8/8/8/8 w", press: true }))[0]).toMatch(/^K[df]6$/);
  });
});
