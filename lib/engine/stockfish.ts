import type { RequestContext } from "../analysis/context.ts";
import { type Advice, type Engine, type Search, STRONGEST_LEVEL } from "../analysis/sources.ts";
import { Problem } from "../problem.ts";
import { UciProcess } from "./process.ts";
import { bestFirst, type Effort, readInfo, readSearch, type SearchResult, searchCommands } from "./uci.ts";

/** On top of the thinking time: enough to start, and two attempts still fit in a request's five seconds. */
const GRACE_MS = 2000;
const LONGEST_QUEUE_MS = 3000;
/** The part of the thinking time that goes into ordering the moves that are not played. */
const SURVEY_SHARE = 1 / 6;

/** One Stockfish, which takes searches in turn and is replaced when it crashes or hangs. */
export class Stockfish implements Engine {
  private process: UciProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly script: string,
    readonly thinkMs: number,
  ) {}

  async search(search: Search, context: RequestContext): Promise<Advice> {
    const { thinkMs = this.thinkMs, signal } = context;
    if (this.waiting * this.thinkMs > LONGEST_QUEUE_MS) throw engineUnavailable("it is busy");
    const failed = (error: unknown) => context.observer.warn("The engine failed, and is replaced", error);
    if (this.process?.unheardEnd) {
      failed(this.process.unheardEnd);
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

  private async advise(search: Search, thinkMs: number, signal: AbortSignal | undefined): Promise<Advice> {
    const surveyMs = search.rankAll ? Math.ceil(thinkMs * SURVEY_SHARE) : 0;
    const main = await this.run(
      search,
      {
        level: search.level,
        milliseconds: Math.max(thinkMs - surveyMs, 1),
        lines: 1,
      },
      signal,
    );
    const evaluation = main.scores.get(main.best) ?? [...main.scores.values()][0];
    if (!evaluation || !search.candidates.includes(main.best)) {
      const nonsense = new Error(`The engine answered "${main.best}".`);
      this.process?.stop(nonsense);
      throw nonsense;
    }
    if (!search.rankAll || signal?.aborted) return { order: [main.best], evaluation };
    const survey = await this.run(
      search,
      {
        level: STRONGEST_LEVEL,
        milliseconds: surveyMs,
        lines: search.candidates.length,
      },
      signal,
    );
    return { order: [main.best, ...bestFirst(survey.scores).filter((move) => move !== main.best)], evaluation };
  }

  private async run(search: Search, effort: Effort, signal: AbortSignal | undefined): Promise<SearchResult> {
    if (!this.process?.alive) this.process = new UciProcess(this.script);
    const onLine = (text: string) => {
      const progress = search.onProgress && text.includes(" multipv 1 ") && readInfo(text);
      if (progress) search.onProgress?.(progress);
    };
    const watch = { timeoutMs: effort.milliseconds + GRACE_MS, graceMs: GRACE_MS, signal, onLine };
    return readSearch(await this.process.search(searchCommands(search, effort), watch));
  }
}

function engineUnavailable(cause: string): Problem {
  return new Problem("engine-unavailable", `The engine cannot answer now: ${cause}.`, { retryAfter: 2 });
}
