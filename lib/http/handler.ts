// Turns an API Gateway event into a response: it finds the route, runs its operation within the spending limit, and
// logs the request. The Lambda functions and `lucena serve` all use it.

import type { APIGatewayProxyEventV2, Context } from "aws-lambda";
import { createContext, DEFAULT_TIME_LIMIT_MS, type RequestContext } from "../analysis/context.ts";
import type { Sources } from "../analysis/sources.ts";
import { readParameters } from "../api/parameter.ts";
import { LIMITS } from "../limits.ts";
import { once } from "../once.ts";
import { Problem, quote } from "../problem.ts";
import { FREE, freeReplyBytes, isLargePicture } from "../quota/limits.ts";
import { Meter, meterTime } from "../quota/meter.ts";
import { SpendingLimit, type SpendingOptions } from "../quota/spending-limit.ts";
import { readDailyBudget, type Settings } from "../settings.ts";
import { readRequest } from "./request.ts";
import { RequestLog } from "./request-log.ts";
import {
  bodyBytes,
  openToAllOrigins,
  preflightResponse,
  problemResponse,
  type Response,
  replyResponse,
  wrongMethodResponse,
} from "./response.ts";
import { type OperationRoute, type Routes, type RunOperation, routeIn } from "./route.ts";

type LambdaContext = Partial<Pick<Context, "getRemainingTimeInMillis">>;

export type Handler = (event: APIGatewayProxyEventV2, context?: LambdaContext) => Promise<Response>;

export interface HandlerOptions
  extends SpendingOptions,
    Partial<Pick<Settings, "metricsService" | "openCors" | "dailyBudget">> {
  readonly sources: Sources;
  readonly routes: Routes;
}

/** Work that starts at the end of the time limit can take as long again, and its reply must still get out. */
const SHARE_OF_LAMBDA_TIME = 1 / 3;

const callers = once(() => import("./caller.ts"));

export function createHandler(options: HandlerOptions): Handler {
  const { routes, metricsService, openCors, dailyBudget } = options;
  const limit = dailyBudget ? new SpendingLimit(readDailyBudget(dailyBudget), options) : undefined;
  const sources = limit ? meterTime(options.sources) : options.sources;

  async function respond(
    event: APIGatewayProxyEventV2,
    context: RequestContext,
    log: RequestLog,
    meter?: Meter,
  ): Promise<Response> {
    const { method } = event.requestContext.http;
    if (method === "OPTIONS") return preflightResponse();
    const route = routeIn(routes, event.rawPath);
    if (!route) throw notFound(event.rawPath);
    if (!route.methods.some((allowed) => allowed === (method === "HEAD" ? "GET" : method)))
      return wrongMethodResponse(route.methods);

    const run: RunOperation = async (operation, input) => {
      const parameters = readParameters(operation.parameters, input);
      if (meter && isLargePicture(operation, parameters)) await meter.admit();
      return operation.run(parameters, sources, context);
    };
    if (meter && isLongRequest(event)) await meter.admit();
    const response = await ("respond" in route
      ? route.respond(event, run, (error) => log.error(error))
      : operationResponse(route, event, run));
    if (meter && method !== "HEAD" && bodyBytes(response) > freeReplyBytes(event.rawPath)) await meter.admit();
    return response;
  }

  return async (event, lambda) => {
    const { requestId, http } = event.requestContext;
    const log = new RequestLog(requestId, metricsService);
    const context = createContext({ observer: log, timeLimitMs: timeLimitIn(lambda) });
    const meter = limit && new Meter(limit, async () => (await callers()).callerOf(event), log);
    let response: Response;
    try {
      response = await (meter
        ? meter.run(context, (metered) => respond(event, metered, log, meter))
        : respond(event, context, log));
    } catch (error) {
      if (!(error instanceof Problem)) log.error(error);
      response = problemResponse(error instanceof Problem ? error : internalError(requestId));
    }
    if (http.method === "HEAD") response.body = "";
    if (meter) await meter.close(bodyBytes(response));
    log.finish(event.rawPath, response.statusCode);
    return openCors ? openToAllOrigins(response) : response;
  };
}

async function operationResponse(
  route: OperationRoute,
  event: APIGatewayProxyEventV2,
  run: RunOperation,
): Promise<Response> {
  const operation = await route.operation();
  const { accept = "", authorization } = event.headers ?? {};
  let reply = await run(operation, readRequest(event, operation.parameters, route.translateQuery));
  if (route.amend) reply = await route.amend(reply, event);
  if (route.cbor && /cbor/i.test(accept)) reply = (await import("./cbor.ts")).asAccepted(reply, accept);
  const response = replyResponse(reply, authorization || "authorizer" in event.requestContext ? "private" : "public");
  Object.assign(response.headers, await route.headers?.(), route.cbor && { vary: "Accept, Origin" });
  if (route.gzip) await (await import("./gzip.ts")).compress(response, event.headers?.["accept-encoding"]);
  return response;
}

function timeLimitIn(lambda: LambdaContext | undefined): number {
  const remainingMs = lambda?.getRemainingTimeInMillis?.() ?? Number.POSITIVE_INFINITY;
  return Math.min(DEFAULT_TIME_LIMIT_MS, remainingMs * SHARE_OF_LAMBDA_TIME);
}

/** A body over the API's limit does not count, because it is refused without being parsed. */
function isLongRequest(event: APIGatewayProxyEventV2): boolean {
  const bytes = bodyBytes(event);
  return (event.rawQueryString?.length ?? 0) + (bytes > LIMITS.requestBytes ? 0 : bytes) > FREE.requestBytes;
}

function notFound(path: string): Problem {
  return new Problem("not-found", `There is no route ${quote(path)}. /openapi.json lists the routes.`);
}

function internalError(requestId: string): Problem {
  return new Problem(
    "internal-error",
    `Something went wrong on our side. The logs have it under request ${requestId}.`,
  );
}
