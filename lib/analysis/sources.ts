import type { Game } from "../chess/game.ts";
import type { RequestContext } from "./context.ts";
import type { Tablebase } from "./tablebase.ts";

/** From the mover's view. One of the first two is null. */
export interface Evaluation {
  centipawns: number | null;
  /** Moves to a mate that the engine sees; negative where the mover is mated. */
  mate: number | null;
  depth: number;
}

export const STRONGEST_LEVEL = 20;

/** The engine's best line so far. */
export interface SearchInfo {
  readonly evaluation: Evaluation;
  readonly nodes?: number;
  /** UCI. */
  readonly line: readonly string[];
}

/** For a caller who steers a search more closely than by its time. */
export interface SearchControls {
  /** Each ends the search early, as it does in UCI's `go`. */
  readonly limits?: Partial<Record<"depth" | "nodes" | "mate", number | undefined>>;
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
  /** UCI, with the move to play first. */
  readonly order: readonly string[];
  readonly evaluation: Evaluation;
}

export interface Engine {
  /** About how long one search takes, unless its budget says otherwise. */
  readonly thinkMs: number;
  search(search: SearchRequest, context: RequestContext): Promise<EngineChoice>;
}

export interface Sources {
  /** In the order in which they are asked. */
  readonly tablebases: readonly Tablebase[];
  readonly engine?: Engine;
}

/** For operations that only draw. */
export const NO_SOURCES: Sources = { tablebases: [] };
