import { describe, expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { nextMove } from "../../lib/index.ts";

const verdictsOf = ({ moves }) => Object.fromEntries(moves.map(({ san, category }) => [san, category]));

test.each([
  [
    "k7/1Q6/1K6/8/8/8/8/8 b - - 100 90",
    { status: "checkmate", category: "loss", dtz: 0, dtm: 0, move: null, moves: [] },
  ],
  ["k7/2Q5/1K6/8/8/8/8/8 b", { status: "stalemate", category: "draw", dtz: 0, dtm: null, move: null }],
  ["k7/8/8/8/8/8/8/KN6 w", { status: "insufficient-material", category: "draw", move: expect.any(Object) }],
  ["kb6/8/8/8/8/4B3/8/K1B5 w", { status: "insufficient-material", category: "draw" }],
])("the rules decide %s", async (fen, expected) => {
  expect(await nextMove({ fen, exact: true })).toMatchObject({ source: "rules", exact: true, ...expected });
});

test.each([
  ["the Réti study", "7K/8/k1P5/7p/8/8/8/8 w", "draw", "Kg7"],
  ["the Saavedra study", "8/2P5/8/8/3r4/8/2K5/k7 w", "win", "c8=R"],
  ["a win only en passant", "k7/8/8/8/3pP3/8/K7/8 b - e3", "win", "dxe3"],
  ["a mate only by castling", "8/8/8/8/8/8/R7/R3K1k1 w Q", "win", "O-O-O#"],
])("%s", async (_, fen, category, san) => {
  expect(await nextMove({ fen })).toMatchObject({ exact: true, category, move: { san } });
});

test("an answer gives each move's distances from the mover's view", async () => {
  const answer = await nextMove({ fen: "4k3/6KP/8/8/8/8/7p/8 w" });
  expect(answer).toMatchObject({
    source: "embedded",
    dtz: 1,
    dtm: 17,
    summary: "White mates in 9 moves, starting with h8=Q+.",
  });
  expect(answer.move).toEqual({ uci: "h7h8q", san: "h8=Q+", fen: "4k2Q/6K1/8/8/8/8/7p/8 b - - 0 1" });
  expect(answer.moves.slice(0, 3).map(({ category, dtz, dtm }) => [category, dtz, dtm])).toEqual([
    ["win", 1, 17],
    ["win", 1, 27],
    ["draw", 0, null],
  ]);
});

describe("distances in words", () => {
  test.each([
    ["k7/8/1K6/8/8/8/8/7R w", "White mates in 1 move, with Rh8#."],
    ["k7/8/1K6/8/8/8/8/7R b - - 98 90", "Black is mated in 1 move, and resists longest with Kb8."],
    ["k7/8/1K6/8/8/8/8/7R b - - 99 90", "Black would lose, but Kb8 draws under the 50-move rule."],
    ["4k2Q/6K1/8/8/8/8/7p/8 b", expect.stringMatching(/^Black is mated in 8 moves, and resists longest with K/)],
  ])("%s", async (fen, summary) => {
    expect((await nextMove({ fen })).summary).toEqual(summary);
  });

  test.each([
    ["w", /^White wins, starting with \S+: White can force a capture, pawn move or mate within (\d+) moves\.$/],
    ["b", /^Black loses, and resists longest with \S+: White can force .* within (\d+) moves\.$/],
  ])("where the clock could come before the mate, only progress is promised (%s)", async (turn, sentence) => {
    const { summary, dtz } = await nextMove({ fen: `8/8/8/2rk4/8/8/8/K5Q1 ${turn} - - 42 90` });
    expect(Number(sentence.exec(summary)?.[1]), summary).toBe(Math.ceil(Math.abs(dtz) / 2));
  });

  test("a table counts moves for both sides, and none in a draw", async () => {
    const table = await nextMove({ fen: "7K/8/k1P5/7p/8/8/8/8 w", format: "text" });
    expect(table).toMatch(/^Kg7 +draw\nc7 +loss +1 move +14 moves$/m);
  });
});

describe("the 50-move rule", () => {
  test.each([
    [99, "win", "ongoing"],
    [100, "cursed-win", "fifty-moves"],
    [101, "cursed-win", "fifty-moves"],
  ])("a mate in one at clock %i is a %s", async (clock, category, status) => {
    expect(await nextMove({ fen: `k7/8/1K6/8/8/8/8/7R w - - ${clock} 90` })).toMatchObject({
      category,
      status,
      dtm: 1,
      move: { san: "Rh8#" },
    });
  });

  test.each([
    [98, "loss"],
    [99, "blessed-loss"],
  ])("being mated in one at clock %i is a %s", async (clock, category) => {
    expect(await nextMove({ fen: `k7/8/1K6/8/8/8/8/7R b - - ${clock} 90` })).toMatchObject({ category, dtz: -2 });
  });

  test("a pawn move beats the clock, and no mate is promised across it", async () => {
    const answer = await nextMove({ fen: "7k/8/8/8/8/8/P7/K7 w - - 99 90" });
    expect(verdictsOf(answer)).toMatchObject({ a4: "win", Kb2: "cursed-win" });
    expect(answer.summary).toBe("White wins, starting with a4.");
  });
});

describe("repetition", () => {
  const fen = "8/8/8/4k3/8/8/8/R3K3 w";

  test("a third repetition is a draw for the winner, and so is allowing one", async () => {
    const allowing = await nextMove({ fen, moves: "Rb1 Kd5 Ra1 Ke5 Rb1 Kd5" });
    expect(verdictsOf(allowing)).toMatchObject({ Ra1: "draw", Rc1: "win" });
    const repeating = await nextMove({ fen: "8/8/8/4k3/8/8/8/R3K3 b", moves: "Kd5 Rb1 Ke5 Ra1 Kd5 Rb1 Ke5" });
    expect(repeating.moves.find(({ san }) => san === "Ra1")).toMatchObject({ category: "draw", dtz: 0, dtm: null });
    expect(repeating.category).toBe("win");
  });

  test("the loser takes it", async () => {
    const answer = await nextMove({ fen, moves: "Rb1 Kd5 Ra1 Ke5 Rb1 Kd5 Ra1" });
    expect(answer).toMatchObject({ category: "draw", dtz: 0, dtm: null, move: { san: "Ke5" } });
  });

  test("a position with a castling right differs from the same without", async () => {
    const moves = "Rb1 Kd5 Ra1 Ke5 Rb1 Kd5 Ra1 Ke5";
    expect((await nextMove({ fen, moves })).status).toBe("threefold-repetition");
    expect((await nextMove({ fen: `${fen} Q`, moves })).status).toBe("ongoing");
  });
});

describe("castling rights", () => {
  test("where every move gives them up, every move has its verdict", async () => {
    const answer = await nextMove({ fen: "8/8/3k4/8/8/8/8/4K2R w K" });
    expect([answer.exact, answer.reason, verdictsOf(answer)["O-O"]]).toEqual([true, undefined, "win"]);
  });

  test("a move that keeps one is unknown, and another's win still proves the position", async () => {
    const answer = await nextMove({ fen: "8/8/3k4/8/8/8/P7/4K2R w K", exact: true });
    expect(answer).toMatchObject({ exact: true, category: "win", dtm: null });
    expect(verdictsOf(answer)).toMatchObject({ a4: "unknown", "O-O": "win" });
  });

  test("without such a win there is no exact answer", async () => {
    await expect(nextMove({ fen: "8/8/3k4/8/8/8/8/4K2R b K", exact: true })).rejects.toMatchObject({ status: 422 });
  });
});

describe("in a draw", () => {
  const replies = async (fen, uci) => (await nextMove({ fen, moves: [uci] })).moves;
  const canTake = (moves) => moves.some(({ san }) => san.includes("x"));

  test("it hangs nothing, and leaves no more good replies than any other safe move", async () => {
    const rng = new RandomPositions(7);
    let judged = 0;
    while (judged < 60) {
      const fen = fenOf(rng.ending(rng.pick(["KRvKB", "KRvKN", "KRvKR", "KQvKQ"])));
      const { category, move, moves } = await nextMove({ fen });
      if (category !== "draw" || canTake(moves)) continue;
      const options = await Promise.all(
        moves.filter((entry) => entry.category === "draw").map(({ uci }) => replies(fen, uci)),
      );
      const safe = options.filter((answers) => answers.length > 0 && !canTake(answers));
      if (safe.length === 0) continue;
      judged++;
      const good = (answers) => answers.filter((answer) => answer.category === "draw").length;
      expect(good(options[0]), fen).toBeLessThanOrEqual(Math.min(...safe.map(good)));
      for (const { uci } of options[0].filter(({ san }) => san.includes("x"))) {
        expect(canTake((await nextMove({ fen, moves: [move.uci, uci] })).moves), fen).toBe(true);
      }
    }
  });

  test("it does not stalemate while there is play left", async () => {
    const answer = await nextMove({ fen: "7K/8/2Q5/8/8/8/2p5/k7 w" });
    expect(answer.category).toBe("draw");
    expect(answer.move.san).not.toBe("Qxc2");
  });
});
