/** Reviews the moves of a game: it asks the tables, grades each move, and shows what a blunder missed. */
import type { Game } from "../chess/game.ts";
import { isNullMove, type Move } from "../chess/moves.ts";
import { sanOf, sanWriter } from "../chess/san.ts";
import type { Problem } from "../problem.ts";
import { type Analysis, analyse } from "./analyse.ts";
import { RESULT_RANGE } from "./category.ts";
import { OutOfTime, type RequestContext, whyLate } from "./context.ts";
import { type GradedMove, gradeMove } from "./grading.ts";
import { naturalLine, naturalMove } from "./natural-play.ts";
import type { RankedMove } from "./ranking.ts";
import { whichMakeProgress } from "./repetition.ts";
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
    if (isNullMove(game.moves[ply] as Move)) reviews.set(ply, "null-move");
    else if (reviews.size > 0 && context.timeLeft() <= 0) reviews.set(ply, whyLate(context));
    else {
      const analysis = await analyse(game, sources, context, { ply });
      const review = await reviewMove(game, ply, analysis, sources, context);
      const isGood = typeof review === "object" && review.grade === "good";
      reviews.set(ply, (isGood && (await reviewWasteOfTime(game, ply, analysis, sources, context))) || review);
    }
  }
  return reviews;
}

export function playedMove(game: Game, ply: number, { ranking }: Analysis): RankedMove {
  return ranking.moves.find(({ move }) => move.uci === game.moves[ply]?.uci) as RankedMove;
}

/** Reviews the move at a ply, given the analysis of the position before it. It does not look for a waste of time. */
export async function reviewMove(
  game: Game,
  ply: number,
  analysis: Analysis,
  sources: Sources,
  context: RequestContext,
): Promise<Review | UngradedReason> {
  const { ranking, problem, whyUnproven } = analysis;
  const graded = gradeAt(game, ply, analysis);
  if (!graded) return problem ? ungradedReason(problem) : (whyUnproven ?? "not-covered");
  // Within one category, `better` stays the move that has the proof: the quickest mate or the longest defence.
  if (graded.after === graded.before) return { ...graded, line: [] };

  const better = await naturalMove(game.fork(ply), ranking, sources, context);
  const line = graded.grade === "blunder" ? await betterLine(game, ply, better, sources, context) : [];
  return { ...graded, better: sanOf(game.positionAt(ply), better), line };
}

/** A move in place of the one at this ply, and natural play after it as far as local tables reach, in SAN. */
export async function betterLine(
  game: Game,
  ply: number,
  better: Move,
  sources: Sources,
  context: RequestContext,
): Promise<string[]> {
  const fork = game.fork(ply);
  const start = fork.moves.length;
  fork.play(better);
  for (const move of await naturalLine(fork, LINE_PLIES - 1, sources, context)) fork.play(move);
  return fork.moves.slice(start).map((_, index) => fork.sanAt(start + index));
}

/** Whether the move at a ply wins, and every other win is proven to be a waste of time. */
export async function isOnlyProgress(
  game: Game,
  ply: number,
  analysis: Analysis,
  { tablebases }: Sources,
  context: RequestContext,
): Promise<boolean> {
  const { ranking } = analysis;
  const played = playedMove(game, ply, analysis);
  const rivals = ranking.moves.filter((entry) => entry !== played && RESULT_RANGE[entry.category][1] === 1);
  // The first-ranked win makes progress, so no other can be the only one that does.
  if (played !== ranking.moves[0] || played.category !== "win") return false;
  // The best rival usually makes progress too, and asking about it alone is much cheaper.
  for (const moves of [rivals.slice(0, 1), rivals.slice(1)]) {
    const progress =
      moves.length > 0 ? await whichMakeProgress({ game, ply, ranking, moves }, tablebases, context) : [];
    if (progress.some((makesProgress) => makesProgress !== false)) return false;
  }
  return true;
}

/** The review of a win that the defender can force back to the same position. Undefined unless that is proven. */
async function reviewWasteOfTime(
  game: Game,
  ply: number,
  analysis: Analysis,
  sources: Sources,
  context: RequestContext,
): Promise<Review | undefined> {
  const { ranking } = analysis;
  const wastesTime = async (entry: RankedMove): Promise<boolean> => {
    const [progress] = await whichMakeProgress({ game, ply, ranking, moves: [entry] }, sources.tablebases, context);
    return progress === false;
  };
  const played = playedMove(game, ply, analysis);
  const graded = played.category === "win" && (await wastesTime(played)) && gradeAt(game, ply, analysis, played);
  if (!graded) return undefined;
  const move = await naturalMove(game.fork(ply), ranking, sources, context);
  const natural = ranking.moves.find((entry) => entry.move === move) as RankedMove;
  const better = (await wastesTime(natural)) ? graded.better : sanOf(game.positionAt(ply), move);
  return { ...graded, better, line: [] };
}

function gradeAt(game: Game, ply: number, analysis: Analysis, wasteOfTime?: RankedMove): GradedMove | undefined {
  const { ranking, problem, whyUnproven } = analysis;
  const toSan = sanWriter(game.positionAt(ply));
  const moves = ranking.moves.map((entry) => {
    const { move, category, value } = entry;
    const { dtm } = signedDistances(value);
    const dtmAtLeast = value?.outcome === "win" ? value.dtmAtLeast : undefined;
    const progress = entry === wasteOfTime ? false : undefined;
    return { uci: move.uci, san: toSan(move), category, dtm, dtmAtLeast, progress };
  });
  const { dtm } = signedDistances(ranking.value);
  const verdict = { exact: ranking.exact, dtm, moves, reason: problem?.code ?? whyUnproven };
  return gradeMove(verdict, (game.moves[ply] as Move).uci);
}

function ungradedReason(problem: Problem): UngradedReason {
  if (problem instanceof OutOfTime) return "time";
  return UNGRADED_REASONS.find((reason) => reason === problem.code) ?? "not-covered";
}
