import { expect, test } from "vitest";
import { RandomPositions } from "../../bench/positions.ts";
import { after, isZeroing, legalMoves } from "../../lib/chess/moves.ts";
import {
  boardOf,
  CAPTURES,
  isCheckmate,
  PAWN_PUSHES,
  play,
  QUIET_MOVES,
  successors,
} from "../../lib/tablebase/board.ts";

const shown = ({ material, squares, turn }) =>
  `${squares.map((square, slot) => `${material.men[slot]}@${square}`).sort()} ${turn}`;

test.each(["KPPPvKPP", "KQRPvKBP", "KNNPvKRP"])("the moves of games from %s are those of chessops", (ending) => {
  const rng = new RandomPositions(12);
  for (let game = 0; game < 150; game++) {
    const position = rng.ending(ending);
    let board = boardOf(position);
    for (let ply = 0; ply < 12 && position.hasDests(); ply++) {
      const moves = legalMoves(position);
      for (const [kind, isOfKind] of [
        [CAPTURES, (move) => move.captured],
        [PAWN_PUSHES, (move) => isZeroing(move) && !move.captured],
        [QUIET_MOVES, (move) => !isZeroing(move)],
      ]) {
        const expected = moves.filter(isOfKind).map((move) => shown(boardOf(after(position, move))));
        expect(successors(board, kind).map(shown).sort()).toEqual(expected.sort());
      }
      const move = rng.pick(rng.below(2) && moves.some(isZeroing) ? moves.filter(isZeroing) : moves);
      position.play(move);
      board = play(board, move);
      expect(isCheckmate(board)).toBe(position.isCheckmate());
    }
  }
});
