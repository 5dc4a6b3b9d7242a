import type { Analysis } from "../../analysis/analyse.ts";
import { type Category, moveCategory, positionCategory, RESULT_RANGE } from "../../analysis/category.ts";
import type { RequestContext } from "../../analysis/context.ts";
import { findValue, localOnly } from "../../analysis/lookup.ts";
import { playedMove, type Review, reviewMove, type UngradedReason } from "../../analysis/move-review.ts";
import type { Sources } from "../../analysis/sources.ts";
import { MOST_SYZYGY_PIECES, type Tablebase } from "../../analysis/tablebase.ts";
import { isDecisive, through, type Value } from "../../analysis/value.ts";
import type { Game } from "../../chess/game.ts";
import { isConversion, isNullMove, type Move } from "../../chess/moves.ts";
import type { Analyser } from "./patience.ts";

/** Why a move has no verdict. It is `unproven` where rounding or a repetition leaves open whether it spoils the result. */
export type Cause = UngradedReason | "unproven";

/** A move that is only known to keep the result is `sound`. */
export type Verdict = Review | "sound" | Cause;

export interface Grading {
  readonly sources: Sources;
  readonly context: RequestContext;
  readonly analyse: Analyser;
  /** Whether to find the only moves too, which takes a ranking wherever the mover is not lost. */
  readonly onlyMoves: boolean;
}

/** By ply, the verdicts on the moves that were made with few enough pieces for tables. */
export async function gradeEnding(game: Game, grading: Grading): Promise<Map<number, Verdict>> {
  const verdicts = new Map<number, Verdict>();
  let first = game.moves.length;
  while (first > 0 && game.positionAt(first - 1).board.occupied.size() <= MOST_SYZYGY_PIECES) first--;
  const grader = new Grader(game, grading);
  for (let ply = first; ply < game.moves.length; ply++) verdicts.set(ply, await grader.grade(ply));
  return verdicts;
}

/** Grades a game's moves in their order. Two values clear a move, so only a suspect one needs a ranking of its own. */
class Grader {
  private readonly values = new Map<number, Value | undefined>();
  private readonly local: Tablebase[];
  private latest: { ply: number; analysis: Analysis } | undefined;
  /** Whether no source has the material that is on the board, so that asking again is of no use. */
  private uncovered = false;

  constructor(
    private readonly game: Game,
    private readonly grading: Grading,
  ) {
    this.local = localOnly(grading.sources.tablebases);
  }

  async grade(ply: number): Promise<Verdict> {
    const move = this.game.moves[ply] as Move;
    if (isNullMove(move)) return "null-move";
    const leavesMaterial = isConversion(move) || ply + 1 === this.game.moves.length;
    const isHopeless = this.uncovered && !(leavesMaterial && (await this.valueAt(ply + 1)));
    const isRanked = this.latest?.ply === ply;
    const verdict = isHopeless
      ? "not-covered"
      : !isRanked && (await this.isSound(ply, move))
        ? "sound"
        : await this.rank(ply);
    const hasRights = this.game.positionAt(ply).castles.castlingRights.nonEmpty();
    const knowsNothing = verdict === "not-covered" && !this.values.get(ply) && !this.values.get(ply + 1);
    this.uncovered = knowsNothing && !leavesMaterial && !hasRights;
    return verdict;
  }

  private async rank(ply: number): Promise<Verdict> {
    const { game, grading } = this;
    const analysis = await this.analysisAt(ply);
    const review = await reviewMove(game, ply, analysis, grading.sources, grading.context);
    if (typeof review === "object") {
      return (review.grade === "slower" || review.grade === "good") && !keepsResult(review.before, review.after)
        ? "unproven"
        : review;
    }
    const before = analysis.ranking.exact ? analysis.ranking.category : "unknown";
    if (keepsResult(before, playedMove(game, ply, analysis).category)) return "sound";
    return analysis.problem ? review : "unproven";
  }

  private async isSound(ply: number, move: Move): Promise<boolean> {
    const { game, grading } = this;
    const clock = game.positionAt(ply).halfmoves;
    const own = await this.valueAt(ply);
    const before = positionCategory(own, clock);
    // A repetition can turn a win or a loss into a draw, but a draw into nothing else.
    const repeats = game.repeatedBy(ply).length > 0;
    if (before === "loss" && !repeats) return true;
    if (grading.onlyMoves || (repeats && own?.outcome !== "draw")) return false;
    // The answer on the next position holds its value, and the verdict on the next move as well.
    const following = game.moves[ply + 1];
    if (own && !(await this.valueAt(ply + 1)) && following && !isNullMove(following)) await this.analysisAt(ply + 1);
    const next = await this.valueAt(ply + 1);
    if (repeats) return next?.outcome === "draw";
    return keepsResult(before, moveCategory(isDecisive(next) ? through(move, next) : next, clock));
  }

  private async valueAt(ply: number): Promise<Value | undefined> {
    if (!this.values.has(ply)) {
      this.values.set(ply, (await findValue(this.game.positionAt(ply), this.local, this.grading.context))?.value);
    }
    return this.values.get(ply);
  }

  private async analysisAt(ply: number): Promise<Analysis> {
    if (this.latest?.ply === ply) return this.latest.analysis;
    const analysis = await this.grading.analyse(this.game, ply);
    const { value, exact } = analysis.ranking;
    const { after } = playedMove(this.game, ply, analysis);
    // With a history, the values are the game's and not the positions' own.
    if (this.game.repeatedBy(ply).length === 0) {
      if (value && exact) this.values.set(ply, value);
      if (after) this.values.set(ply + 1, after);
    }
    this.latest = { ply, analysis };
    return analysis;
  }
}

function keepsResult(before: Category, after: Category): boolean {
  return RESULT_RANGE[after][0] >= RESULT_RANGE[before][1];
}
