import type { APIGatewayProxyEventV2, Context } from "aws-lambda";
import { createContext, DEFAULT_TIME_LIMIT_MS, type RequestContext } from "../analysis/context.ts";
import type { Sources } from "../analysis/sources.ts";
import type { Operation } from "../api/operation.ts";
import { readParameters } from "../api/parameter.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";
import { FREE, freeReplyBytes, isLargePicture } from "../quota/limits.ts";
import { Meter, meterTime } from "../quota/meter.ts";
import { SpendingLimit, type SpendingOptions } from "../quota/spending-limit.ts";
import { readDailyBudget, type Settings } from "../settings.ts";
import { callerOf } from "./caller.ts";
import { readRequest } from "./request.ts";
import { RequestLog } from "./request-log.ts";
import {
  bodyBytes,
  openToAllOrigins,
  preflightResponse,
  problemResponse,
  type Response,
  replyResponse,
} from "./response.ts";
import { type Route, type Routes, routeIn } from "./routes/route.ts";

export type Handler = (
  event: APIGatewayProxyEventV2,
  context?: Partial<Pick<Context, "getRemainingTimeInMillis">>,
) => Promise<Response>;

/** Work that starts at the end of the time limit can take as long again, and its reply must still get out. */
const SHARE_OF_LAMBDA_TIME = 1 / 3;

export interface HandlerOptions
  extends SpendingOptions,
    Partial<Pick<Settings, "metricsService" | "openCors" | "dailyBudget">> {
  readonly sources: Sources;
  readonly routes: Routes;
}

/** A handler for API Gateway's events. */
export function createHandler(options: HandlerOptions): Handler {
  const { routes, metricsService, openCors, dailyBudget } = options;
  const limit = dailyBudget ? new SpendingLimit(readDailyBudget(dailyBudget), options) : undefined;
  const sources = limit ? meterTime(options.sources) : options.sources;
  return async (event, context) => {
    const { rawPath: path, requestContext } = event;
    const { method } = requestContext.http;
    const log = new RequestLog(requestContext.requestId, metricsService);
    const meter = limit && new Meter(limit, () => callerOf(event), log);
    const route = routeIn(routes, path);
    let response: Response;
    try {
      if (method === "OPTIONS") response = preflightResponse();
      else if (!route) throw notFound(path);
      else if (!route.methods.some((allowed) => allowed === (method === "HEAD" ? "GET" : method)))
        response = wrongMethod(route.methods);
      else {
        const remainingMs = context?.getRemainingTimeInMillis?.() ?? Number.POSITIVE_INFINITY;
        const timeLimitMs = Math.min(DEFAULT_TIME_LIMIT_MS, remainingMs * SHARE_OF_LAMBDA_TIME);
        if (meter && isLongToRead(event)) await meter.admit();
        const unmetered = createContext({ observer: log, timeLimitMs });
        const answer = (context: RequestContext) => respond(route, event, sources, context, log, meter);
        response = await (meter ? meter.run(unmetered, answer) : answer(unmetered));
        if (meter && method !== "HEAD" && bodyBytes(response) > freeReplyBytes(path)) await meter.admit();
      }
    } catch (error) {
      if (!(error instanceof Problem)) log.error(error);
      response = problemResponse(error instanceof Problem ? error : internalError(requestContext.requestId));
    }
    if (method === "HEAD") response.body = "";
    if (meter) await meter.close(bodyBytes(response));
    log.finish(path, response.statusCode);
    return openCors ? openToAllOrigins(response) : response;
  };
}

async function respond(
  route: Route,
  event: APIGatewayProxyEventV2,
  sources: Sources,
  context: RequestContext,
  log: RequestLog,
  meter: Meter | undefined,
): Promise<Response> {
  const { operation } = route;
  const run = async (asked: Operation, input: unknown) => {
    const parameters = readParameters(asked.parameters, input);
    if (meter && isLargePicture(asked, parameters)) await meter.admit();
    return asked.run(parameters, sources, context);
  };
  if (typeof operation === "function") return operation(event, run, (error) => log.error(error));
  const { accept = "", authorization } = event.headers ?? {};
  let reply = await run(operation, await readRequest(event, operation.parameters, route.dialect));
  if (route.cbor && /cbor/i.test(accept)) reply = (await import("./cbor.ts")).asAccepted(reply, accept);
  const response = replyResponse(reply, authorization || "authorizer" in event.requestContext ? "private" : "public");
  Object.assign(response.headers, await route.headers?.(), route.cbor && { vary: "Accept, Origin" });
  return response;
}

/** A body that is over the limit is refused unread. */
function isLongToRead(event: APIGatewayProxyEventV2): boolean {
  const bytes = bodyBytes(event);
  return (event.rawQueryString?.length ?? 0) + (bytes > LIMITS.requestBytes ? 0 : bytes) > FREE.requestBytes;
}

function notFound(path: string): Problem {
  return new Problem("not-found", `There is no route ${quote(path)}. /openapi.json lists the routes.`);
}

function wrongMethod(methods: readonly string[]): Response {
  const response = problemResponse(new Problem("method-not-allowed", `This route takes ${methods.join(" or ")}.`));
  response.headers.allow = [...methods, ...(methods.includes("GET") ? ["HEAD"] : []), "OPTIONS"].join(", ");
  return response;
}

function internalError(requestId: string): Problem {
  return new Problem(
    "internal-error",
    `Something went wrong on our side. The logs have it under request ${requestId}.`,
  );
}
