/** A skewer: a piece attacks a man that steps aside, and takes the one that stood behind it. */
import { between } from "chessops/attacks";
import { roleOn } from "../../../chess/position.ts";
import { PIECE_VALUES } from "../../tactics.ts";
import type { Idea, Situation } from "../idea.ts";
import { findTactic } from "../tactic.ts";

export function skewer(situation: Situation): Idea | undefined {
  return findTactic("skewer", situation, ({ step, reply, capture }) => {
    const { board } = step.after;
    const [front, back] = [reply.move.from, capture.move.to];
    if (capture.move.from !== step.move.to || !board.has(back) || reply.move.to === back) return undefined;
    if (!between(step.move.to, back).has(front)) return undefined;
    const [first, second] = [roleOn(board, front), roleOn(board, back)];
    if (first !== "king" && PIECE_VALUES[first] <= PIECE_VALUES[second]) return undefined;
    const text = `skewers the ${first} and wins the ${second} behind it`;
    return { text, targets: [front, back] };
  });
}
