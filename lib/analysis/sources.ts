// The sources that an analysis can ask: the tablebases, and an engine for the positions that none of them covers.

import type { Game } from "../chess/game.ts";
import type { RequestContext } from "./context.ts";
import type { Tablebase } from "./tablebase.ts";

/** The engine's score for the side to move. Either `centipawns` or `mate` is null. */
export interface Evaluation {
  centipawns: number | null;
  /** Moves to a mate that the engine sees; negative where the mover is mated. */
  mate: number | null;
  depth: number;
}

export const STRONGEST_LEVEL = 20;

/** One of the engine's best lines so far. */
export interface SearchInfo {
  readonly evaluation: Evaluation;
  /** 1 for the best line. */
  readonly rank: number;
  /** The moves, in UCI notation. */
  readonly line: readonly string[];
  /** The `info` line, as the engine wrote it. */
  readonly text: string;
}

/** Lets a caller limit a search by more than its time, and watch it. */
export interface SearchControls {
  /** Each ends the search early, as it does in UCI's `go`. */
  readonly limits?: Partial<Record<"depth" | "nodes" | "mate", number | undefined>>;
  /** How many of the best lines to report. The default is one. */
  readonly lines?: number;
  readonly onProgress?: (progress: SearchInfo) => void;
}

export interface SearchRequest extends SearchControls {
  readonly game: Game;
  /** The moves to choose from, as UCI. */
  readonly candidates: readonly string[];
  readonly level: number;
  /** Whether to order the other candidates as well. */
  readonly rankAll: boolean;
}

export interface EngineChoice {
  /** The candidates in UCI notation, with the move to play first. */
  readonly order: readonly string[];
  readonly evaluation: Evaluation;
}

export interface Engine {
  /** About how long one search takes, unless the request sets its own time. */
  readonly thinkMs: number;
  search(search: SearchRequest, context: RequestContext): Promise<EngineChoice>;
}

export interface Sources {
  /** The tablebases are asked in this order. */
  readonly tablebases: readonly Tablebase[];
  readonly engine?: Engine;
  /** Whether one of the tablebases is a server that is turned on. */
  readonly hasServer?: boolean;
}

/** Operations that only draw a board need no sources. */
export const NO_SOURCES: Sources = { tablebases: [] };
