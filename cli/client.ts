import type { Observer } from "../lib/analysis/observer.ts";
import type { Sources } from "../lib/analysis/sources.ts";
import { perform, type Reply } from "../lib/api/operation.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { createSources } from "../lib/sources.ts";
import { COMMANDS, type Command, type Parameters } from "./arguments.ts";
import { localCache } from "./local-cache.ts";
import { pullHint } from "./tables/hint.ts";

/** The operations, in this process or at a deployed service. */
export interface Client {
  ask(command: Command, parameters: Parameters): Promise<Reply["body"]>;
}

export async function openClient(url: string | undefined, tablesPath: string | undefined): Promise<Client> {
  return url === undefined ? localClient(tablesPath) : (await import("./remote-client.ts")).remoteClient(url);
}

function localClient(tablesPath: string | undefined): Client {
  const [sources, observer] = [localSources(tablesPath), terminalObserver()];
  return {
    ask: async (command, parameters) => (await perform(COMMANDS[command], parameters, sources, { observer })).body,
  };
}

/** The sources of every local process, on the cache that they share. */
export function localSources(tablesPath: string | undefined): Sources {
  return createSources({ cache: localCache(), tablesPath });
}

/** Writes each warning to standard error once, and how to get the tables of the first ending that had no verdicts. */
export function terminalObserver(): Observer {
  const warned = new Set<string>();
  let hint: string | undefined;
  return {
    record() {},
    warn(message, cause) {
      const line = `lucena: ${message}: ${cause instanceof Error ? cause.message : cause}`;
      if (!warned.has(line)) console.error(line);
      warned.add(line);
    },
    missed(position) {
      if (hint) return;
      hint = pullHint(fenOf(position));
      if (hint) console.error(`lucena: ${hint}`);
    },
  };
}
