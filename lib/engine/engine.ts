/**
 * A UCI engine as a source of moves: the bundled Stockfish, or a program of the user's own. It runs one search at a
 * time, and is restarted if it crashes or hangs.
 */
import type { RequestContext } from "../analysis/context.ts";
import {
  type Engine,
  type EngineChoice,
  type Evaluation,
  type SearchRequest,
  STRONGEST_LEVEL,
} from "../analysis/sources.ts";
import { assetPath } from "../assets.ts";
import { Problem } from "../problem.ts";
import { environmentWithoutSecrets, nodeEnvironment } from "../settings.ts";
import { type EngineProgram, UciProcess, WrongEnginePath } from "./process.ts";
import { bestFirst, readInfo, readOptionName, type SearchSettings, searchCommands } from "./uci.ts";

/** The time allowed beyond the thinking time. It is short enough for two attempts to fit in a request. */
const GRACE_MS = 2000;
/** A user's engine may have to load a large network, or clear gigabytes of hash. */
const OWN_ENGINE_START_MS = 20_000;
const LONGEST_QUEUE_MS = 3000;
/** The part of the thinking time that goes into ordering the moves that are not played. */
const MULTI_PV_SHARE = 1 / 6;

/** The program at this path, or without one the bundled Stockfish. */
export function engineProgram(path: string | undefined): EngineProgram {
  if (path) return { command: path, args: [], env: environmentWithoutSecrets(), startMs: OWN_ENGINE_START_MS };
  const args = [assetPath("engine", "stockfish.cjs")];
  return { command: process.execPath, args, env: nodeEnvironment(), startMs: GRACE_MS };
}

interface SearchResult {
  readonly best: string;
  /** The latest score of each line, under the line's first move. */
  readonly scores: ReadonlyMap<string, Evaluation>;
}

export class UciEngine implements Engine {
  /** The `option` lines with which the engine introduced itself, by the option's name in lower case. */
  readonly declaredOptions = new Map<string, string>();
  private process: UciProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** A restarted engine gets all of these commands again, and a running one only those in `unsent`. */
  private readonly settings = new Set<string>();
  private unsent: string[] = [];

  constructor(
    private readonly program: EngineProgram,
    readonly thinkMs: number,
  ) {}

  /** Keeps a command such as `setoption` or `ucinewgame`, which the engine gets before its next search. */
  configure(command: string): void {
    // The latest value of an option must come last, also if it was set to that value before.
    this.settings.delete(command);
    this.settings.add(command);
    this.unsent.push(command);
  }

  /** Starts the engine and sends its settings now, so that no search has to wait for that. */
  async prepare(): Promise<void> {
    await this.enqueue(() => this.readyProcess());
  }

  close(): void {
    this.process?.stop(new Error("The engine was closed."));
  }

  async search(search: SearchRequest, context: RequestContext): Promise<EngineChoice> {
    const { thinkMs = this.thinkMs, signal } = context;
    if (this.waiting * this.thinkMs > LONGEST_QUEUE_MS) throw engineUnavailable("it is busy");
    const failed = (error: unknown) => context.observer.warn("The engine failed, and is replaced", error);
    if (this.process?.idleFailure) {
      failed(this.process.idleFailure);
      this.process = undefined;
    }
    const choice = this.enqueue(() =>
      this.choose(search, thinkMs, signal).catch((error: unknown) => {
        if (error instanceof WrongEnginePath) throw error;
        failed(error);
        const spareMs = Math.floor(context.timeLeft() - GRACE_MS);
        if (spareMs <= 0) throw error;
        return this.choose(search, Math.min(thinkMs, spareMs), signal);
      }),
    );
    return choice.catch((error: unknown) => {
      if (!(error instanceof WrongEnginePath)) throw engineUnavailable("it failed");
      // Only the log names the path, because the problem may go to a stranger over HTTP.
      context.observer.warn("The engine cannot be started", error);
      throw new Problem("engine-unavailable", "The engine cannot answer until its path is corrected.");
    });
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    this.waiting++;
    const result = this.queue.then(work).finally(() => this.waiting--);
    this.queue = result.catch(() => {});
    return result;
  }

  private async readyProcess(): Promise<UciProcess> {
    const timeoutMs = this.program.startMs;
    if (!this.process?.alive) {
      this.process = new UciProcess(this.program);
      this.unsent = [...this.settings];
      const onLine = (text: string): void => {
        const name = readOptionName(text);
        if (name) this.declaredOptions.set(name.toLowerCase(), text.trimEnd());
      };
      await this.process.ask(["uci"], { until: "uciok", timeoutMs, onLine });
    }
    const commands = this.understood(this.unsent.splice(0));
    if (commands.length > 0) await this.process.ask([...commands, "isready"], { until: "readyok", timeoutMs });
    return this.process;
  }

  /** Leaves out the options that this engine does not have, as some engines give up on those. */
  private understood(commands: readonly string[]): string[] {
    return commands.filter((command) => {
      const name = readOptionName(command);
      return name === undefined || this.declaredOptions.has(name.toLowerCase());
    });
  }

  private async choose(search: SearchRequest, thinkMs: number, signal: AbortSignal | undefined): Promise<EngineChoice> {
    const { level, lines = 1, candidates, rankAll } = search;
    const rankingMs = rankAll ? Math.ceil(thinkMs * MULTI_PV_SHARE) : 0;
    let main = await this.run(search, { level, milliseconds: Math.max(thinkMs - rankingMs, 1), lines }, signal);
    // An engine whose time ran out before its first line names any legal move, so it gets the time for one ply.
    if (main.scores.size === 0 && candidates.includes(main.best)) {
      main = await this.run({ ...search, limits: { depth: 1 } }, { level, milliseconds: GRACE_MS, lines }, signal);
    }
    const evaluation = main.scores.get(main.best) ?? [...main.scores.values()][0];
    if (!evaluation || !candidates.includes(main.best)) {
      const error = new Error(`The engine answered "${main.best}".`);
      this.process?.stop(error);
      throw error;
    }
    if (!rankAll || signal?.aborted) return { order: [main.best], evaluation };
    const all = { level: STRONGEST_LEVEL, milliseconds: rankingMs, lines: candidates.length };
    const { scores } = await this.run(search, all, signal);
    return { order: [main.best, ...bestFirst(scores).filter((move) => move !== main.best)], evaluation };
  }

  private async run(
    search: SearchRequest,
    settings: SearchSettings,
    signal: AbortSignal | undefined,
  ): Promise<SearchResult> {
    const process = await this.readyProcess();
    const scores = new Map<string, Evaluation>();
    const onLine = (text: string): void => {
      const info = readInfo(text);
      if (!info) return;
      scores.set(info.line[0] as string, info.evaluation);
      // A weakened Stockfish reports more lines than it was asked for.
      if (info.rank <= settings.lines) search.onProgress?.(info);
    };
    const timeoutMs = settings.milliseconds + GRACE_MS;
    const commands = this.understood(searchCommands(search, settings));
    const last = await process.ask(commands, { until: "bestmove", timeoutMs, graceMs: GRACE_MS, signal, onLine });
    return { best: last.split(/\s+/)[1] ?? "", scores };
  }
}

function engineUnavailable(cause: string): Problem {
  return new Problem("engine-unavailable", `The engine cannot answer now: ${cause}.`, { retryAfter: 2 });
}
