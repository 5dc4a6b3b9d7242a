import { readFileSync } from "node:fs";
import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { expect, test } from "vitest";
import { bestOfChildren, signed } from "../../bench/best-of-children.ts";
import { ENDING_NAMES, RandomPositions } from "../../bench/positions.ts";
import { codesIn } from "../../bench/table-census.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { assetPath } from "../../lib/assets.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { after, legalMoves } from "../../lib/chess/moves.ts";
import { isWin, matePlies } from "../../lib/tablebase/solved/code.ts";
import { embeddedTablebase } from "../../lib/tablebase/solved/tablebase.ts";

const tables = embeddedTablebase(assetPath("tables"));
const context = createContext();
const stored = (position) => tables.value(position, context);

function expectConsistent(position) {
  const moves = legalMoves(position);
  expect(signed(stored(position)), fenOf(position)).toEqual(bestOfChildren(position, stored));
  const values = tables.probeMoves(position, moves, context).after;
  expect(values).toEqual(moves.map((move) => stored(after(position, move))));
  const drawing = moves.find((_, index) => values[index].outcome === "draw");
  if (!drawing) return;
  const next = after(position, drawing);
  const replies = legalMoves(next).filter((reply) => stored(after(next, reply)).outcome === "draw");
  expect(tables.drawingReplies(position, drawing, 99, context), fenOf(position)).toBe(replies.length);
}

test("there are 35 endings", () => expect(new Set(ENDING_NAMES).size).toBe(35));

test.each(ENDING_NAMES)("%s: a stored value is the best of its children's", (name) => {
  const rng = new RandomPositions(5);
  for (let round = 0; round < 300; round++) {
    const position = rng.ending(name);
    expectConsistent(position);
    // One move on there are mates, stalemates and double steps too.
    expectConsistent(after(position, rng.pick(legalMoves(position))));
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
  // In KRvKP the longest win is the pawn's.
  const codes = codesIn(name, readFileSync(assetPath("tables", `${name}.lucena`)));
  expect((Math.max(...codes.filter(isWin).map(matePlies)) + 1) / 2).toBe(moves);
});
