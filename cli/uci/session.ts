/** The engine's side of a UCI conversation. It keeps the options and the position, and runs one search at a time. */
import { once } from "node:events";
import { analyse } from "../../lib/analysis/analyse.ts";
import { createContext, ignoringMissingTables } from "../../lib/analysis/context.ts";
import { localOnly } from "../../lib/analysis/lookup.ts";
import type { Observer } from "../../lib/analysis/observer.ts";
import { type Sources, STRONGEST_LEVEL } from "../../lib/analysis/sources.ts";
import type { Game } from "../../lib/chess/game.ts";
import { engineProgram, UciEngine } from "../../lib/engine/engine.ts";
import { readSettings } from "../../lib/settings.ts";
import manifest from "../../package.json" with { type: "json" };
import { Failure, messageOf } from "../failure.ts";
import {
  DEFAULT_OPTIONS,
  type Go,
  OPTION_LINES,
  ownOption,
  readGo,
  readPosition,
  readSetOption,
  waitsForStop,
  withOption,
} from "./protocol.ts";
import { Search } from "./search.ts";

/** Analysing these warms the engine up and opens the embedded tables and the user's, before a clock runs. */
const WARM_UP_POSITIONS = ["startpos", "8/8/8/3k4/8/8/7r/Q3K3 w", "1K1k4/1P6/8/8/8/8/r7/2R5 w"];
/** The engine's time for choosing among moves that all draw. */
const TIE_BREAK_MS = 300;
/** Lucena sets these for each search, or keeps them to itself. All other options go on to a user's own engine. */
const NOT_PASSED_ON = ["EnginePath", "MultiPV", "Skill Level", "UCI_Chess960", "Move Overhead"];

interface RunningSearch {
  readonly go: Go;
  readonly stop: AbortController;
  /** Aborts when the search may begin: at once, or for `go ponder` on `ponderhit`. */
  readonly begin: AbortController;
  readonly done: Promise<void>;
}

export class Session {
  private options = DEFAULT_OPTIONS;
  private tablebases: Sources["tablebases"];
  private engine = new UciEngine(engineProgram(this.enginePath), TIE_BREAK_MS);
  /** The `setoption` commands for a user's own engine, by name. They may come before `EnginePath` does. */
  private readonly passedOn = new Map<string, string>();
  private warm: Promise<unknown> | undefined;
  /** There is no game after a refused `position`, because a move for the earlier game would be wrong. */
  private game: Game | undefined = readPosition("startpos", false);
  private search: RunningSearch | undefined;

  constructor(
    private readonly sourcesAt: (tablesPath: string | undefined) => Sources,
    private readonly observer: Observer,
    private readonly send: (line: string) => void,
  ) {
    this.tablebases = sourcesAt(undefined).tablebases;
  }

  private get enginePath(): string | undefined {
    return this.options.EnginePath ?? readSettings().enginePath;
  }

  /** Resolves when the next command may be handled. A search goes on meanwhile. */
  async handle(command: string, argument: string): Promise<void> {
    try {
      await this.dispatch(command, argument);
    } catch (error) {
      this.report(error);
    }
  }

  /** Waits for the search to end. One that would wait for `stop` or `ponderhit` is stopped. */
  async finish(): Promise<void> {
    const { search } = this;
    if (search && (waitsForStop(search.go) || !search.begin.signal.aborted)) search.stop.abort();
    await search?.done;
  }

  private async dispatch(command: string, argument: string): Promise<void> {
    switch (command) {
      case "uci":
        for (const line of [`id name Lucena ${manifest.version}`, "id author the Lucena project", ...OPTION_LINES]) {
          this.send(line);
        }
        // Some clients start the clock before their first `isready`.
        await this.warmUp();
        for (const [name, line] of this.enginePath ? this.engine.declaredOptions : []) {
          // Lucena does not ponder, so it must not offer to.
          if (!ownOption(name) && name !== "ponder") this.send(line);
        }
        return this.send("uciok");
      case "isready":
        await this.warmUp();
        return this.send("readyok");
      case "setoption":
        return this.setOption(argument);
      case "ucinewgame":
        return this.enginePath ? this.engine.configure(command) : undefined;
      case "position":
        this.game = undefined;
        this.game = readPosition(argument, this.options.UCI_Chess960);
        return;
      case "go":
        await this.finish();
        return this.go(readGo(argument.split(/\s+/)));
      case "ponderhit":
        return this.search?.begin.abort();
      case "stop":
        this.search?.stop.abort();
        return this.search?.done;
    }
  }

  private async setOption(argument: string): Promise<void> {
    const { name, value } = readSetOption(argument);
    if (!NOT_PASSED_ON.includes(name)) {
      this.passedOn.set(name, `setoption ${argument}`);
      if (this.enginePath) this.engine.configure(`setoption ${argument}`);
    }
    if (this.enginePath && !ownOption(name)) {
      await this.warmUp();
      if (this.engine.declaredOptions.has(name.toLowerCase())) return;
    }
    const before = this.options;
    const options = withOption(before, name, value);
    if (options.SyzygyPath !== before.SyzygyPath) {
      this.tablebases = this.sourcesAt(options.SyzygyPath).tablebases;
      this.warm = undefined;
    }
    this.options = options;
    if (options.EnginePath !== before.EnginePath) await this.replaceEngine();
  }

  private async replaceEngine(): Promise<void> {
    await this.finish();
    this.engine.close();
    this.engine = new UciEngine(engineProgram(this.enginePath), TIE_BREAK_MS);
    if (this.enginePath) for (const command of this.passedOn.values()) this.engine.configure(command);
    this.warm = undefined;
  }

  /** Gets the engine and the tables ready. A failure is reported, and the session goes on. */
  private async warmUp(): Promise<void> {
    if (this.search) return;
    try {
      await this.engine.prepare();
    } catch (error) {
      return this.report(new Failure(`The engine cannot be started: ${(error as Error).message}`));
    }
    const local = { tablebases: localOnly(this.tablebases), engine: this.engine };
    const context = ignoringMissingTables(createContext({ thinkMs: 20, observer: this.observer }));
    const question = { engine: { level: STRONGEST_LEVEL, rankAll: false } };
    this.warm ??= Promise.all(
      WARM_UP_POSITIONS.map(async (fen) => analyse(readPosition(fen, false), local, context, question)),
    ).catch((error: unknown) => this.report(error));
    await this.warm;
  }

  private go(go: Go): void {
    const [stop, begin] = [new AbortController(), new AbortController()];
    stop.signal.addEventListener("abort", () => begin.abort());
    if (!go.ponder) begin.abort();
    const done = this.answer(go, begin.signal, stop.signal).then((move = "(none)") => {
      // This also clears the search's timers.
      stop.abort();
      this.search = undefined;
      this.send(`bestmove ${move}`);
    });
    this.search = { go, stop, begin, done };
  }

  private async answer(go: Go, begin: AbortSignal, stop: AbortSignal): Promise<string | undefined> {
    const { game, options, tablebases, engine, observer } = this;
    if (!begin.aborted) await once(begin, "abort");
    if (!game) return undefined;
    const info = (text: string): void => this.send(`info ${text}`);
    const search = new Search({
      game,
      go,
      options,
      sources: { tablebases, engine },
      isOwnEngine: Boolean(this.enginePath),
      observer,
      stop,
      info,
    });
    const move = await search.bestMove().catch((error: unknown) => this.report(error));
    if (waitsForStop(go) && !stop.aborted) await once(stop, "abort");
    return move;
  }

  private report(error: unknown): undefined {
    this.send(`info string ${messageOf(error).replace(/\s+/g, " ")}`);
  }
}
