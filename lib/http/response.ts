// Builds HTTP responses from replies and problems, with their caching and CORS headers.

import type { APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import * as v from "valibot";
import { integer } from "../api/fields.ts";
import { MEDIA_TYPES } from "../api/formats.ts";
import type { Reply } from "../api/operation.ts";
import { LIMITS } from "../limits.ts";
import { Problem, type ProblemCode, STATUS_BY_CODE } from "../problem.ts";

export interface Response extends APIGatewayProxyStructuredResultV2 {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
  isBase64Encoded: boolean;
}

export const ProblemAnswer = v.strictObject({
  title: v.string(),
  status: integer,
  code: v.picklist(Object.keys(STATUS_BY_CODE) as ProblemCode[]),
  detail: v.string(),
  parameter: v.optional(v.string()),
});

export type ProblemAnswer = v.InferOutput<typeof ProblemAnswer>;

export const CORS = {
  allowMethods: "GET, HEAD, POST, OPTIONS",
  allowHeaders: "content-type, authorization, mcp-protocol-version, mcp-method, mcp-name",
  exposeHeaders: "Retry-After",
};

export const TITLES: Record<number, string> = {
  400: "Bad Request",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
};

/**
 * API Gateway sends CORS headers only to a request with `Origin`. Without `Vary`, a browser would hand a board that it
 * had cached for an `<img>` to `fetch`, which would refuse it.
 */
export function headersOf(contentType: string, cacheControl: string): Record<string, string> {
  return {
    "content-type": contentType,
    "cache-control": cacheControl,
    "x-content-type-options": "nosniff",
    vary: "Origin",
  };
}

/** The size of a request's or a response's body on the wire. */
export function bodyBytes({ body, isBase64Encoded }: { body?: string; isBase64Encoded: boolean }): number {
  return Buffer.byteLength(body ?? "", isBase64Encoded ? "base64" : "utf8");
}

export function replyResponse({ format, body, maxAge, permanent }: Reply, audience: "public" | "private"): Response {
  const cacheControl = maxAge > 0 ? `${audience}, max-age=${maxAge}${permanent ? ", immutable" : ""}` : "no-store";
  const headers = headersOf(MEDIA_TYPES[format], cacheControl);
  if (body instanceof Uint8Array) {
    const isBase64Encoded = format !== "svg";
    checkSize(body.length);
    const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
    return { statusCode: 200, headers, body: bytes.toString(isBase64Encoded ? "base64" : "utf8"), isBase64Encoded };
  }
  const text = typeof body === "string" ? body : JSON.stringify(body);
  // The limit is for answers whose size a caller chooses, which the page's scripts are not.
  if (format !== "javascript") checkSize(Buffer.byteLength(text));
  return { statusCode: 200, headers, body: text, isBase64Encoded: false };
}

export function checkSize(bytes: number): void {
  if (bytes <= LIMITS.replyBytes) return;
  throw new Problem("too-large", "The reply would be over the limit of 1 MB: ask for a shorter format.", {
    parameter: "format",
  });
}

function problemAnswer({ status, code, detail, parameter }: Problem): ProblemAnswer {
  return { title: TITLES[status] ?? "Error", status, code, detail, parameter };
}

export function problemResponse(problem: Problem): Response {
  const headers = headersOf("application/problem+json", "no-store");
  if (problem.retryAfter !== undefined) headers["retry-after"] = String(problem.retryAfter);
  return { statusCode: problem.status, headers, body: JSON.stringify(problemAnswer(problem)), isBase64Encoded: false };
}

export function wrongMethodResponse(methods: readonly string[]): Response {
  const response = problemResponse(new Problem("method-not-allowed", `This route takes ${methods.join(" or ")}.`));
  response.headers.allow = [...methods, ...(methods.includes("GET") ? ["HEAD"] : []), "OPTIONS"].join(", ");
  return response;
}

export function jsonResponse(statusCode: number, answer: object): Response {
  const headers = headersOf("application/json", "no-store");
  return { statusCode, headers, body: JSON.stringify(answer), isBase64Encoded: false };
}

export function preflightResponse(): Response {
  const headers = {
    "access-control-allow-methods": CORS.allowMethods,
    "access-control-allow-headers": CORS.allowHeaders,
    "access-control-max-age": "86400",
  };
  return { statusCode: 204, headers, body: "", isBase64Encoded: false };
}

export function openToAllOrigins(response: Response): Response {
  response.headers["access-control-allow-origin"] = "*";
  response.headers["access-control-expose-headers"] = CORS.exposeHeaders;
  return response;
}
