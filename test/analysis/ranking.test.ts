import { expect, test } from "vitest";
import { rankMoves } from "../../lib/analysis/ranking.ts";
import { DRAW, MATED, signedDistances } from "../../lib/analysis/value.ts";
import { legalMoves } from "../../lib/chess/moves.ts";
import { readGame } from "../../lib/pgn/read-game.ts";

// These values are of the kinds that Syzygy files and the server give: rounded, cursed, or without some distance.

const UNKNOWN = undefined;
const outcome = (signed) => (signed > 0 ? "win" : "loss");
const value = (precision) => (dtz, dtm) => ({
  outcome: outcome(dtz),
  dtz: { plies: Math.abs(dtz), precision },
  dtm: dtm && Math.abs(dtm),
});
const [rounded, precise] = [value("rounded"), value("exact")];
const converting = (dtc) => ({ ...value("at-least")(Math.sign(dtc)), dtc: Math.abs(dtc) });

/** The king has three moves and the pawn one. */
function rank(clock, after, own = UNKNOWN) {
  const moves = legalMoves(readGame({ fen: "k7/8/8/8/8/7P/8/K7 w" }).game.position);
  const ranking = rankMoves(
    moves,
    { own, after: moves.map(({ uci }) => (uci in after ? after[uci] : precise(2))) },
    clock,
  );
  const list = ranking.moves.map(
    ({ move, category, value }) => `${move.uci} ${category} ${signedDistances(value).dtz}`,
  );
  return { ...ranking, list };
}

test.each([
  [rounded(-20), 78, "win"],
  [rounded(-20), 79, "syzygy-win"],
  [precise(-20), 79, "win"],
  [rounded(-20), 80, "cursed-win"],
  [converting(-5), 40, "maybe-win"],
  [converting(-5), 100, "cursed-win"],
  [rounded(21), 78, "syzygy-loss"],
  [converting(5), 0, "maybe-loss"],
])("%j at clock %i is a %s", (next, clock, category) => {
  expect(rank(clock, { a1a2: next }).moves.find(({ move }) => move.uci === "a1a2").category).toBe(category);
});

test("a pawn move is judged at clock 0, where it can still be cursed", () => {
  expect(rank(90, { h3h4: rounded(-100) }).list[0]).toBe("h3h4 win 1");
  expect(rank(0, { h3h4: rounded(-102) }).list[0]).toBe("h3h4 cursed-win 101");
});

test("a sure verdict on the position settles what rounding left open", () => {
  expect(rank(79, { a1a2: rounded(-20) }, precise(21)).list[0]).toBe("a1a2 win 21");
  // Of two such moves, only one need be in time.
  expect(rank(79, { a1a2: rounded(-20), a1b1: rounded(-20) }, precise(21)).category).toBe("syzygy-win");
});

test("straight after a capture or pawn move, a rounded distance of 100 is in time", () => {
  const wins = { a1a2: rounded(-99), a1b1: rounded(-99) };
  expect(rank(0, wins, rounded(100)).list.slice(0, 2)).toEqual(["a1b1 win 100", "a1a2 win 100"]);
  const losses = { a1a2: rounded(99), a1b1: rounded(99) };
  expect(rank(0, losses, rounded(-100)).list.slice(0, 2)).toEqual(["a1b1 loss -100", "a1a2 loss -100"]);
});

test("of equally quick mates, the one with the lower dtz leads", () => {
  expect(rank(0, { a1b1: precise(-8, -10), a1a2: precise(-2, -10) }).list[0]).toBe("a1a2 win 3");
});

test("moves are ordered by dtm only if all of their category have one, and a mate leads", () => {
  const wins = { a1a2: precise(-2, -30), a1b1: precise(-8, -10) };
  expect(rank(0, wins).list.slice(0, 2)).toEqual(["a1b1 win 9", "a1a2 win 3"]);
  expect(rank(0, { ...wins, h3h4: precise(-4), a1b2: MATED }).list).toEqual([
    "a1b2 win 1",
    "h3h4 win 1",
    "a1a2 win 3",
    "a1b1 win 9",
  ]);
  expect(rank(0, { a1a2: converting(-9), a1b2: converting(-3) }).moves[0].move.uci).toBe("a1b2");
  expect(rank(0, { a1b2: precise(30) }).list[0]).toBe("a1b2 loss -31");
});

test("an unknown move leaves only a win exact", () => {
  expect(rank(0, { a1a2: UNKNOWN, a1b1: precise(-4) })).toMatchObject({ exact: true, complete: false });
  expect(rank(0, { a1a2: UNKNOWN, a1b1: DRAW })).toMatchObject({ exact: false });
  expect(rank(0, { a1a2: UNKNOWN, a1b1: precise(-120) })).toMatchObject({ exact: false });
});
