/**
 * Answers one `go`. The tables are asked first, and the engine searches where they prove nothing.
 * Each has a deadline of its own, so that a slow tablebase server still leaves the engine some time.
 */
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Analysis } from "../../lib/analysis/analyse.ts";
import { isDrawn } from "../../lib/analysis/category.ts";
import { createContext, ignoringMissingTables, OutOfTime, type RequestContext } from "../../lib/analysis/context.ts";
import { searchWithEngine } from "../../lib/analysis/engine-search.ts";
import { isTemporary } from "../../lib/analysis/lookup.ts";
import type { Observer } from "../../lib/analysis/observer.ts";
import type { RankedMove, Ranking } from "../../lib/analysis/ranking.ts";
import type { Engine, SearchInfo, Sources } from "../../lib/analysis/sources.ts";
import { inMoves } from "../../lib/analysis/summary.ts";
import type { Game } from "../../lib/chess/game.ts";
import { Problem } from "../../lib/problem.ts";
import { chooseMove } from "../../lib/training/play/choose-move.ts";
import { type Schedule, scheduleOf } from "./clock.ts";
import { engineInfo, engineScore, provenScore } from "./info.ts";
import type { Go, Options } from "./protocol.ts";
import { TableLines } from "./table-lines.ts";

export interface SearchSetup {
  readonly game: Game;
  readonly go: Go;
  readonly options: Options;
  readonly sources: Sources & { readonly engine: Engine };
  /** Whether the engine is the user's own, and not the bundled one. */
  readonly isOwnEngine: boolean;
  readonly observer: Observer;
  /** Aborts on `stop`, and once the move has been sent. */
  readonly stop: AbortSignal;
  info(text: string): void;
}

/** After `stop`, work gets this long to hand in its result. Then the best move so far is played. */
const STOP_GRACE_MS = 15;
/** A running engine has a first line within milliseconds. This also allows for one that has to start. */
const FIRST_LINE_MS = 2000;
/** A line without a promised mate has this many plies after its move. A won one is played out, unless a clock runs. */
const SHORT_LINE_PLIES = 5;
const WHOLE_LINE_PLIES = 400;

export class Search {
  private readonly began = Date.now();
  private readonly schedule: Schedule;
  private readonly tables: TableLines;

  constructor(private readonly setup: SearchSetup) {
    this.schedule = scheduleOf(setup.go, setup.game.position.turn, setup.options["Move Overhead"]);
    this.tables = new TableLines(setup.sources, setup.options.Syzygy50MoveRule);
  }

  /** The move in UCI, or nothing if the game is over. */
  async bestMove(): Promise<string | undefined> {
    const { game, go, options, info } = this.setup;
    const analysis = await this.tables.analyse(game, this.contextUntil(this.schedule.tablesMs));
    const allowed = analysis.ranking.moves.filter(({ move }) => go.searchmoves.includes(move.uci));
    const ranking = allowed.length > 0 ? this.tables.rank(game, allowed) : analysis.ranking;
    if (ranking.moves.length === 0) {
      const line = { verdict: ranking, moves: [], endsInMate: game.position.isCheck() };
      return void info(`depth 0 score ${provenScore(line, options.UCI_ShowWDL)}`);
    }
    if (ranking.exact) return this.tableMove({ ...analysis, ranking });
    const { problem } = analysis;
    if (problem instanceof OutOfTime) info("string The tables have not answered yet, so the engine chooses.");
    else if (isTemporary(problem)) info(`string ${problem?.detail}`);
    return this.engineMove(ranking, 0);
  }

  private async tableMove(analysis: Analysis): Promise<string> {
    const { game, options } = this.setup;
    const { ranking } = analysis;
    const chosen = await this.chooseProvenMove(analysis);
    // Where only some moves have a verdict, the wins among them come first and the engine ranks the rest.
    const others = ranking.moves.filter((entry) => entry !== chosen);
    const proven = [chosen, ...others.filter(({ category }) => ranking.complete || category === "win")];
    await this.reportLines(proven.slice(0, options.MultiPV), analysis);
    const rest = others.filter((entry) => !proven.includes(entry));
    if (proven.length < options.MultiPV && rest.some(({ category }) => category === "unknown")) {
      await this.engineMove(this.tables.rank(game, rest), proven.length);
    }
    return chosen.move.uci;
  }

  private async chooseProvenMove(analysis: Analysis): Promise<RankedMove> {
    const { game, sources, options } = this.setup;
    const { moves } = analysis.ranking;
    const first = moves[0] as RankedMove;
    const ranking = this.tables.forNaturalPlay(game, analysis.ranking);
    if (!ranking) return first;
    const context = this.contextUntil(this.schedule.latestMs, Math.min(this.thinkMs(), sources.engine.thinkMs));
    const choosing = chooseMove(game, { ...analysis, ranking }, sources, context, { level: options["Skill Level"] });
    // The ranking's first move is proven too, so nothing is lost if the choice comes too late.
    const choice = await this.resultBy(this.deadline(), choosing);
    return moves.find(({ move }) => move === choice?.move) ?? first;
  }

  private async reportLines(entries: readonly RankedMove[], { ranking, source }: Analysis): Promise<void> {
    const { game, go, options, info } = this.setup;
    // The user did not ask for the endings that a line runs into, so none is reported as missing.
    const context = ignoringMissingTables(this.contextUntil(this.schedule.targetMs));
    const hits = source === "rules" ? 0 : ranking.moves.length;
    for (const [index, entry] of entries.entries()) {
      const playsOut = (go.wtime ?? go.btime) === undefined && !isDrawn(entry.category);
      const line = await this.tables.lineAfter(game, entry, playsOut ? WHOLE_LINE_PLIES : SHORT_LINE_PLIES, context);
      // The engine finds a winning move whose table is missing, and then only the position's verdict is proven.
      const score = provenScore(entry.value ? line : { ...line, verdict: ranking }, options.UCI_ShowWDL);
      const pv = line.moves.map(({ uci }) => uci).join(" ");
      const mate = index === 0 && !line.endsInMate && this.tables.mateAfter(game, entry);
      if (mate) info(`string The tables promise mate in ${inMoves(mate)}, but the line to it is not at hand.`);
      info(`depth 1 multipv ${index + 1} score ${score} tbhits ${hits} time ${this.elapsedMs()} pv ${pv}`);
      // Lines from local tables never wait for anything, so `stop` would not be read between them.
      await nextTurn();
      if (this.setup.stop.aborted || this.elapsedMs() > this.schedule.latestMs) return;
    }
  }

  /** The engine's lines are numbered after the `provenLines` that have been reported. */
  private async engineMove(ranking: Ranking, provenLines: number): Promise<string | undefined> {
    const { game, sources, options, go, isOwnEngine, info } = this.setup;
    const searched = new AbortController();
    let best: string | undefined;
    let hasMoved = false;
    const onProgress = (progress: SearchInfo): void => {
      if (hasMoved) return;
      if (progress.rank === 1) [best] = progress.line;
      info(engineInfo(progress, game, provenLines, isOwnEngine));
      searched.abort();
    };
    const limits = go.infinite ? {} : { depth: go.depth, nodes: go.nodes, mate: go.mate };
    const lines = options.MultiPV - provenLines;
    const engineOptions = { level: options["Skill Level"], rankAll: false, limits, lines, onProgress };
    const context = this.contextUntil(this.schedule.latestMs, this.thinkMs());
    const searching = searchWithEngine(game, ranking, engineOptions, sources.engine, context);
    // However short the clock, we wait for the first line, because an unsearched move may hang a piece.
    const result = await this.resultBy(
      Promise.all([this.deadline(), delay(FIRST_LINE_MS, searched.signal)]),
      searching,
    );
    const chosen = result?.ranking.moves[0]?.move.uci;
    // A weakened engine often plays a move other than the first of its best line.
    if (result && chosen !== best && options.MultiPV === 1) {
      info(`depth ${result.evaluation.depth} score ${engineScore(result.evaluation)} pv ${chosen}`);
    }
    if (!best && provenLines === 0) info("string The engine has not answered, so this move is not searched.");
    hasMoved = true;
    searched.abort();
    return chosen ?? best ?? ranking.moves[0]?.move.uci;
  }

  /** The result of the work, or nothing if it fails or is late. Any move is better than a loss on time. */
  private async resultBy<Result>(deadline: Promise<unknown>, work: Promise<Result>): Promise<Result | undefined> {
    try {
      return await Promise.race([work, deadline.then(() => undefined)]);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return void this.setup.info(`string ${error.detail}`);
    }
  }

  /** Resolves when the move has to be made. */
  private async deadline(): Promise<void> {
    const { stop } = this.setup;
    await delay(this.schedule.latestMs - this.elapsedMs(), stop);
    if (stop.aborted) await sleep(STOP_GRACE_MS);
  }

  /** A context whose signal aborts at that time after `go`, or on `stop`. */
  private contextUntil(endMs: number, thinkMs?: number): RequestContext {
    const { stop, observer } = this.setup;
    const timeLimitMs = Math.max(endMs - this.elapsedMs(), 0);
    const end = new AbortController();
    void delay(timeLimitMs, stop).then(() => end.abort());
    return createContext({ timeLimitMs, signal: end.signal, thinkMs, observer });
  }

  /** The engine gets what is left of the target time, but at least a third of it, even if the tables were slow. */
  private thinkMs(): number {
    const { targetMs } = this.schedule;
    return Math.ceil(Math.max(targetMs - this.elapsedMs(), targetMs / 3));
  }

  private elapsedMs(): number {
    return Date.now() - this.began;
  }
}

/** Resolves after that time, or as soon as the signal aborts. */
function delay(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.max(ms, 0), undefined, { signal }).catch(() => {});
}
