// The page leaves the right move out of a mistake's reason. This fails if an explanation finds new words for it.
import { expect, test } from "vitest";
import { nextMove, play } from "../../lib/index.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { LESSONS } from "../../lib/training/course/course.ts";
import { withoutAnswer } from "../../web/exercise/without-answer.ts";

const builtIn = LESSONS.filter(({ fen }) => readGame({ fen }).game.position.board.occupied.size() <= 4);

test("no reason for a mistake in a lesson's position names or draws a right move", async () => {
  let shortened = 0;
  for (const { fen } of builtIn) {
    const { category, moves } = await nextMove({ fen });
    const right = moves.filter((move) => move.category === category);
    for (const { uci } of moves.filter((move) => move.category !== category).slice(0, 2)) {
      const { review } = await play({ fen, moves: [uci], plies: 0 });
      const { reason, ideas } = withoutAnswer(review, readGame({ fen }).game.position);
      const [prose] = reason.split(/(After|Play may go) \d/);
      expect(prose).not.toMatch(/instead of|was right/);
      for (const move of right) {
        if (/^[KQRBN]/.test(move.san)) expect(prose).not.toContain(move.san);
        else expect(prose).not.toContain(`with ${move.san}`);
        expect(ideas.flatMap(({ arrows }) => arrows)).not.toContain(`G${move.uci}`);
      }
      if (reason !== review.reason) shortened++;
    }
  }
  expect(shortened).toBeGreaterThan(0);
});
