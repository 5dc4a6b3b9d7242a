import { expect, test } from "vitest";
import { bestOf } from "../../lib/analysis/value.ts";
import { lucenaOn } from "../../lib/lucena.ts";

/** Like Syzygy files, it has no distance to mate. Every move wins, and all quiet ones equally soon. */
const indifferent = {
  source: "syzygy",
  isLocal: true,
  probeMoves(_, moves) {
    const after = moves.map(() => ({ outcome: "loss", dtz: { plies: 6, precision: "rounded" } }));
    return { own: bestOf(moves, after), after };
  },
};

const { nextMove } = lucenaOn(() => ({ tablebases: [indifferent] }));

test.each([
  ["takes the rook and makes a queen", "3r4/4P3/8/8/8/1k6/8/6KR w", "exd8=Q"],
  ["moves a pawn that is not taken for it", "7r/4P3/8/8/k7/8/6P1/6K1 w", "g3"],
])("of moves that zero at once, it %s", async (_, fen, san) => {
  expect((await nextMove({ fen })).move.san).toBe(san);
});

test("of quiet moves that win equally soon, it picks one that hangs nothing", async () => {
  const { move } = await nextMove({ fen: "8/8/8/8/5k2/1n6/8/Q5RK w" });
  expect(move.san).not.toBe("Qc1+");
  expect((await nextMove({ fen: move.fen })).moves.filter(({ san }) => san.includes("x"))).toEqual([]);
});
