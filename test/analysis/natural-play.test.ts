import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { analyse } from "../../lib/analysis/analyse.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { naturalLine, naturalMove } from "../../lib/analysis/natural-play.ts";
import { materialOutcome, matesByChecks } from "../../lib/analysis/tactics.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { Game } from "../../lib/chess/game.ts";
import { after } from "../../lib/chess/moves.ts";
import { createLucena } from "../../lib/index.ts";
import { lucenaOn } from "../../lib/lucena.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { createSources } from "../../lib/sources.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const context = createContext(ANY_TIME);
const sansOf = ({ moves }) => moves.map(({ san }) => san);

test("a line leaves its game alone, and ends with the game or where the tables do", async () => {
  const sources = createSources({ tablebaseUrl: "off" });
  const lineFrom = async (fen, plies) => {
    const { game } = readGame({ fen });
    const line = await naturalLine(game, plies, sources, context);
    expect(game.moves).toEqual([]);
    return line.map(({ uci }) => uci);
  };
  expect(await lineFrom("8/2P5/8/8/3r4/8/2K5/k7 w", 3)).toEqual(["c7c8r", "d4a4", "c2b3"]);
  expect(await lineFrom("k7/8/1K6/8/8/8/8/7R w", 5)).toEqual(["h1h8"]);
  expect(await lineFrom("4k3/pp6/8/8/8/8/PP6/4K3 w", 5)).toEqual([]);
});

test("where a promotion wins but its table is missing, the engine promotes, unless moves must be exact", async () => {
  const distance = (outcome, plies) => ({ outcome, dtz: { plies, precision: "exact" } });
  const lacksPromotions = {
    source: "syzygy",
    isLocal: true,
    probeMoves: (_, moves) => ({
      own: distance("win", 1),
      after: moves.map(({ promotion }) => (promotion ? undefined : distance("loss", 2))),
    }),
  };
  const engine = { thinkMs: 1, search: async ({ candidates }) => ({ order: candidates }) };
  const { play } = lucenaOn(() => ({ tablebases: [lacksPromotions], engine }));
  const fen = "8/1P3kp1/8/8/8/8/8/K2R4 w";
  expect((await play({ fen })).moves).toMatchObject([{ san: "b8=Q", exact: false }]);
  expect((await play({ fen, exact: true })).moves).toMatchObject([
    { san: expect.not.stringContaining("="), exact: true },
  ]);
});

describe.skipIf(!process.env.SYZYGY_PATH)("from Syzygy files", () => {
  const options = { tablesPath: process.env.SYZYGY_PATH, tablebaseUrl: "off" };
  const sources = createSources(options);
  const { play, exercise, nextMove } = createLucena(options);
  const MATE_IN_TWO = "8/8/8/4K3/8/Q4r2/4k3/1R6 w";

  test("it takes a short mate, though the ranking keeps its order", async () => {
    expect(sansOf(await play({ fen: MATE_IN_TWO, plies: "all" }))).toEqual([
      "Rb2+",
      expect.any(String),
      expect.stringMatching(/#$/),
    ]);
    expect((await nextMove({ fen: MATE_IN_TWO })).move.san).toBe("Qxf3+");
  });

  test("a blunder's better move is the natural one", async () => {
    const { review } = await play({ fen: MATE_IN_TWO, moves: "Rb3", plies: 0 });
    expect(review).toMatchObject({ grade: "good", better: null });
    const blunder = await play({ fen: MATE_IN_TWO, moves: "Qe3+", plies: 0 });
    expect(blunder.review).toMatchObject({ grade: "blunder", better: "Rb2+", line: { length: 3 } });
  });

  test("it builds the bridge in the Lucena position, where the textbook's moves are good", async () => {
    const fen = "1K1k4/1P6/8/8/8/8/r7/2R5 w";
    const game = await play({ fen, plies: "all" }, ANY_TIME);
    expect([sansOf(game)[0], sansOf(game)[2], game.result]).toEqual(["Rd1+", "Rd4", "1-0"]);
    const checks = "Rd1+ Ke7 Rd4 Ra1 Kc7 Rc1+ Kb6 Rb1+ Kc6";
    expect((await play({ fen, moves: checks, plies: 0 })).review.grade).toBe("good");
    expect(sansOf(await play({ fen, moves: `${checks} Rc1+ Kb5 Rb1+` })).at(-1)).toBe("Rb4");
  });

  test.each([
    ["makes a queen", "8/1P6/8/8/2K5/8/R7/5k1r w", "b8=Q"],
    ["takes a rook that is offered, though it loses", "8/8/8/8/4k3/1r5R/8/K1Q5 b", "Rxh3"],
  ])("it %s", async (_, fen, san) => {
    expect(sansOf(await play({ fen }))).toEqual([san]);
  });

  test("an easy exercise has a short model line, which keeps the rook", async () => {
    const { fen, solution } = await exercise({ ending: "KRPvKR", goal: "win", difficulty: "easy", seed: 1 }, ANY_TIME);
    const { game } = readGame({ fen, moves: sansOf(solution) });
    expect(game.moves.length).toBeLessThan(50);
    expect(game.moves.filter((move, ply) => ply % 2 === 0 && materialOutcome(game.positionAt(ply), move) < -1)).toEqual(
      [],
    );
  });

  const rankingOf = async (game) => (await analyse(game, sources, context)).ranking;

  test("it does not go back to a position that has stood before", async () => {
    const game = await play({ fen: "8/8/3r2P1/7R/8/4K3/7k/8 b", moves: "Kg1 Rc5 Kh2" });
    expect(sansOf(await play({ fen: "8/8/3r2P1/2R5/8/4K3/7k/8 w" }))).toEqual(["Rh5+"]);
    expect(sansOf(game).at(-1)).toBe("Rg5");
  });

  test("it takes a longer way rather than give its queen for a rook", async () => {
    const game = await play({ fen: "1K5k/6r1/8/8/2R5/8/8/3Q4 w", moves: "Qa1 Kh7 Rh4+ Kg8", plies: 2 });
    expect(sansOf(game).filter((san) => san.includes("x"))).toEqual([]);
  });

  test("the loser walks into a mate in one only if every move does", async () => {
    const rng = new RandomPositions(4);
    const allowsMate = (position, move) => matesByChecks(after(position, move), 1, () => false);
    for (let seen = 0; seen < 60; ) {
      const game = new Game(rng.ending("KQRvKR"));
      const ranking = await rankingOf(game);
      const mated = ranking.moves.map(({ move }) => allowsMate(game.position, move));
      if (ranking.category !== "loss" || new Set(mated).size < 2) continue;
      seen++;
      expect(allowsMate(game.position, await naturalMove(game, ranking, sources, context)), fenOf(game.start)).toBe(
        false,
      );
    }
  });

  const DEFENCES = {
    best: (_, ranking) => ranking.moves[0].move,
    natural: (game, ranking) => naturalMove(game, ranking, sources, context),
    random: (_, ranking, rng) => rng.pick(ranking.moves).move,
  };

  /** Every other game starts with hardly a move to spare on the clock. */
  async function* wonGames(rng, count) {
    for (let found = 0; found < count; ) {
      const start = rng.ending(rng.pick(["KRPvKR", "KRPvKR", "KQRvKR", "KRRvKR", "KRBvKR", "KBBvKN"]));
      const { category, value, complete } = await rankingOf(new Game(start));
      if (category !== "win" || !complete || value.dtz.plies < 2) continue;
      if (found++ % 2) start.halfmoves = Math.max(0, 99 - value.dtz.plies - rng.below(8));
      yield new Game(start);
    }
  }

  async function playOut(game, defend, rng, seenBy) {
    while (game.status() === "ongoing") {
      const seen = game.moves.length % 2 ? game : seenBy(game);
      const ranking = await rankingOf(seen);
      game.play(await (game.moves.length % 2 ? defend : DEFENCES.natural)(seen, ranking, rng));
    }
    expect([game.status(), game.moves.length % 2], fenOf(game.start)).toEqual(["checkmate", 1]);
  }

  const GAMES = 24;

  test.each(Object.keys(DEFENCES))(
    "it mates against %s defence, and no position comes twice",
    async (name) => {
      const rng = new RandomPositions(name.length);
      for await (const game of wonGames(rng, GAMES)) {
        await playOut(game, DEFENCES[name], rng, (whole) => whole);
        const positions = game.moves.map((_, ply) => fenOf(game.positionAt(ply)).split(" ", 2).join());
        expect(new Set(positions).size, fenOf(game.start)).toBe(positions.length);
      }
    },
    120_000,
  );

  test("it mates when it is told only each position and its clock", async () => {
    const rng = new RandomPositions(1);
    for await (const game of wonGames(rng, GAMES))
      await playOut(game, DEFENCES.best, rng, ({ position }) => new Game(position));
  }, 120_000);
});
