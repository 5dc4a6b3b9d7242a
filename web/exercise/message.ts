/** What the page says about an attempt. It never names a better move unless the player asked for a hint. */
import { type Category, RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { Game } from "../../lib/chess/game.ts";
import { counted } from "../../lib/wording.ts";
import { GAME_ENDS } from "../chess/wording.ts";
import type { Message } from "../components/layout.tsx";
import { graded } from "../service/reviews.ts";
import {
  type Attempt,
  type Goal,
  isPlayersTurn,
  keeps,
  lastPlayerPly,
  MOVES_TO_HOLD,
  outcomeOf,
  spoils,
} from "./attempt.ts";

/** `game` is the attempt's line, replayed. `greeting` is the headline before the first move. */
export function messageAbout(attempt: Attempt, game: Game, greeting: string): Message {
  const { exercise, reviews, hint, bestMove } = attempt;
  const { goal } = exercise;
  const ply = lastPlayerPly(attempt);
  const [played, reply] = [ply, ply + 1].map((index) => game.moves[index] && game.sanAt(index));
  const review = graded(reviews[ply]);
  const answer = reply ? `Lucena answers ${reply}.` : "";
  const [outcome, status] = [outcomeOf(attempt), game.status()];
  const end = status === "ongoing" ? undefined : GAME_ENDS[status];

  if (outcome === "solved") {
    const headline = status === "checkmate" ? "You won." : "You held the draw.";
    const detail = `${end ?? `${MOVES_TO_HOLD} moves, and no way through.`} ${describeSolution(attempt)}`;
    return { tone: "good", headline, detail };
  }
  if (outcome === "missed") {
    const cause = review && played && spoils(goal, review.after) && describeMiss(goal, played, review);
    return { tone: "bad", headline: "Goal missed.", detail: [cause, answer, end].filter(Boolean).join(" ") };
  }
  if (hint && bestMove) {
    const move = `${bestMove.exact ? "Play" : "The engine would play"} ${bestMove.san}.`;
    const detail = hint === "move" ? move : `Move the piece on ${bestMove.uci.slice(0, 2)}.`;
    return { tone: "plain", headline: "Hint.", detail };
  }
  if (!played) {
    const orHold = attempt.proof === "no-tables" ? "" : `, or hold for ${MOVES_TO_HOLD} moves`;
    const detail = goal === "win" ? "Play on to checkmate." : `Reach a draw${orHold}.`;
    return { tone: "plain", headline: greeting, detail };
  }
  if (!isPlayersTurn(attempt)) return { tone: "plain", headline: `You played ${played}.`, detail: "" };
  if (!review) return { tone: "plain", headline: `${played} is not graded.`, detail: answer };
  if (!keeps(goal, review.after))
    return { tone: "doubt", headline: `${played} leaves the result in doubt.`, detail: answer };

  const praise = review.only ? " The only move!" : "";
  if (goal === "draw") {
    const left = counted(MOVES_TO_HOLD - game.moves.length / 2, "more move");
    return { tone: "good", headline: `${played} holds.${praise}`, detail: `${answer} Hold for ${left}.` };
  }
  if (review.grade === "slower")
    return { tone: "doubt", headline: `${played} still wins, but more slowly.`, detail: answer };
  const verdict = review.grade === "best" ? "is best" : "keeps the win";
  return { tone: "good", headline: `${played} ${verdict}.${praise}`, detail: answer };
}

function describeMiss(goal: Goal, san: string, { before, after }: { before: Category; after: Category }): string {
  if (spoils(goal, before)) return `The ${goal} was gone before ${san}.`;
  if (after === "cursed-win") return `After ${san}, the 50-move rule comes before the win.`;
  return RESULT_RANGE[after][1] < 0 ? `${san} loses.` : `${san} lets the win slip.`;
}

function describeSolution({ helped, line }: Attempt): string {
  return `Solved in ${counted(Math.ceil(line.moves.length / 2), "move")}, ${helped ? "with help" : "unaided"}.`;
}
