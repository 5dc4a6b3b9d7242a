// Does locally what API Gateway does: it turns each HTTP request into an event for the handler.

import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import proxyAddr from "proxy-addr";
import type { Handler } from "../../lib/http/handler.ts";
import { LOCAL_API_ID } from "../../lib/http/public-url.ts";
import { jsonResponse, openToAllOrigins, problemResponse, type Response, TITLES } from "../../lib/http/response.ts";
import { ROUTES } from "../../lib/http/routes/all.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Problem } from "../../lib/problem.ts";
import type { Address } from "./address.ts";
import { limitConnections, SLOW_CLIENT_TIMEOUTS } from "./public-limits.ts";

/** This is API Gateway's limit. Up to it, an oversized body is read to its end so that its sender gets the 413. */
const LONGEST_BODY = 10 * 1024 * 1024;

export function createGateway(handler: Handler, address: Address): Server {
  const server = createServer(address.isPublic ? SLOW_CLIENT_TIMEOUTS : {}, (request, response) => {
    const sourceIp = proxyAddr(request, address.isTrustedProxy);
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on("data", (chunk: Buffer) => {
      if (bytes <= LIMITS.requestBytes) chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > LONGEST_BODY) request.destroy();
    });
    request.on("end", async () => {
      const event = eventOf(request, Buffer.concat(chunks), sourceIp);
      const result = refuseForeignOrigin(event, address) ?? (await handler(event).catch(threadFailure));
      response.statusCode = result.statusCode;
      for (const [name, value] of Object.entries(result.headers)) response.setHeader(name, value);
      response.end(result.body, result.isBase64Encoded ? "base64" : "utf8");
    });
  });
  server.on("clientError", (error: NodeJS.ErrnoException, socket) => {
    if (!socket.writable || error.code === "ERR_HTTP_REQUEST_TIMEOUT") socket.destroy();
    else socket.end(rawProblem(error.code === "HPE_HEADER_OVERFLOW"));
  });
  if (address.isPublic) limitConnections(server, address);
  return server;
}

/** The handler answers every error itself, so it rejects only when its thread has died. */
function threadFailure(error: unknown): Response {
  console.error(`lucena: A request failed: ${error}`);
  return openToAllOrigins(problemResponse(new Problem("internal-error", "Something went wrong on our side.")));
}

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

/** MCP requires a server to refuse calls from other web sites, including those that use DNS rebinding. */
function refuseForeignOrigin(
  { rawPath, headers }: APIGatewayProxyEventV2,
  { publicUrl }: Address,
): Response | undefined {
  if (rawPath !== "/mcp") return undefined;
  const names = [...(publicUrl ? [new URL(publicUrl).hostname] : []), ...LOOPBACK_NAMES];
  const isOwn = (host: string): boolean => names.includes(host.toLowerCase().replace(/:\d+$/, ""));
  const { host = "", origin } = headers;
  const foreign = isOwn(host)
    ? origin !== undefined && !isOwn(origin.replace(/^https?:\/\//i, "")) && "Origin"
    : "Host";
  if (!foreign) return undefined;
  const message = `The ${foreign} header must name one of ${names.join(", ")}. PUBLIC_URL sets the server's own name.`;
  return jsonResponse(403, { jsonrpc: "2.0", error: { code: -32_000, message }, id: null });
}

export function eventOf(
  request: Pick<IncomingMessage, "url" | "method" | "headers">,
  body: Buffer,
  sourceIp = "127.0.0.1",
): APIGatewayProxyEventV2 {
  const [rawPath = "/", ...query] = (request.url ?? "/").split("?");
  const routeKey = Object.hasOwn(ROUTES, rawPath) ? `ANY ${rawPath}` : "$default";
  const headers = request.headers as Record<string, string>;
  const now = new Date();
  return {
    version: "2.0",
    routeKey,
    rawPath,
    // Node reads a URL's bytes as Latin-1, and curl sends unescaped UTF-8.
    rawQueryString: query.join("?").replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    headers,
    requestContext: {
      accountId: "anonymous",
      apiId: LOCAL_API_ID,
      domainName: headers.host ?? "localhost",
      domainPrefix: "local",
      http: {
        method: request.method ?? "GET",
        path: rawPath,
        protocol: "HTTP/1.1",
        sourceIp,
        userAgent: headers["user-agent"] ?? "",
      },
      requestId: randomUUID(),
      routeKey,
      stage: "$default",
      time: now.toISOString(),
      timeEpoch: now.getTime(),
    },
    ...(body.length > 0 && { body: body.toString("base64") }),
    isBase64Encoded: body.length > 0,
  };
}

/** The response to bytes that Node could not parse as an HTTP request. */
function rawProblem(tooLong: boolean): string {
  const problem = tooLong
    ? new Problem("too-large", "The URL and headers are too long: send the parameters in a POST.")
    : new Problem("malformed-request", "This is not an HTTP request. A space in a URL must be written as _ or %20.");
  const { statusCode, headers, body } = openToAllOrigins(problemResponse(problem));
  const lines = Object.entries({ ...headers, "content-length": Buffer.byteLength(body), connection: "close" }).map(
    (header) => header.join(": "),
  );
  return [`HTTP/1.1 ${statusCode} ${TITLES[statusCode]}`, ...lines, "", body].join("\r\n");
}
