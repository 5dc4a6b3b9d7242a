/** Stockfish as the `Engine` of the sources. It runs one search at a time, and is restarted if it crashes or hangs. */
import type { RequestContext } from "../analysis/context.ts";
import { type Engine, type EngineChoice, type SearchRequest, STRONGEST_LEVEL } from "../analysis/sources.ts";
import { Problem } from "../problem.ts";
import { UciProcess } from "./process.ts";
import { bestFirst, readInfo, readSearch, type SearchResult, type SearchSettings, searchCommands } from "./uci.ts";

/** The time allowed beyond the thinking time. Stockfish can start in it, and two attempts still fit in a request. */
const GRACE_MS = 2000;
const LONGEST_QUEUE_MS = 3000;
/** The part of the thinking time that goes into ordering the moves that are not played. */
const MULTI_PV_SHARE = 1 / 6;

export class Stockfish implements Engine {
  private process: UciProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly script: string,
    readonly thinkMs: number,
  ) {}

  async search(search: SearchRequest, context: RequestContext): Promise<EngineChoice> {
    const { thinkMs = this.thinkMs, signal } = context;
    if (this.waiting * this.thinkMs > LONGEST_QUEUE_MS) throw engineUnavailable("it is busy");
    const failed = (error: unknown) => context.observer.warn("The engine failed, and is replaced", error);
    if (this.process?.idleFailure) {
      failed(this.process.idleFailure);
      this.process = undefined;
    }
    this.waiting++;
    const advice = this.queue
      .then(() => this.advise(search, thinkMs, signal))
      .catch((error: unknown) => {
        failed(error);
        if (context.timeLeft() < thinkMs + GRACE_MS) throw error;
        return this.advise(search, thinkMs, signal);
      })
      .finally(() => this.waiting--);
    this.queue = advice.catch(() => {});
    return advice.catch(() => Promise.reject(engineUnavailable("it failed")));
  }

  private async advise(search: SearchRequest, thinkMs: number, signal: AbortSignal | undefined): Promise<EngineChoice> {
    const multiPvMs = search.rankAll ? Math.ceil(thinkMs * MULTI_PV_SHARE) : 0;
    const main = await this.run(
      search,
      { level: search.level, milliseconds: Math.max(thinkMs - multiPvMs, 1), lines: 1 },
      signal,
    );
    const evaluation = main.scores.get(main.best) ?? [...main.scores.values()][0];
    if (!evaluation || !search.candidates.includes(main.best)) {
      const error = new Error(`The engine answered "${main.best}".`);
      this.process?.stop(error);
      throw error;
    }
    if (!search.rankAll || signal?.aborted) return { order: [main.best], evaluation };
    const multiPv = await this.run(
      search,
      { level: STRONGEST_LEVEL, milliseconds: multiPvMs, lines: search.candidates.length },
      signal,
    );
    return { order: [main.best, ...bestFirst(multiPv.scores).filter((move) => move !== main.best)], evaluation };
  }

  private async run(
    search: SearchRequest,
    settings: SearchSettings,
    signal: AbortSignal | undefined,
  ): Promise<SearchResult> {
    if (!this.process?.alive) this.process = new UciProcess(this.script);
    const onLine = (text: string) => {
      const progress = search.onProgress && text.includes(" multipv 1 ") && readInfo(text);
      if (progress) search.onProgress?.(progress);
    };
    const options = { timeoutMs: settings.milliseconds + GRACE_MS, graceMs: GRACE_MS, signal, onLine };
    return readSearch(await this.process.search(searchCommands(search, settings), options));
  }
}

function engineUnavailable(cause: string): Problem {
  return new Problem("engine-unavailable", `The engine cannot answer now: ${cause}.`, { retryAfter: 2 });
}
