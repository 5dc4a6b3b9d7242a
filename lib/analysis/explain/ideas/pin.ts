/** A pin: a piece cannot leave the line between an attacker and its own king, and is lost there. */
import { attacks, between } from "chessops/attacks";
import { SquareSet } from "chessops/squareSet";
import type { Piece, Square } from "chessops/types";
import { roleOn } from "../../../chess/position.ts";
import type { Idea, Situation } from "../idea.ts";
import { findTactic } from "../tactic.ts";

export function pin(situation: Situation): Idea | undefined {
  return findTactic("pin", situation, ({ step, reply, capture }) => {
    const { board, turn: victim } = step.after;
    const [{ to }, king] = [step.move, board.kingOf(victim) as Square];
    if (!attacks(board.get(to) as Piece, to, SquareSet.empty()).has(king)) return undefined;
    const pinned = between(to, king).intersect(board.occupied).singleSquare();
    if (pinned === undefined || !board[victim].has(pinned) || board.pawn.has(pinned)) return undefined;
    if (capture.move.to !== (reply.move.from === pinned ? reply.move.to : pinned)) return undefined;
    const text = `pins the ${roleOn(board, pinned)} to the king`;
    return { text, targets: [pinned, king] };
  });
}
