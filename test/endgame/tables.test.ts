import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { expect, test } from "vitest";
import { Dice, ENDING_NAMES } from "../../bench/positions.ts";
import { signedDistances } from "../../lib/analysis/value.ts";
import { assetPath } from "../../lib/assets.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { after, isZeroing, legalMoves } from "../../lib/chess/moves.ts";
import { Layout } from "../../lib/endgame/layout.ts";
import { embeddedTablebase } from "../../lib/endgame/probe.ts";
import { ENDINGS, tablesOf } from "../../lib/endgame/solver/endings.ts";
import { readBlock } from "../../lib/endgame/table-file.ts";

const tables = embeddedTablebase(assetPath("tables"));
const signed = (value) => ({ outcome: { win: 1, draw: 0, loss: -1 }[value.outcome], ...signedDistances(value) });
const stored = (position) => signed(tables.exactValue(position));

/** The value that a position's children imply, with chessops making the moves. */
function implied(position) {
  if (position.isCheckmate()) return { outcome: -1, dtm: 0, dtz: -1 };
  const options = legalMoves(position).map((move) => {
    const next = after(position, move);
    const { outcome, dtm, dtz } = stored(next);
    return {
      outcome: -outcome,
      dtm: Math.abs(dtm) + 1,
      dtz: isZeroing(move) || next.isCheckmate() ? 1 : Math.abs(dtz) + 1,
    };
  });
  const outcome = Math.max(...options.map((option) => option.outcome));
  if (options.length === 0 || outcome === 0) return { outcome: 0, dtm: null, dtz: 0 };
  const best = (measure) =>
    Math.min(...options.filter((option) => option.outcome === outcome).map((option) => outcome * option[measure]));
  return { outcome, dtm: best("dtm"), dtz: best("dtz") };
}

function expectConsistent(position) {
  const moves = legalMoves(position);
  expect(stored(position), fenOf(position)).toMatchObject(implied(position));
  const values = tables.facts(position, moves).after;
  expect(values.map(signed)).toEqual(moves.map((move) => stored(after(position, move))));
  const drawing = moves.find((_, index) => values[index].outcome === "draw");
  if (!drawing) return;
  const next = after(position, drawing);
  const replies = legalMoves(next).filter((reply) => stored(after(next, reply)).outcome === 0);
  expect(tables.drawingReplies(position, drawing, 99), fenOf(position)).toBe(replies.length);
}

test("there are 35 endings", () => expect(new Set(ENDING_NAMES).size).toBe(35));

test.each(ENDING_NAMES)("%s: a stored value is the best of its children's", (name) => {
  const dice = new Dice(5);
  for (let round = 0; round < 300; round++) {
    const position = dice.ending(name);
    expectConsistent(position);
    // One move on there are mates, stalemates and double steps too.
    expectConsistent(after(position, dice.pick(legalMoves(position))));
  }
});

test("every double step beside a pawn counts the capture en passant", () => {
  let changedByTheRight = 0;
  for (let kings = 0; kings < 4096; kings += 3) {
    const setup = parseFen(kings % 2 ? "8/8/8/8/1p6/8/P7/8 w" : "8/4p3/8/3P4/8/8/8/8 b").unwrap();
    setup.board.set(kings >> 6, { color: "white", role: "king" });
    setup.board.set(kings & 63, { color: "black", role: "king" });
    const position = Chess.fromSetup(setup);
    const step =
      position.isOk &&
      legalMoves(position.value).find(({ piece, from, to }) => piece === "pawn" && Math.abs(to - from) === 16);
    if (!step) continue;
    const next = after(position.value, step);
    expectConsistent(position.value);
    expectConsistent(next);
    const withRight = stored(next).outcome;
    next.epSquare = undefined;
    if (stored(next).outcome !== withRight) changedByTheRight++;
  }
  expect(changedByTheRight).toBeGreaterThan(100);
});

test.each(
  Object.entries({ KQvK: 10, KRvK: 16, KPvK: 28, KBBvK: 19, KBNvK: 33, KRvKB: 29, KQvKR: 35, KRvKN: 40, KRvKP: 43 }),
)("the longest mate in %s takes %i moves", (name, moves) => {
  const material = ENDINGS.find((ending) => tablesOf(ending).includes(name));
  // A palette holds every value of its block. In KRvKP the longest win is the pawn's.
  const plies = [0, 1].flatMap((turn) => {
    const layout = new Layout(material, turn);
    return layout.blockKings.flatMap((_, block) =>
      [...readBlock(assetPath("tables"), layout.name, block).palette].map((value) => value >> 8),
    );
  });
  expect((Math.max(...plies.filter((count) => count % 2 === 1)) + 1) / 2).toBe(moves);
});
