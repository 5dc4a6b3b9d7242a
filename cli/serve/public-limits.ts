// The limits that a server on a public address has by default, so that no caller can keep it from the others.

import type { Server, ServerOptions } from "node:http";
import { BulkheadRejectedError, bulkhead } from "cockatiel";
import { LRUCache } from "lru-cache";
import { callerOf, networkOf } from "../../lib/http/caller.ts";
import type { Handler } from "../../lib/http/handler.ts";
import { openToAllOrigins, problemResponse } from "../../lib/http/response.ts";
import { Problem } from "../../lib/problem.ts";
import { type Address, isLoopback } from "./address.ts";

/** At the prices by which work is metered, this is two and a half busy cores, and a quarter of one for each caller. */
export const PUBLIC_DAILY_BUDGET = "5";

/** A client has this long to send its headers, and its whole request. */
export const SLOW_CLIENT_TIMEOUTS: ServerOptions = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 1000,
};

/** A connection on which nothing moves for this long is closed, as when a client does not read its reply. */
const IDLE_MS = 60_000;
const CONNECTIONS = { inAll: 2000, ofOneCaller: 200 };

/** A caller runs fewer heavy requests than there are worker threads, so one thread is always left for the others. */
const HEAVY_REQUESTS = { running: 2, waiting: 60 };

export function limitConnections(server: Server, { isTrustedProxy }: Address): void {
  const counts = new Map<string, number>();
  function count(network: string, change: number): number {
    const open = (counts.get(network) ?? 0) + change;
    if (open > 0) counts.set(network, open);
    else counts.delete(network);
    return open;
  }
  server.timeout = IDLE_MS;
  server.maxConnections = CONNECTIONS.inAll;
  server.on("connection", (socket) => {
    const ip = socket.remoteAddress ?? "";
    // A proxy makes the connections of all its visitors.
    if (isTrustedProxy(ip) || isLoopback(ip)) return;
    const network = networkOf(ip);
    socket.once("close", () => count(network, -1));
    if (count(network, 1) > CONNECTIONS.ofOneCaller) socket.destroy();
  });
}

/** The budget charges a request when it ends, so it cannot stop a caller who sends many at once. A queue for each does. */
export function withQueuePerCaller(handler: Handler): Handler {
  const queues = new LRUCache({
    max: CONNECTIONS.inAll,
    memoMethod: (_caller: string) => bulkhead(HEAVY_REQUESTS.running, HEAVY_REQUESTS.waiting),
  });
  return async (event) => {
    try {
      return await queues.memo(callerOf(event)).execute(() => handler(event));
    } catch (error) {
      if (!(error instanceof BulkheadRejectedError)) throw error;
      const problem = new Problem("over-budget", "You have too many requests waiting.", { retryAfter: 1 });
      return openToAllOrigins(problemResponse(problem));
    }
  };
}
