/**
 * Answers one `go`. The tables are asked first, and Stockfish searches where they prove nothing.
 * Each has a deadline of its own, so that a slow tablebase server still leaves Stockfish some time.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { type Analysis, analyse } from "../../lib/analysis/analyse.ts";
import { createContext, OutOfTime, type RequestContext } from "../../lib/analysis/context.ts";
import { searchWithEngine } from "../../lib/analysis/engine-search.ts";
import { isTemporary } from "../../lib/analysis/lookup.ts";
import type { Observer } from "../../lib/analysis/observer.ts";
import { type Ranking, rankMoves } from "../../lib/analysis/ranking.ts";
import type { Engine, SearchInfo, Sources } from "../../lib/analysis/sources.ts";
import { bestOf } from "../../lib/analysis/value.ts";
import type { Game } from "../../lib/chess/game.ts";
import { Problem } from "../../lib/problem.ts";
import { chooseMove } from "../../lib/training/play/choose-move.ts";
import { type Schedule, scheduleOf } from "./clock.ts";
import { engineScore, type Go, type Options, provenScore } from "./protocol.ts";

export interface SearchSetup {
  readonly game: Game;
  readonly go: Go;
  readonly options: Options;
  readonly sources: Sources & { readonly engine: Engine };
  readonly observer: Observer;
  /** Aborts on `stop`, and once the move has been sent. */
  readonly stop: AbortSignal;
  info(text: string): void;
}

/** After `stop`, work gets this long to hand in its result. Then the best move so far is played. */
const STOP_GRACE_MS = 15;
/** A running Stockfish has a first line within milliseconds. This also allows for one that has to start. */
const FIRST_LINE_MS = 2000;

export class Search {
  private readonly began = Date.now();
  private readonly schedule: Schedule;

  constructor(private readonly setup: SearchSetup) {
    this.schedule = scheduleOf(setup.go, setup.game.position.turn, setup.options["Move Overhead"]);
  }

  /** The move in UCI, or nothing if the game is over. */
  async bestMove(): Promise<string | undefined> {
    const { game, sources, go, info } = this.setup;
    const analysis = await analyse(game, sources, this.contextUntil(this.schedule.tablesMs));
    const ranking = restrictedTo(go.searchmoves, analysis.ranking, game);
    if (ranking.exact) return this.tableMove({ ...analysis, ranking });
    const { problem } = analysis;
    if (problem instanceof OutOfTime) info("string The tables have not answered yet, so Stockfish chooses.");
    else if (isTemporary(problem)) info(`string ${problem?.detail}`);
    return this.engineMove(ranking);
  }

  private async tableMove(analysis: Analysis): Promise<string | undefined> {
    const { game, sources, options, info } = this.setup;
    const { ranking, source } = analysis;
    const score = provenScore(ranking, game.position.halfmoves, options.UCI_ShowWDL);
    const [first] = ranking.moves;
    if (!first) return void info(`depth 0 score ${score}`);
    const context = this.contextUntil(this.schedule.latestMs, Math.min(this.thinkMs(), sources.engine.thinkMs));
    const choosing = chooseMove(game, analysis, sources, context, { level: options["Skill Level"] });
    // The ranking's first move is proven too, so nothing is lost if the choice comes too late.
    const { move } = (await this.resultBy(this.deadline(), choosing)) ?? first;
    const hits = source === "rules" ? 0 : ranking.moves.length;
    info(`depth 1 score ${score} tbhits ${hits} time ${this.elapsedMs()} pv ${move.uci}`);
    return move.uci;
  }

  private async engineMove(ranking: Ranking): Promise<string | undefined> {
    const { game, sources, options, go, info } = this.setup;
    const searched = new AbortController();
    let best: string | undefined;
    let hasMoved = false;
    const onProgress = ({ evaluation, nodes, line }: SearchInfo): void => {
      if (hasMoved) return;
      [best] = line;
      const effort = `${nodes === undefined ? "" : `nodes ${nodes} `}time ${this.elapsedMs()}`;
      info(`depth ${evaluation.depth} score ${engineScore(evaluation)} ${effort} pv ${line.join(" ")}`);
      searched.abort();
    };
    const limits = go.infinite ? {} : { depth: go.depth, nodes: go.nodes, mate: go.mate };
    const engineOptions = { level: options["Skill Level"], rankAll: false, limits, onProgress };
    const context = this.contextUntil(this.schedule.latestMs, this.thinkMs());
    const searching = searchWithEngine(game, ranking, engineOptions, sources.engine, context);
    // However short the clock, we wait for the first line, because an unsearched move may hang a piece.
    const result = await this.resultBy(
      Promise.all([this.deadline(), delay(FIRST_LINE_MS, searched.signal)]),
      searching,
    );
    const chosen = result?.ranking.moves[0]?.move.uci;
    // A weakened Stockfish often plays a move other than the first of its best line.
    if (result && chosen && chosen !== best) onProgress({ evaluation: result.evaluation, line: [chosen] });
    if (!best) info("string Stockfish has not answered, so this move is not searched.");
    hasMoved = true;
    searched.abort();
    return best ?? ranking.moves[0]?.move.uci;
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

  /** Stockfish gets what is left of the target time, but at least a third of it, even if the tables were slow. */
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

/** The ranking as if only `searchmoves` were legal. */
function restrictedTo(searchmoves: readonly string[], ranking: Ranking, game: Game): Ranking {
  const allowed = ranking.moves.filter(({ move }) => searchmoves.includes(move.uci));
  if (allowed.length === 0) return ranking;
  const moves = allowed.map(({ move }) => move);
  const after = allowed.map((entry) => entry.after);
  return rankMoves(moves, { own: bestOf(moves, after), after }, game.position.halfmoves);
}
