import type { Review } from "../api.ts";
import type { Message } from "../panel.ts";
import { counted, type PlayedMove, type Position, RESULT_RANGE } from "../rules.ts";
import { type Goal, reviewOf, type Training } from "../session.ts";
import { ENDS } from "../words.ts";
import { isPlayersTurn, keeps, lastOwnPly, MOVES_TO_HOLD, outcomeOf, spoils } from "./outcome.ts";

/** What to tell the player now. It never names a better move unless a hint was asked for. */
export function coach(training: Training, position: Position, moves: readonly PlayedMove[]): Message {
  const { task, grades, hint, repeated } = training;
  const ply = lastOwnPly(training);
  const [own, reply, review] = [moves[ply]?.san, moves[ply + 1]?.san, reviewOf(grades[ply])];
  const answered = reply ? `Lucena answers ${reply}.` : "";
  const outcome = outcomeOf(training, position);
  const end = position.status === "ongoing" ? undefined : ENDS[position.status];

  if (outcome === "solved") {
    const headline = position.status === "checkmate" ? "You won." : "You held the draw.";
    return {
      tone: "good",
      headline,
      detail: `${end ?? `${MOVES_TO_HOLD} moves, and no way through.`} ${credit(training)}`,
    };
  }
  if (outcome === "missed") {
    const cause = review && own && spoils(task.goal, review.after) ? describeMiss(task.goal, own, review) : "";
    return { tone: "bad", headline: "Goal missed.", detail: [cause, answered, end].filter(Boolean).join(" ") };
  }
  if (hint?.shown === "piece") {
    return { tone: "plain", headline: "Hint.", detail: `Move the piece on ${hint.uci.slice(0, 2)}.` };
  }
  if (hint?.shown === "move") {
    return {
      tone: "plain",
      headline: "Hint.",
      detail: `${hint.exact ? "Play" : "The engine would play"} ${hint.san}.`,
    };
  }
  if (!own) {
    const orHold = training.proof === "no-tables" ? "" : `, or hold for ${MOVES_TO_HOLD} moves`;
    const aim = task.goal === "win" ? "Play on to checkmate." : `Reach a draw${orHold}.`;
    return { tone: "plain", headline: repeated ? "This one got away before." : "Your move.", detail: aim };
  }
  if (!isPlayersTurn(training)) return { tone: "plain", headline: `You played ${own}.`, detail: "" };
  if (!review) return { tone: "plain", headline: `${own} is not graded.`, detail: answered };
  if (!keeps(task.goal, review.after)) {
    return { tone: "doubt", headline: `${own} leaves the result in doubt.`, detail: answered };
  }
  const praise = review.only ? " The only move!" : "";
  if (task.goal === "draw") {
    const left = counted(MOVES_TO_HOLD - moves.length / 2, "more move");
    return { tone: "good", headline: `${own} holds.${praise}`, detail: `${answered} Hold for ${left}.` };
  }
  return review.grade === "best"
    ? { tone: "good", headline: `${own} is best.${praise}`, detail: answered }
    : { tone: "doubt", headline: `${own} still wins, but more slowly.`, detail: answered };
}

function describeMiss(goal: Goal, san: string, { before, after }: Review): string {
  if (spoils(goal, before)) return `The ${goal} was gone before ${san}.`;
  if (after === "cursed-win") return `After ${san}, the 50-move rule comes before the win.`;
  return RESULT_RANGE[after][1] < 0 ? `${san} loses.` : `${san} lets the win slip.`;
}

function credit({ helped, line }: Training): string {
  const moves = counted(Math.ceil(line.moves.length / 2), "move");
  return helped ? "It will come back, for you to do unaided." : `Solved in ${moves}, unaided.`;
}
