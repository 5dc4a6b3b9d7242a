/** A fork: one man attacks two at once, and takes one of them on its next move. */
import { attacks } from "chessops/attacks";
import type { Piece } from "chessops/types";
import { roleOn } from "../../../chess/position.ts";
import type { Idea, Situation } from "../idea.ts";
import { findTactic } from "../tactic.ts";

export function fork(situation: Situation): Idea | undefined {
  return findTactic("fork", situation, ({ step, reply, capture }) => {
    const { board, turn: victim } = step.after;
    const { to } = step.move;
    const taken = capture.move.to;
    const attacked = attacks(board.get(to) as Piece, to, board.occupied).intersect(board[victim]);
    if (capture.move.from !== to || !attacked.has(taken) || reply.move.to === taken) return undefined;
    // A man that could be taken a move earlier was not won by the fork.
    if (step.before.dests(step.move.from).has(taken)) return undefined;
    const others = attacked.without(taken).diff(board.pawn);
    const other = others.intersect(board.king).first() ?? others.first();
    if (other === undefined) return undefined;
    const [first, second] = [roleOn(board, other), roleOn(board, taken)];
    const men = first === second ? `two ${first}s` : `${first} and ${second}`;
    return { text: `forks ${men}`, targets: [other, taken] };
  });
}
