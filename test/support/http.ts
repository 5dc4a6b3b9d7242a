import { readFileSync } from "node:fs";
import { vi } from "vitest";

export const fixture = (name) => JSON.parse(readFileSync(new URL(`../events/${name}.json`, import.meta.url), "utf8"));

const TEMPLATE = fixture("render-get");

export function request(method, url, body) {
  const [rawPath, rawQueryString = ""] = url.split("?");
  const { requestContext } = TEMPLATE;
  return {
    ...TEMPLATE,
    routeKey: `ANY ${rawPath}`,
    rawPath,
    rawQueryString,
    queryStringParameters: undefined,
    requestContext: { ...requestContext, http: { ...requestContext.http, method, path: rawPath } },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  };
}

export const get = (path, query = {}) => request("GET", `${path}?${new URLSearchParams(query)}`);
export const post = (path, body) => request("POST", path, body);

export const mcp = (message) => ({
  ...post("/mcp", message),
  headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
});
export const toolCall = (name, parameters) =>
  mcp({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: parameters } });

/** Collects the handlers' log lines for the rest of the test. */
export function captureLogs() {
  const lines = [];
  vi.spyOn(process.stdout, "write").mockImplementation((line) => lines.push(JSON.parse(line)) > 0);
  return lines;
}
