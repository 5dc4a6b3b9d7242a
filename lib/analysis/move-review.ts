/** Reviews the moves of a game: it asks the tables, grades each move, and shows what a blunder missed. */
import type { Game } from "../chess/game.ts";
import { isNullMove, type Move } from "../chess/moves.ts";
import { sanWriter } from "../chess/san.ts";
import type { Problem } from "../problem.ts";
import { type Analysis, analyse } from "./analyse.ts";
import { OutOfTime, type RequestContext, whyLate } from "./context.ts";
import { type GradedMove, gradeMove } from "./grading.ts";
import { naturalLine, naturalMove } from "./natural-play.ts";
import type { RankedMove } from "./ranking.ts";
import type { Sources } from "./sources.ts";
import { signedDistances } from "./value.ts";

export const UNGRADED_REASONS = ["not-covered", "tablebase-unavailable", "time", "over-budget", "null-move"] as const;
export type UngradedReason = (typeof UNGRADED_REASONS)[number];

export interface Review extends GradedMove {
  /** For a blunder: the better move, and how natural play goes on. */
  line: string[];
}

const LINE_PLIES = 5;

/** Reviews the moves at these plies, latest first, as the tables know most about those. One is always tried. */
export async function reviewMoves(
  game: Game,
  plies: readonly number[],
  sources: Sources,
  context: RequestContext,
): Promise<Map<number, Review | UngradedReason>> {
  const reviews = new Map<number, Review | UngradedReason>();
  for (const ply of plies.toReversed()) {
    const late = reviews.size > 0 && context.timeLeft() <= 0;
    if (isNullMove(game.moves[ply] as Move)) reviews.set(ply, "null-move");
    else if (late) reviews.set(ply, whyLate(context));
    else
      reviews.set(ply, await reviewMove(game, ply, await analyse(game, sources, context, { ply }), sources, context));
  }
  return reviews;
}

export function playedMove(game: Game, ply: number, { ranking }: Analysis): RankedMove {
  return ranking.moves.find(({ move }) => move.uci === game.moves[ply]?.uci) as RankedMove;
}

/** Reviews the move at a ply, given the analysis of the position before it. */
export async function reviewMove(
  game: Game,
  ply: number,
  analysis: Analysis,
  sources: Sources,
  context: RequestContext,
): Promise<Review | UngradedReason> {
  const { ranking, problem, unproven } = analysis;
  const sanOf = sanWriter(game.positionAt(ply));
  const moves = ranking.moves.map(({ move, category, value }) => {
    return { uci: move.uci, san: sanOf(move), category, dtm: signedDistances(value).dtm };
  });
  const { dtm } = signedDistances(ranking.value);
  const verdict = { exact: ranking.exact, dtm, moves, reason: problem?.code ?? unproven };
  const graded = gradeMove(verdict, (game.moves[ply] as Move).uci);
  if (!graded) return problem ? ungradedReason(problem) : (unproven ?? "not-covered");
  // Within a category, `better` is the move with the proof, such as the quicker mate.
  if (graded.after === graded.before) return { ...graded, line: [] };

  const fork = game.fork(ply);
  const start = fork.moves.length;
  fork.play(await naturalMove(fork, ranking, sources, context));
  const better = fork.sanAt(start);
  if (graded.grade !== "blunder") return { ...graded, better, line: [] };
  for (const move of await naturalLine(fork, LINE_PLIES - 1, sources, context)) fork.play(move);
  return { ...graded, better, line: fork.moves.slice(start).map((_, index) => fork.sanAt(start + index)) };
}

function ungradedReason(problem: Problem): UngradedReason {
  if (problem instanceof OutOfTime) return "time";
  return UNGRADED_REASONS.find((reason) => reason === problem.code) ?? "not-covered";
}
