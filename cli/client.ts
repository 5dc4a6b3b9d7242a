/** How a command runs an operation: in this process on the user's own tables and cache, or at a deployed service. */

import { isatty } from "node:tty";
import { commandsFor, endingToGet } from "../lib/analysis/missing-tables.ts";
import type { Observer } from "../lib/analysis/observer.ts";
import type { Sources } from "../lib/analysis/sources.ts";
import { COURSE } from "../lib/api/course/operation.ts";
import { EXERCISE } from "../lib/api/exercise/operation.ts";
import { EXPLAIN } from "../lib/api/explain/operation.ts";
import { MAP } from "../lib/api/map/operation.ts";
import { NEXT_MOVE } from "../lib/api/next-move/operation.ts";
import { perform, type Reply } from "../lib/api/operation.ts";
import { PLAY } from "../lib/api/play/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import { createSources } from "../lib/sources.ts";
import { printable } from "../lib/wording.ts";
import { localCache } from "./local-cache.ts";

/** Each entry is a command, under the name of its route. */
export const OPERATIONS = {
  render: RENDER,
  "next-move": NEXT_MOVE,
  explain: EXPLAIN,
  map: MAP,
  play: PLAY,
  exercise: EXERCISE,
  course: COURSE,
};

export type OperationName = keyof typeof OPERATIONS;
export type Parameters = Record<string, unknown>;

/** Who answers: the service at `url`, or else this process with the table files in `tables`. */
export interface Service {
  url?: string | undefined;
  tables?: string | undefined;
}

export interface Client {
  ask(operation: OperationName, parameters: Parameters): Promise<Reply["body"]>;
}

/** These commands offer to solve a missing ending. The others only name the command that does. */
const OFFERING = ["exercise", "play", "explain"];

/** `mayAsk` says whether a person is there to answer a question. */
export async function openClient({ url, tables }: Service, mayAsk = [0, 1, 2].every(isatty)): Promise<Client> {
  if (url !== undefined) return { ask: (await import("./remote-client.ts")).remoteCaller(url) };
  const sources = localSources(tables);
  const observer = terminalObserver();
  return {
    async ask(name, parameters) {
      const run = (observer: Observer) => perform(OPERATIONS[name], parameters, sources, { observer });
      if (!mayAsk || !OFFERING.includes(name)) return (await run(observer)).body;
      return (await (await import("./solve-offer.ts")).runWithOffer(run, observer, tables)).body;
    },
  };
}

/** The sources of a local process. All local processes share one cache. */
export function localSources(tablesPath: string | undefined): Sources {
  return createSources({ cache: localCache(), tablesPath });
}

/** Writes each warning to standard error once. For the first ending that no table holds, it says how to get it. */
export function terminalObserver(): Observer {
  const warned = new Set<string>();
  let hasHinted = false;
  return {
    record() {},
    warn(message, cause) {
      const line = `lucena: ${message}: ${cause instanceof Error ? cause.message : cause}`;
      if (!warned.has(line)) console.error(printable(line));
      warned.add(line);
    },
    missed(position) {
      const ending = hasHinted ? undefined : endingToGet(position);
      if (ending) console.error(`lucena: To have this ending offline, run: ${commandsFor(ending)}`);
      hasHinted ||= Boolean(ending);
    },
  };
}
