/** What the page says about an attempt. Until that is solved, it names a better move only in a hint. */
import { parseSquare } from "chessops/util";
import { RESULT_RANGE } from "../../lib/analysis/category.ts";
import type { Game } from "../../lib/chess/game.ts";
import { FIFTY_MOVES } from "../../lib/chess/position.ts";
import { describePoint } from "../../lib/training/course/point.ts";
import type { Goal } from "../../lib/training/exercise/task.ts";
import { counted } from "../../lib/wording.ts";
import { GAME_ENDS } from "../chess/wording.ts";
import type { Message } from "../components/layout.tsx";
import { graded, type Review } from "../service/reviews.ts";
import { type Attempt, isPlayersTurn, keeps, lastPlayerPly, outcomeOf, pointOf, spoils } from "./attempt.ts";

/** The warning of the 50-move rule comes when this few moves are left to spare. */
const MOVES_TO_SPARE = 10;

export interface Wording {
  /** The headline before the first move. */
  greeting?: string;
  /** The first hint, in place of one from the service's explanation. It must not name the move. */
  idea?: string;
  /** Whether to keep back if the position is won or drawn, until the attempt is over. */
  hidesGoal?: boolean;
}

/** `game` is the attempt's line, replayed. */
export function messageAbout(attempt: Attempt, game: Game, wording: Wording): Message {
  const { exercise, reviews } = attempt;
  const { goal } = exercise;
  const ply = lastPlayerPly(attempt);
  const [played, reply] = [ply, ply + 1].map((index) => game.moves[index] && game.sanAt(index));
  const review = graded(reviews[ply]);
  const answer = reply ? `Lucena answers ${reply}.` : "";
  const [outcome, status] = [outcomeOf(attempt), game.status()];
  const end = status === "ongoing" ? undefined : GAME_ENDS[status];

  if (outcome === "solved") return success(attempt, status === "checkmate", end);
  if (outcome === "missed") {
    if (!review || !spoils(goal, review.after))
      return { tone: "bad", headline: "Goal missed.", detail: [answer, end].filter(Boolean).join(" ") };
    const detail = review.reason ?? [answer, end].filter(Boolean).join(" ");
    return { tone: "bad", headline: describeMiss(goal, review), detail };
  }
  const hint = describeHint(attempt, game, wording);
  if (hint) return { tone: "plain", headline: "Hint.", detail: hint };
  if (!played)
    return { tone: "plain", headline: wording.greeting ?? "Your move.", detail: describeTask(attempt, wording) };
  if (!isPlayersTurn(attempt)) return { tone: "plain", headline: `You played ${played}.`, detail: "" };
  if (!review) return { tone: "plain", headline: `${played} is not graded.`, detail: answer };

  const left = !wording.hidesGoal && keeps(goal, review.after) ? describeTaskLeft(attempt) : "";
  return { ...judge(goal, review, wording.hidesGoal), detail: `${answer} ${left}`.trim() };
}

/** Explains the mark, or the lack of one, on a move that the player has gone back to. */
export function messageAboutMove(attempt: Attempt, review: Review, { hidesGoal }: Wording): Message {
  const verdict = judge(attempt.exercise.goal, review, hidesGoal);
  const mayNameBetter = review.better && outcomeOf(attempt) === "solved";
  return { ...verdict, detail: review.reason ?? (mayNameBetter ? `${review.better} was better.` : "") };
}

function judge(goal: Goal, review: Review, hidesGoal = false): Omit<Message, "detail"> {
  const { san, grade, after, only } = review;
  const praise = only ? " The only move!" : "";
  if (spoils(goal, after)) return { tone: "bad", headline: describeMiss(goal, review) };
  if (!keeps(goal, after)) return { tone: "doubt", headline: `${san} leaves the result in doubt.` };
  if (hidesGoal) return { tone: "good", headline: `${san} spoils nothing.${praise}` };
  if (goal === "draw") return { tone: "good", headline: `${san} holds.${praise}` };
  if (grade === "slower") return { tone: "doubt", headline: `${san} still wins, but more slowly.` };
  return { tone: "good", headline: `${san} ${grade === "best" ? "is best" : "keeps the win"}.${praise}` };
}

function describeTask(attempt: Attempt, { hidesGoal }: Wording): string {
  if (hidesGoal) return "Win if you can, and hold the draw if you cannot.";
  // Without tables, nothing can prove that a draw is being held.
  if (attempt.proof === "no-tables" && attempt.exercise.goal === "draw") return "Reach a draw.";
  return describePoint(pointOf(attempt));
}

/** A win in a lesson may end before mate, or go on to it, so the player is reminded where this one ends. */
function describeTaskLeft(attempt: Attempt): string {
  const point = pointOf(attempt);
  if (point.kind === "hold") return `Hold for ${counted(point.moves - attempt.line.moves.length / 2, "more move")}.`;
  return attempt.mainLine ? describePoint(point) : "";
}

function describeHint({ hint, bestMove, idea }: Attempt, game: Game, wording: Wording): string | undefined {
  if (hint === "idea") return wording.idea ?? idea;
  if (!hint || !bestMove) return undefined;
  const from = bestMove.uci.slice(0, 2);
  if (hint === "piece") return `Move the ${game.position.board.getRole(parseSquare(from) as number)} on ${from}.`;
  return `${bestMove.exact ? "Play" : "The engine would play"} ${bestMove.san}.`;
}

function describeMiss(goal: Goal, { san, before, after }: Review): string {
  if (spoils(goal, before)) return `The ${goal} was gone before ${san}.`;
  if (after === "cursed-win") return `After ${san}, the 50-move rule comes before the win.`;
  return RESULT_RANGE[after][1] < 0 ? `${san} loses.` : `${san} lets the win slip.`;
}

function success(attempt: Attempt, mated: boolean, end: string | undefined): Message {
  const { helped, line, quickestMate } = attempt;
  const moves = Math.ceil(line.moves.length / 2);
  const how = `in ${counted(moves, "move")}, ${helped ? "with help" : "unaided"}.`;
  if (!mated && attempt.exercise.goal === "win")
    return { tone: "good", headline: "Well played.", detail: `You reached the goal ${how}` };
  if (!mated) {
    const detail = `${end ?? "Lucena found no way through."} Solved ${how}`;
    return { tone: "good", headline: "You held the draw.", detail };
  }
  return { tone: "good", headline: "You won.", detail: `Checkmate ${how} ${compare(moves, quickestMate)}`.trim() };
}

/** A mate can be quicker than the best possible, because a lesson's opponent does not always hold out longest. */
function compare(moves: number, quickest: Attempt["quickestMate"]): string {
  if (!quickest) return "";
  if (moves === quickest) return "That is the best possible.";
  return moves > quickest
    ? `The best possible is ${quickest}.`
    : `A more stubborn defence would have lasted ${quickest}.`;
}

/** Warns of a draw by rule while the player can still avoid it. A hidden goal gets the same warnings, won or not. */
export function warningAbout({ exercise, pliesToProgress }: Attempt, game: Game, { hidesGoal }: Wording): string {
  if (exercise.goal === "draw" && !hidesGoal) return "";
  const { halfmoves } = game.position;
  const left = Math.ceil((FIFTY_MOVES - halfmoves) / 2);
  const needed = hidesGoal ? 0 : Math.ceil((pliesToProgress ?? 0) / 2);
  const warnings = [
    game.repeatedBy(game.moves.length).length > 0 && "A position has come up twice. A third time is a draw.",
    left - needed <= MOVES_TO_SPARE &&
      `The 50-move rule leaves you ${counted(left, "move")} to mate, capture or move a pawn.`,
    left - needed <= MOVES_TO_SPARE && needed > 1 && `Best play needs about ${needed}.`,
  ];
  return warnings.filter(Boolean).join(" ");
}
