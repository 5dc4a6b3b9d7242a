import { once } from "node:events";
import { analyse } from "../../lib/analysis/analyse.ts";
import { createContext } from "../../lib/analysis/context.ts";
import { localOnly } from "../../lib/analysis/lookup.ts";
import type { Observer } from "../../lib/analysis/observer.ts";
import { type Engine, type Sources, STRONGEST_LEVEL } from "../../lib/analysis/sources.ts";
import type { Game } from "../../lib/chess/game.ts";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../failure.ts";
import { scheduleOf } from "./clock.ts";
import { type Go, isEndless, readGo } from "./go.ts";
import { DEFAULT_OPTIONS, OPTION_LINES, withOption } from "./options.ts";
import { readPosition } from "./position.ts";
import { think } from "./think.ts";
import type { Turn } from "./turn.ts";

/** Between them they start the engine, and open the embedded tables and the user's. */
const WARM_UPS = ["startpos", "8/8/8/3k4/8/8/7r/Q3K3 w", "1K1k4/1P6/8/8/8/8/r7/2R5 w"];

interface Search {
  readonly go: Go;
  readonly stop: AbortController;
  /** Aborts when the search may begin, which a pondering one may not at once. */
  readonly begin: AbortController;
  readonly done: Promise<void>;
}

/** The engine's side of a conversation in UCI. */
export class Session {
  private options = DEFAULT_OPTIONS;
  private sources: Turn["sources"];
  private warm: Promise<void> | undefined;
  /** None after a `position` that was refused: a move for the earlier one would be wrong. */
  private game: Game | undefined = readPosition("startpos", false);
  private search: Search | undefined;

  constructor(
    private readonly sourcesAt: (tablesPath: string | undefined) => Sources,
    private readonly observer: Observer,
    private readonly say: (line: string) => void,
  ) {
    const sources = sourcesAt(undefined);
    this.sources = { ...sources, engine: sources.engine as Engine };
  }

  /** Resolves when the next command may be heard. A search goes on meanwhile. */
  async hear(command: string, argument: string): Promise<void> {
    try {
      await this.obey(command, argument);
    } catch (error) {
      this.complain(error);
    }
  }

  /** Lets a search finish, if it will do so by itself. */
  async finish(): Promise<void> {
    const { search } = this;
    if (search && (isEndless(search.go) || !search.begin.signal.aborted)) search.stop.abort();
    await search?.done;
  }

  private async obey(command: string, argument: string): Promise<void> {
    switch (command) {
      case "uci":
        for (const line of [`id name Lucena ${manifest.version}`, "id author the Lucena project", ...OPTION_LINES]) {
          this.say(line);
        }
        // Some clients start the clock before their first `isready`.
        await this.warmUp();
        return this.say("uciok");
      case "isready":
        if (!this.search) await this.warmUp();
        return this.say("readyok");
      case "setoption":
        return this.setOption(argument);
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

  private setOption(argument: string): void {
    const options = withOption(this.options, argument);
    if (options.SyzygyPath !== this.options.SyzygyPath) {
      this.sources = { ...this.sourcesAt(options.SyzygyPath), engine: this.sources.engine };
      this.warm = undefined;
    }
    this.options = options;
  }

  private warmUp(): Promise<void> {
    const local = { ...this.sources, tablebases: localOnly(this.sources.tablebases) };
    const context = createContext({ thinkMs: 20, observer: { ...this.observer, missed() {} } });
    const question = { engine: { level: STRONGEST_LEVEL, rankAll: false } };
    this.warm ??= Promise.all(
      WARM_UPS.map(async (fen) => analyse(readPosition(fen, false), local, context, question)),
    ).then(
      () => {},
      (error: unknown) => this.complain(error),
    );
    return this.warm;
  }

  private go(go: Go): void {
    const [stop, begin] = [new AbortController(), new AbortController()];
    stop.signal.addEventListener("abort", () => begin.abort());
    if (!go.ponder) begin.abort();
    const done = this.answer(go, begin.signal, stop.signal).then((move = "(none)") => {
      // This also clears the search's timers.
      stop.abort();
      this.search = undefined;
      this.say(`bestmove ${move}`);
    });
    this.search = { go, stop, begin, done };
  }

  private async answer(go: Go, begin: AbortSignal, stop: AbortSignal): Promise<string | undefined> {
    const { game, options, sources, observer } = this;
    if (!begin.aborted) await once(begin, "abort");
    if (!game) return undefined;
    const began = Date.now();
    const schedule = scheduleOf(go, game.position.turn, options["Move Overhead"]);
    const [elapsedMs, info] = [() => Date.now() - began, (text: string) => this.say(`info ${text}`)];
    const move = await think({ game, go, schedule, options, sources, observer, stop, elapsedMs, info }).catch(
      (error: unknown) => this.complain(error),
    );
    if (isEndless(go) && !stop.aborted) await once(stop, "abort");
    return move;
  }

  private complain(error: unknown): undefined {
    this.say(`info string ${messageOf(error).replace(/\s+/g, " ")}`);
  }
}
