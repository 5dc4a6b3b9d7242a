/**
 * Grades the moves of a game that were made with few enough pieces for tablebases. Most moves keep the result, and
 * the values of the positions before and after them show that. Only the other moves need all their alternatives ranked.
 */
import { COLORS, type Color } from "chessops/types";
import type { Analysis } from "../../analysis/analyse.ts";
import { type Category, moveCategory, positionCategory, RESULT_RANGE } from "../../analysis/category.ts";
import type { RequestContext } from "../../analysis/context.ts";
import type { ExplainedReview } from "../../analysis/explain/blunder.ts";
import { findValue, localOnly } from "../../analysis/lookup.ts";
import {
  betterLine,
  isOnlyProgress,
  playedMove,
  type Review,
  reviewMove,
  type UngradedReason,
} from "../../analysis/move-review.ts";
import type { RankedMove } from "../../analysis/ranking.ts";
import type { Sources } from "../../analysis/sources.ts";
import type { Tablebase } from "../../analysis/tablebase.ts";
import { capturesIn } from "../../analysis/tactics.ts";
import { isDecisive, type Value, valueOfMove } from "../../analysis/value.ts";
import { Game } from "../../chess/game.ts";
import { after, isConversion, isNullMove, type Move } from "../../chess/moves.ts";
import { FIFTY_MOVES, isSamePosition } from "../../chess/position.ts";
import type { Blunder, BlunderVerdict, SoundMove } from "./findings.ts";
import { firstEndingPly } from "./game-ending.ts";
import type { Analyser } from "./retry.ts";

/** Results as `RESULT_RANGE` counts them. */
const [LOSS, WIN] = [-1, 1];

/** Why a move has no grade. It is `unproven` if a rounded distance or a repetition leaves its result open. */
export type Cause = UngradedReason | "unproven";

export type Assessment = (ExplainedReview & Pick<Blunder, "withoutRepetition">) | SoundMove | Cause;

export interface GradingOptions {
  readonly sources: Sources;
  readonly context: RequestContext;
  readonly analyse: Analyser;
  /** Whether to find the only moves too. That ranks every position in which the mover is not lost. */
  readonly onlyMoves: boolean;
}

/** The verdicts on the moves of these sides, by ply. */
export async function gradeEnding(
  game: Game,
  options: GradingOptions,
  sides: readonly Color[] = COLORS,
): Promise<Map<number, Assessment>> {
  const verdicts = new Map<number, Assessment>();
  const grader = new Grader(game, options);
  for (let ply = firstEndingPly(game); ply < game.moves.length; ply++) {
    if (sides.includes(game.positionAt(ply).turn)) verdicts.set(ply, await grader.grade(ply));
    else grader.skip(ply);
  }
  return verdicts;
}

/** Grades a game's moves in their order, and remembers what each answer says about the next move. */
class Grader {
  private readonly values = new Map<number, Value | undefined>();
  private readonly local: Tablebase[];
  private latest: { ply: number; analysis: Analysis } | undefined;
  /** Whether no source covers the material on the board, so that asking again is of no use until it changes. */
  private isUncovered = false;

  constructor(
    private readonly game: Game,
    private readonly options: GradingOptions,
  ) {
    this.local = localOnly(options.sources.tablebases);
  }

  skip(ply: number): void {
    if (isConversion(this.game.moves[ply] as Move)) this.isUncovered = false;
  }

  async grade(ply: number): Promise<Assessment> {
    const move = this.game.moves[ply] as Move;
    if (isNullMove(move)) return "null-move";
    const endsMaterial = isConversion(move) || ply + 1 === this.game.moves.length;
    const verdict = await this.verdictOn(ply, move, endsMaterial);
    const canCastle = this.game.positionAt(ply).castles.castlingRights.nonEmpty();
    const knowsNothing = verdict === "not-covered" && !this.values.get(ply) && !this.values.get(ply + 1);
    this.isUncovered = knowsNothing && !endsMaterial && !canCastle;
    if (typeof verdict !== "object" || verdict.grade !== "blunder") return verdict;
    // Most small files hold no blunder, and should not wait for the explanations to load.
    const { explainBlunder } = await import("../../analysis/explain/blunder.ts");
    const blunder = await explainBlunder(this.game, ply, verdict, this.options.sources, this.options.context);
    const withoutRepetition = this.game.repeatedBy(ply).length > 0 && (await this.blunderWithoutHistory(ply, move));
    return withoutRepetition ? { ...blunder, withoutRepetition } : blunder;
  }

  /** Grades the move as if the game had started there, which is how an exercise shows its position. */
  private async blunderWithoutHistory(ply: number, move: Move): Promise<BlunderVerdict | undefined> {
    const game = new Game(this.game.positionAt(ply));
    game.play(move);
    const verdict = await new Grader(game, this.options).grade(0);
    if (typeof verdict !== "object" || verdict.grade !== "blunder") return undefined;
    const { before, after, better, line, reason, refutation } = verdict;
    return { before, after, better: better as string, line, ...(reason && { reason, refutation }) };
  }

  private async verdictOn(ply: number, move: Move, endsMaterial: boolean): Promise<Assessment> {
    if (this.isUncovered) {
      const reachesTable = (endsMaterial && (await this.valueAt(ply + 1))) || (await this.bestResultAfter(ply)) < WIN;
      if (!reachesTable) return "not-covered";
    }
    const isRanked = this.latest?.ply === ply;
    if (isRanked || !(await this.isSound(ply, move))) return this.rank(ply);
    return { grade: "sound", before: positionCategory(this.values.get(ply), this.game.positionAt(ply).halfmoves) };
  }

  private async rank(ply: number): Promise<Assessment> {
    const { game, options } = this;
    const analysis = await this.analysisAt(ply);
    const played = playedMove(game, ply, analysis);
    const review = await reviewMove(game, ply, analysis, options.sources, options.context);
    if (typeof review === "object") {
      const isSettled =
        review.grade === "best" || review.grade === "blunder" || keepsResult(review.before, review.after);
      if (!isSettled) return "unproven";
      const mayBeOnly = options.onlyMoves && !review.only;
      const isOnly = mayBeOnly && (await isOnlyProgress(game, ply, analysis, options.sources, options.context));
      return isOnly ? { ...review, only: true } : review;
    }
    const before = analysis.ranking.exact ? analysis.ranking.category : "unknown";
    if (keepsResult(before, played.category)) return { grade: "sound", before };
    return (await this.blunderByCaptures(ply, analysis)) ?? (analysis.problem ? review : "unproven");
  }

  /**
   * Proves a blunder without the ending's own table: the player had a move into a smaller table, such as a capture,
   * whose result is better than what the opponent's captures now leave. A verdict that is only bounded is "unknown".
   */
  private async blunderByCaptures(ply: number, { ranking }: Analysis): Promise<Review | undefined> {
    const { game, options } = this;
    const worstOf = ({ category }: RankedMove): number => RESULT_RANGE[category][0];
    const better = ranking.moves.reduce((best, other) => (worstOf(other) > worstOf(best) ? other : best));
    if (worstOf(better) === LOSS) return undefined;
    const left = await this.bestResultAfter(ply);
    if (left >= worstOf(better)) return undefined;
    const line = await betterLine(game, ply, better.move, options.sources, options.context);
    const before = ranking.exact ? better.category : "unknown";
    const after = left === LOSS ? "loss" : "unknown";
    return { san: game.sanAt(ply), grade: "blunder", better: line[0] as string, before, after, only: false, line };
  }

  /** The best result that the player of a move can still hope for, judging by the opponent's captures alone. */
  private async bestResultAfter(ply: number): Promise<number> {
    const { game, options } = this;
    const position = game.positionAt(ply + 1);
    const captures = capturesIn(position);
    if (captures.length === 0 || position.halfmoves >= FIFTY_MOVES) return WIN;
    if (game.repeatedBy(ply).some((seen) => isSamePosition(seen, position))) return WIN;
    let best = WIN;
    for (const capture of captures) {
      const found = await findValue(after(position, capture), this.local, options.context);
      best = Math.min(best, -RESULT_RANGE[categoryOf(capture, found?.value, position.halfmoves)][0]);
    }
    return best;
  }

  private async isSound(ply: number, move: Move): Promise<boolean> {
    const { game, options } = this;
    const clock = game.positionAt(ply).halfmoves;
    const own = await this.valueAt(ply);
    const before = positionCategory(own, clock);
    // A repetition can turn a win or a loss into a draw, but it cannot change a draw.
    const repeats = game.repeatedBy(ply).length > 0;
    if (before === "loss" && !repeats) return true;
    if (options.onlyMoves || (repeats && own?.outcome !== "draw")) return false;
    // Ranking the next position gives its value and grades the next move, so one request serves two plies.
    const following = game.moves[ply + 1];
    if (own && !(await this.valueAt(ply + 1)) && following && !isNullMove(following)) await this.analysisAt(ply + 1);
    const next = await this.valueAt(ply + 1);
    return repeats ? next?.outcome === "draw" : keepsResult(before, categoryOf(move, next, clock));
  }

  private async valueAt(ply: number): Promise<Value | undefined> {
    if (!this.values.has(ply)) {
      this.values.set(ply, (await findValue(this.game.positionAt(ply), this.local, this.options.context))?.value);
    }
    return this.values.get(ply);
  }

  private async analysisAt(ply: number): Promise<Analysis> {
    if (this.latest?.ply === ply) return this.latest.analysis;
    const analysis = await this.options.analyse(this.game, ply);
    const { value, exact } = analysis.ranking;
    const next = playedMove(this.game, ply, analysis).after;
    // After a repetition, the values depend on the game's history and are not the positions' own.
    if (this.game.repeatedBy(ply).length === 0) {
      if (value && exact) this.values.set(ply, value);
      if (next) this.values.set(ply + 1, next);
    }
    this.latest = { ply, analysis };
    return analysis;
  }
}

/** A move's category for its player, given the value of the position that it leads to. */
function categoryOf(move: Move, next: Value | undefined, clock: number): Category {
  return moveCategory(isDecisive(next) ? valueOfMove(move, next) : next, clock);
}

function keepsResult(before: Category, after: Category): boolean {
  return RESULT_RANGE[after][0] >= RESULT_RANGE[before][1];
}
