import { afterAll, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { exactValue, requestOf, shuffledGame } from "../../bench/repetition.ts";
import { analyse } from "../../lib/analysis/analyse.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { DrawnPositions } from "../../lib/analysis/drawn-positions.ts";
import { localOnly } from "../../lib/analysis/lookup.ts";
import { whichMakeProgress } from "../../lib/analysis/repetition.ts";
import { mostPlies } from "../../lib/analysis/value.ts";
import { fenOf, writeEpd } from "../../lib/chess/fen.ts";
import { after, isZeroing, legalMoves } from "../../lib/chess/moves.ts";
import { createLucena, nextMove, play } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { createSources } from "../../lib/sources.ts";
import { steppedClock } from "../support/clock.ts";
import { startUpstream, WON_ROOK_ENDING } from "../support/upstream.ts";

const ANY_TIME = { timeLimitMs: Number.POSITIVE_INFINITY };
const OPPOSITION = { fen: "8/8/1k6/8/8/5K2/3P4/8 w", moves: "Ke4 Kc6 Ke5 Kd7 Ke4 Kc6 Ke5 Kd7 Ke4 Kc6 Kf3 Kb6" };

const keyOf = (position) => writeEpd(position.toSetup());

/** By move: its signed distance, from a retrograde analysis of all that quiet moves can reach. */
function solve(game, metric, alsoDrawn = []) {
  const seen = [...game.moves.keys(), game.moves.length].map((ply) => keyOf(game.positionAt(ply)));
  const graph = new Map(seen.filter((key, ply) => seen.indexOf(key) < ply).map((key) => [key, { plies: Number.NaN }]));
  for (const position of alsoDrawn) graph.set(keyOf(position), { plies: Number.NaN });
  const waiting = [];
  const successors = (position) =>
    legalMoves(position).map((move) => {
      const next = after(position, move);
      const { outcome, dtm } = exactValue(next);
      if (outcome === "draw") return { plies: Number.NaN };
      if (isZeroing(move) || dtm === 0) return { plies: metric === "dtm" ? dtm : 0, wins: outcome === "win" };
      if (!graph.has(keyOf(next))) waiting.push(graph.set(keyOf(next), { position: next }).get(keyOf(next)));
      return graph.get(keyOf(next));
    });
  const root = successors(game.position);
  for (const node of waiting) node.next = successors(node.position);
  for (let plies = 1; plies < 130; plies++) {
    for (const node of waiting) {
      if (node.plies !== undefined) continue;
      const wins = node.next.some((next) => next.plies < plies && !next.wins);
      if (wins || node.next.every((next) => next.plies < plies && next.wins)) Object.assign(node, { plies, wins });
    }
  }
  const signed = ({ plies, wins }) => (plies >= 0 ? (wins ? -1 : 1) * (plies + 1) : 0);
  return Object.fromEntries(legalMoves(game.position).map(({ uci }, index) => [uci, signed(root[index])]));
}

test("a position that has stood twice is a draw however far ahead it lies", async () => {
  const { moves, summary } = await nextMove(OPPOSITION, ANY_TIME);
  expect(moves.filter(({ category }) => category === "win").map(({ san }) => san)).toEqual(["d3"]);
  const game = await play({ ...OPPOSITION, plies: "all" }, ANY_TIME);
  expect([game.result, summary]).toEqual([
    "1-0",
    `White mates in ${(game.moves.length - 11) / 2} moves, starting with d3.`,
  ]);
  const review = (await play({ ...OPPOSITION, moves: `${OPPOSITION.moves} Kf4`, plies: 0 }, ANY_TIME)).review;
  expect(review).toMatchObject({ grade: "blunder", better: "d3" });
});

/** Most repetitions change nothing further ahead, so this looks for one that changes a distance to mate. */
async function gameWithDetour(rng, material) {
  for (;;) {
    const game = await shuffledGame(rng, material, "best");
    const plain = (await nextMove({ fen: fenOf(game.position) })).moves;
    const { moves } = await nextMove(requestOf(game), ANY_TIME);
    if (moves.some(({ uci, dtm }) => dtm !== null && dtm !== plain.find((move) => move.uci === uci).dtm)) return game;
  }
}

test("verdicts and distances are those of a full analysis of the game", async () => {
  const rng = new RandomPositions(21);
  for (let round = 0; round < 12; round++) {
    const game = await (round % 2 ? gameWithDetour : shuffledGame)(rng, round % 3 ? "KPvK" : "KPvKP");
    const { moves } = await nextMove(requestOf(game), ANY_TIME);
    for (const metric of ["dtz", "dtm"]) {
      const truth = solve(game, metric);
      for (const [index, { uci, category, [metric]: distance }] of moves.entries()) {
        const label = `${uci} in ${JSON.stringify(requestOf(game))}`;
        expect(category, label).toBe(["loss", "draw", "win"][Math.sign(truth[uci]) + 1]);
        if (index === 0 || distance !== null) expect(distance ?? 0, label).toBe(truth[uci]);
      }
    }
  }
});

test.each(["KPvK", "KRvK", "KPvKP", "KRvKP", "KBNvK", "KQvKR"])(
  "%s: wins after random repetitions are won as promised",
  async (material) => {
    const rng = new RandomPositions(22);
    for (let won = 0; won < (material === "KQvKR" ? 1 : 8); ) {
      const game = await shuffledGame(rng, material);
      const { category, summary } = await nextMove(requestOf(game), ANY_TIME);
      expect(category).not.toMatch(/maybe/);
      if (category !== "win") continue;
      won++;
      const { result, moves } = await play({ ...requestOf(game), plies: "all", review: "none" }, ANY_TIME);
      expect(result, JSON.stringify(requestOf(game))).toBe(game.position.turn === "white" ? "1-0" : "0-1");
      expect(moves.length - game.moves.length).toBeLessThan(2 * (/mates in (\d+)/.exec(summary)?.[1] ?? 1000));
    }
  },
);

test("what there was no time to prove is only maybe a win, and is not kept", async () => {
  const { body, maxAge } = await nextMove.reply(OPPOSITION, { timeLimitMs: 0 });
  expect(body.moves.find(({ san }) => san === "Kf4")).toMatchObject({ category: "maybe-win", dtz: null, dtm: null });
  expect([body.move.san, body.reason, maxAge]).toEqual(["d3", expect.stringContaining("time ran out"), 0]);
  expect(body.summary).not.toContain("mates");
});

const rankingOf = async (request, sources = createSources()) =>
  (await analyse(readGame(request).game, sources, createContext(ANY_TIME))).ranking;

/** So many values rest on the repeated positions of these games that the slow moves get only bounds. */
const ROOK_MATE = { fen: "8/5k2/8/8/6K1/8/4R3/8 w - - 14 1", moves: "Kg5 Kg7 Kg4 Kf7 Kg5 Kg7 Kg4 Kf6 Re1 Kg7" };
const QUEEN_AGAINST_ROOK = {
  fen: "8/6R1/8/8/2K5/k7/2q5/8 w - - 5 1",
  moves: "c4d5 c2f5 d5c4 f5c2 c4d5 c2f5 d5c4 f5e4 c4c3 e4e5 c3c4",
};

test.each([ROOK_MATE, QUEEN_AGAINST_ROOK])(
  "bounds hold the distances of an analysis to the end: $fen",
  async (request) => {
    const { game } = readGame(request);
    const { moves, value } = await rankingOf(request);
    const repeated = game.repeatedBy(game.moves.length).map((position) => ({ position, value: exactValue(position) }));
    const drawn = new DrawnPositions(repeated, localOnly(createSources().tablebases), 1e6);
    const wins = moves.filter(({ category }) => category === "win");
    const full = wins.map(({ move }) => drawn.candidate(game.position, move, exactValue(after(game.position, move))));
    await drawn.prove(createContext(ANY_TIME), async () => {
      for (const distance of ["dtz", "dtm"]) await drawn.findDistances(full, distance, () => false);
    });
    expect(moves.map(({ category }) => category)).not.toContain("maybe-win");
    expect(wins.some(({ value }) => value.dtz.precision === "at-least")).toBe(true);
    for (const [index, { dtz, dtm }] of full.entries()) {
      const ours = wins[index].value;
      expect(dtz.least).toBeGreaterThanOrEqual(ours.dtz.plies);
      expect(dtz.least).toBeLessThanOrEqual(mostPlies(ours.dtz));
      expect(ours.dtm ?? dtm.least).toBe(dtm.least);
      expect(ours.dtmAtLeast ?? 0).toBeLessThanOrEqual(dtm.least);
    }
    const quickest = (distance) => Math.min(...full.map((move) => move[distance].least));
    expect([value.dtz.plies, value.dtm, wins[0].value.dtm]).toEqual([
      quickest("dtz"),
      quickest("dtm"),
      quickest("dtm"),
    ]);
  },
);

test("a move that repeats a position for the third time is a draw where no table reaches", async () => {
  const { moves } = await rankingOf({ moves: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1" });
  expect(moves.filter(({ category }) => category !== "unknown")).toMatchObject([
    { move: { uci: "f6g8" }, category: "draw" },
  ]);
});

test("a detour is a win only while it fits the clock", async () => {
  const { dtz } = (await nextMove(ROOK_MATE, ANY_TIME)).moves[0];
  const categoryAt = async (clock) =>
    (await nextMove({ ...ROOK_MATE, fen: ROOK_MATE.fen.replace("14", clock - 10) }, ANY_TIME)).category;
  expect([await categoryAt(100 - dtz), await categoryAt(101 - dtz)]).toEqual(["win", "cursed-win"]);
});

test("a long proof lets timers run, and ends when it is aborted", async () => {
  const long = { fen: "4K3/6k1/8/2q5/8/8/R7/8 b - - 52 1", moves: "g7g6 a2a7 c5f2 a7a2 f2c5 a2a7 c5f2 a7a2" };
  const { reason } = await nextMove(long, { ...ANY_TIME, signal: AbortSignal.timeout(1) });
  expect(reason).toContain("time ran out");
});

const tablesPath = process.env.SYZYGY_PATH;

test.skipIf(!tablesPath)("Syzygy's rounded distances lead to the results of the exact tables", async () => {
  const rounded = {
    tablebases: createSources({ tablesPath }).tablebases.filter(({ source }) => source !== "embedded"),
  };
  const rng = new RandomPositions(24);
  const requests = [
    { fen: "QK6/3k4/8/8/3q4/8/8/8 b", moves: "Qe5 Ka7 Qd4 Kb8 Qe5 Ka7 Qa5 Kb7 Qb5 Ka7 Qa5 Kb7 Qb5 Ka7" },
  ];
  for (const material of ["KQvKQ", "KRvKR", "KQvKR", "KRvKP"]) {
    for (let round = 0; round < 4; round++) requests.push(requestOf(await shuffledGame(rng, material, "best")));
  }
  for (const request of requests) {
    const exact = (await rankingOf(request)).moves;
    for (const { move, category, value } of (await rankingOf(request, rounded)).moves) {
      const truth = exact.find((entry) => entry.move.uci === move.uci);
      const label = `${move.uci} in ${JSON.stringify(request)}`;
      expect(category, label).toBe(truth.category);
      if (truth.value.dtz?.precision !== "exact") continue;
      expect(value.dtz.plies, label).toBeLessThanOrEqual(truth.value.dtz.plies);
      expect(mostPlies(value.dtz), label).toBeGreaterThanOrEqual(truth.value.dtz.plies);
    }
  }
});

async function progressIn(request, options = ANY_TIME) {
  const [{ game }, sources] = [readGame(request), createSources()];
  const { ranking } = await analyse(game, sources, createContext(ANY_TIME));
  const question = { game, ply: game.moves.length, ranking };
  const progress = await whichMakeProgress(question, sources.tablebases, createContext(options));
  return Object.fromEntries(ranking.moves.map(({ move }, index) => [move.uci, progress[index]]));
}

test("in Saavedra's study only the underpromotion makes progress", async () => {
  const fen = "8/2P5/8/8/3r4/8/2K5/k7 w - - 0 6";
  expect(await progressIn({ fen })).toEqual({ c7c8r: true, c2b3: false, c2c3: false });
  expect(await progressIn({ fen }, { timeLimitMs: 0 })).toEqual({ c7c8r: true });
});

test("a win wastes time if the only way round the present position is too long for the clock", async () => {
  // At the later clock the move still wins by the tables, but only by way of this position.
  const progressAt = async (clock) => (await progressIn({ fen: `8/k7/8/8/8/8/3K1P2/8 w - - ${clock} 1` })).d2c1;
  expect([await progressAt(0), await progressAt(89)]).toEqual([true, false]);
});

test("progress is what a full analysis finds with the present position as a draw", async () => {
  const rng = new RandomPositions(23);
  const seen = new Set();
  for (let round = 0; round < 8; round++) {
    let request = {};
    // Wins that waste time are rare, so every other round looks for one.
    do {
      const shuffled = await shuffledGame(rng, "KPvK", "best");
      request = round % 4 < 2 ? requestOf(shuffled) : { fen: fenOf(shuffled.position) };
    } while (round % 2 && !Object.values(await progressIn(request)).includes(false));
    const { game } = readGame(request);
    const [before, truth] = [solve(game, "dtz"), solve(game, "dtz", [game.position])];
    for (const [uci, progress] of Object.entries(await progressIn(request))) {
      expect(progress, `${uci} in ${JSON.stringify(request)}`).toBe(before[uci] > 0 ? truth[uci] > 0 : undefined);
      seen.add(progress);
    }
  }
  expect(seen.size).toBe(3);
});

const upstream = await startUpstream();
afterAll(upstream.close);

test("the server's wins stand only where best play cannot meet a repeated position", async () => {
  const { nextMove } = createLucena({ tablebaseUrl: upstream.url, clock: steppedClock() });
  const plain = await nextMove({ fen: WON_ROOK_ENDING });
  const answer = await nextMove({ fen: WON_ROOK_ENDING, moves: "Re2 Rc3 Re1 Rc2", exact: true });
  expect(answer).toMatchObject({
    category: "win",
    move: { uci: plain.move.uci },
    reason: expect.stringContaining("local tables"),
  });
  const slowest = plain.moves.findLast(({ category }) => category === "win");
  expect(answer.moves.find(({ uci }) => uci === slowest.uci)).toMatchObject({ category: "maybe-win", dtz: null });
});
