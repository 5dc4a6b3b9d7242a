// Keeps heavy requests from holding up light ones. The main thread answers only requests that are known to be light,
// and sends all others to worker threads. A new route or format therefore needs no care to be safe.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { readParameters } from "../../lib/api/parameter.ts";
import { DIST } from "../../lib/assets.ts";
import type { Handler } from "../../lib/http/handler.ts";
import { readRequest } from "../../lib/http/request.ts";
import { bodyBytes } from "../../lib/http/response.ts";
import { routeIn } from "../../lib/http/route.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { once } from "../../lib/once.ts";
import { readGame } from "../../lib/pgn/read-game.ts";
import { isLargePicture } from "../../lib/quota/limits.ts";
import { localHandler, type SharedState } from "./handler.ts";
import { withQueuePerCaller } from "./public-limits.ts";

/** Each thread keeps its own tables in memory and may start its own engine, so there are few. */
const THREADS = 3;
const LIGHT_REQUEST_BYTES = 2048;
/** The threads start this long after the server, or at the first heavy request, so that they do not delay its start. */
const THREAD_START_DELAY_MS = 500;

export function threadedHandler(shared: SharedState, isPublic: boolean): Handler {
  const handler = localHandler(shared);
  const pool = once(async () => {
    const { Piscina } = await import("piscina");
    return new Piscina({
      filename: new URL("cli/serve-worker.mjs", DIST).href,
      workerData: shared,
      minThreads: THREADS,
      maxThreads: THREADS,
      // A request that waits for the engine or the network must not occupy its thread.
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      atomics: "disabled",
    }).on("error", (error) => console.error(`lucena: A worker thread failed: ${error}`));
  });
  setTimeout(pool, THREAD_START_DELAY_MS);
  const onWorker: Handler = async (event) => (await pool()).run(event);
  const heavyHandler = isPublic ? withQueuePerCaller(onWorker) : onWorker;
  return async (event) => ((await isLight(event)) ? handler(event) : heavyHandler(event));
}

/** A light request is a short one about one position, on a route that is marked as quick. */
export async function isLight(event: APIGatewayProxyEventV2): Promise<boolean> {
  const route = routeIn(ROUTES, event.rawPath);
  if (!route) return true;
  if ("respond" in route || !route.quick) return false;
  if (event.rawQueryString.length + bodyBytes(event) > LIGHT_REQUEST_BYTES) return false;
  const operation = await route.operation();
  try {
    const input = readRequest(event, operation.parameters, route.translateQuery);
    const parameters: Record<string, unknown> = readParameters(operation.parameters, input);
    const { format, plies = 0, review, moves, pgn } = parameters;
    if (format === "gif" || isLargePicture(operation, parameters)) return false;
    if (plies === "all" || Number(plies) > 1 || review === "all") return false;
    if (moves === undefined && pgn === undefined) return true;
    // After a repetition, the answer needs a search.
    const { game } = readGame(parameters);
    return game.repeatedBy(game.moves.length).length === 0;
  } catch {
    // The handler refuses bad input quickly.
    return true;
  }
}
