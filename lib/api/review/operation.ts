/** The operation behind `/review`, which finds the blunders in a batch of endings. The page sends it a player's games. */
import * as v from "valibot";
import { analyse } from "../../analysis/analyse.ts";
import { OutOfTime, type RequestContext, throwIfLate } from "../../analysis/context.ts";
import { NO_STORE } from "../../analysis/lifetime.ts";
import { isTemporary } from "../../analysis/lookup.ts";
import type { Sources } from "../../analysis/sources.ts";
import { readGame } from "../../pgn/read-game.ts";
import { Problem } from "../../problem.ts";
import { gradeEnding } from "../../training/review/grade-ending.ts";
import type { Analyser } from "../../training/review/retry.ts";
import type { Operation } from "../operation.ts";
import { flag, type Input, type Parameter } from "../parameter.ts";
import { type EndingReview, endingReviewOf, ReviewAnswer } from "./answer.ts";

const MOST_ENDINGS = 100;

const ending = v.strictObject({ fen: v.string(), moves: v.array(v.string()), chess960: v.optional(v.boolean()) });
type GivenEnding = v.InferOutput<typeof ending>;

const endings: Parameter<GivenEnding[], undefined> = {
  schema: v.pipe(v.array(ending), v.maxLength(MOST_ENDINGS)),
  description: "The endings, each as a position and the moves that were played from it.",
  expects: `a list of at most ${MOST_ENDINGS} objects, each with a "fen" and a list of "moves"`,
  fallback: undefined,
};

const PARAMETERS = {
  endings,
  server: flag("Whether to ask the tablebase server too, which allows about one new position a second."),
};

export type ReviewParameters = Input<typeof PARAMETERS>;

export const REVIEW: Operation<typeof PARAMETERS> = {
  summary: "Find the blunders in many endings",
  description: "Grades as many of the endings as its time allows. Send the others again.",
  example: { endings: [{ fen: "8/2P5/8/8/3r4/8/2K5/k7 w", moves: ["c8=Q", "Rc4+", "Qxc4"] }] },
  parameters: PARAMETERS,
  format: "json",
  answer: ["ReviewAnswer", ReviewAnswer],
  problems: ["tablebase-unavailable"],
  async run({ endings, server }, allSources, requestContext) {
    if (!endings) throw new Problem("invalid-parameter", '"endings" is missing.', { parameter: "endings" });
    const context = { ...requestContext, resultsOnly: true };
    const sources = server ? allSources : withoutServer(allSources);
    const options = { sources, context, onlyMoves: false, analyse: analyserFor(sources, context, server) };
    const reviews: EndingReview[] = [];
    try {
      for (const [index, given] of endings.entries()) {
        const { game } = gameOf(given, index);
        const review = endingReviewOf(game, await gradeEnding(game, options));
        // An ending that met the deadline may lack a proof or a reason, which a request of its own would find.
        if (index > 0 && context.timeLeft() <= 0) break;
        reviews.push(review);
      }
    } catch (error) {
      if (!(error instanceof Problem && isTemporary(error))) throw error;
      if (reviews.length === 0 && !(error instanceof OutOfTime)) throw error;
    }
    const body: ReviewAnswer = { endings: reviews, hasServer: Boolean(allSources.hasServer) };
    return { format: "json", body, ...NO_STORE };
  },
};

function withoutServer({ tablebases }: Sources): Sources {
  return { tablebases: tablebases.filter(({ source }) => source !== "upstream" && source !== "cache") };
}

/** Gives an ending up as soon as a source cannot be asked. Answers are cached, so the next request gets further. */
function analyserFor(sources: Sources, context: RequestContext, asksServer: boolean): Analyser {
  return async (game, ply) => {
    if (asksServer) throwIfLate(context, "the tablebase server");
    const analysis = await analyse(game, sources, context, { ply });
    if (isTemporary(analysis.problem)) throw analysis.problem;
    return analysis;
  };
}

function gameOf(given: GivenEnding, index: number): ReturnType<typeof readGame> {
  try {
    return readGame(given);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(error.code, `Ending ${index + 1} cannot be read. ${error.detail}`, { parameter: "endings" });
  }
}
