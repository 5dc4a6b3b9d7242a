// Puts the sources of answers together: the tablebases, their caches and the engine.

import type { Chess } from "chessops/chess";
import { RULES } from "./analysis/rules.ts";
import type { Engine, Sources } from "./analysis/sources.ts";
import { fitsTables, MOST_SYZYGY_PIECES, type Tablebase } from "./analysis/tablebase.ts";
import { assetPath } from "./assets.ts";
import { type Clock, SYSTEM_CLOCK } from "./clock.ts";
import { once } from "./once.ts";
import type { RemoteOptions, RemoteTablebases } from "./remote-sources.ts";
import { readServer, readSettings, type TablebaseLimits } from "./settings.ts";
import type { Cache } from "./tablebase/cache/cache.ts";
import type { Store } from "./tablebase/files/store.ts";
import { openStore, readTablesPath } from "./tablebase/files/tables-path.ts";
import { embeddedTablebase, solvedTablebase } from "./tablebase/solved/tablebase.ts";

export interface LucenaOptions {
  /** Where the answers of slow sources are kept, besides memory. */
  cache?: Cache | undefined;
  /** Folders with table files, or one `s3://bucket/prefix`. By default `TABLES_PATH`. */
  tablesPath?: string | undefined;
  /** The tablebase server, or `off`. By default `TABLEBASE_URL`. */
  tablebaseUrl?: string | undefined;
  /** `off` lifts the pacing, for a server of one's own. By default `TABLEBASE_LIMITS`. */
  tablebaseLimits?: TablebaseLimits | undefined;
  /** A UCI engine to use in place of the bundled Stockfish. By default `ENGINE_PATH`. */
  enginePath?: string | undefined;
  /** The engine's time for a move. */
  thinkMs?: number | undefined;
  /** The time by which requests are paced and items expire. */
  clock?: Clock | undefined;
}

/** Lets a caller wrap the parts that reach other services. A wrapper may refuse a call by throwing a `Problem`. */
export interface Wrappers {
  cache(cache: Cache): Cache;
  remoteStore(store: Store): Store;
  server: RemoteOptions["wrapServer"];
}

/** The built-in tables are the same for every caller, so a process loads them once. */
const embedded = once(() => embeddedTablebase(assetPath("tables")));

/** Puts the tablebases in the order in which they are asked. None reads anything before a request needs it. */
export function createSources(options: LucenaOptions = {}, wrap?: Wrappers): Sources {
  const settings = readSettings();
  const { thinkMs = 300, clock = SYSTEM_CLOCK } = options;
  const cache = options.cache && (wrap?.cache(options.cache) ?? options.cache);
  const { url, limits } = readServer(
    options.tablebaseUrl ?? settings.tablebaseUrl,
    options.tablebaseLimits ?? settings.tablebaseLimits,
  );
  const files = openStore(readTablesPath(options.tablesPath ?? settings.tablesPath));
  const store = wrap && !files.isLocal ? wrap.remoteStore(files) : files;
  const syzygy = syzygyOnDemand(store);
  const loadRemote = once(async () => {
    const { remoteTablebases } = await import("./remote-sources.ts");
    return remoteTablebases({ url, limits, cache, clock, syzygy, wrapServer: wrap?.server });
  });
  const remote = (source: keyof RemoteTablebases): Tablebase => ({
    source,
    isLocal: false,
    probeMoves: async (...probe) => (await loadRemote())[source].probeMoves(...probe),
    mainline: async (...probe) => (await loadRemote())[source].mainline?.(...probe),
  });
  const cachedSyzygy = { ...syzygy, probeMoves: remote("syzygy").probeMoves };
  return {
    hasServer: url !== "off",
    tablebases: [
      RULES,
      embedded(),
      solvedTablebase(store, embedded()),
      // One read of the cache is slower than a local file, but quicker than the many reads that a file in S3 takes.
      ...(store.isLocal ? [syzygy, remote("cache")] : [remote("cache"), cachedSyzygy]),
      remote("upstream"),
    ],
    engine: engineOnDemand(options.enginePath ?? settings.enginePath, thinkMs),
  };
}

/** The Syzygy reader is loaded when a position first needs it. */
function syzygyOnDemand(store: Store): Tablebase {
  const load = once(async () =>
    (await import("./tablebase/syzygy/tablebase.ts")).syzygyTablebase(store, embedded().boardValue),
  );
  const reader = (position: Chess) => (fitsTables(position, MOST_SYZYGY_PIECES) ? load() : undefined);
  return {
    source: "syzygy",
    isLocal: store.isLocal,
    probeMoves: (position, moves, context) =>
      reader(position)?.then((files) => files.probeMoves(position, moves, context)),
    value: (position, context) => reader(position)?.then((files) => files.value?.(position, context)),
  };
}

function engineOnDemand(path: string | undefined, thinkMs: number): Engine {
  const load = once(async () => {
    const { engineProgram, UciEngine } = await import("./engine/engine.ts");
    return new UciEngine(engineProgram(path), thinkMs);
  });
  return {
    thinkMs,
    async search(search, context) {
      return (await load()).search(search, context);
    },
  };
}
