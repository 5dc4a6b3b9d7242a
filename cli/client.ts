import type { Reply } from "../lib/api/operation.ts";
import { createLucena } from "../lib/lucena.ts";
import type { Command, Parameters } from "./arguments.ts";
import { localCache } from "./local-cache.ts";

/** The three routes, in this process or at a deployed service. */
export interface Client {
  ask(command: Command, parameters: Parameters): Promise<Reply["body"]>;
}

export function localClient(): Client {
  const { render, nextMove, play } = createLucena({ cache: localCache() });
  const functions = { render, "next-move": nextMove, play };
  const warned = new Set<string>();
  const observer = {
    record() {},
    warn(message: string, cause: unknown) {
      if (!warned.has(message)) console.error(`lucena: ${message}: ${cause instanceof Error ? cause.message : cause}`);
      warned.add(message);
    },
  };
  return {
    ask: async (command, parameters) => (await functions[command].reply(parameters, { observer })).body,
  };
}
