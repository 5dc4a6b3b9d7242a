import { makeBoardFen } from "chessops/fen";
import { expect, test } from "vitest";
import { Dice } from "../../bench/positions.ts";
import { after, isZeroing, legalMoves } from "../../lib/chess/moves.ts";
import { boardOf, played, positionOf } from "../../lib/tablebase/syzygy/board.ts";
import { afterCaptures, afterPushes, afterQuietMoves, isCheckmate } from "../../lib/tablebase/syzygy/successors.ts";

const shown = (position) => `${makeBoardFen(position.board)} ${position.turn}`;
const allShown = (boards) => boards.map((board) => shown(positionOf(board))).sort();

test.each(["KPPPvKPP", "KQRPvKBP", "KNNPvKRP"])("the moves of games from %s are those of chessops", (ending) => {
  const dice = new Dice(12);
  for (let game = 0; game < 150; game++) {
    const position = dice.ending(ending);
    let board = boardOf(position);
    for (let ply = 0; ply < 12 && position.hasDests(); ply++) {
      const moves = legalMoves(position);
      const expected = (isOfKind) =>
        moves
          .filter(isOfKind)
          .map((move) => shown(after(position, move)))
          .sort();
      expect(allShown(afterCaptures(board))).toEqual(expected((move) => move.captured));
      expect(allShown(afterPushes(board))).toEqual(expected((move) => isZeroing(move) && !move.captured));
      expect(allShown(afterQuietMoves(board))).toEqual(expected((move) => !isZeroing(move)));
      const move = dice.pick(dice.below(2) && moves.some(isZeroing) ? moves.filter(isZeroing) : moves);
      position.play(move);
      board = played(board, move);
      expect(isCheckmate(board)).toBe(position.isCheckmate());
    }
  }
});
