// Serves MCP over HTTP. Each message gets a new server, so nothing is streamed and no session is kept.

import { createMcpHandler } from "@modelcontextprotocol/server";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { mcpServer, type Perform } from "../mcp/server.ts";
import { Problem } from "../problem.ts";
import { readBody } from "./request.ts";
import { checkSize, headersOf, type Response } from "./response.ts";

export async function mcpResponse(
  event: APIGatewayProxyEventV2,
  perform: Perform,
  report: (error: unknown) => void,
): Promise<Response> {
  const parsedBody = readBody(event);
  // A batch would be many calls under one throttle. The protocol has dropped them.
  if (Array.isArray(parsedBody)) throw new Problem("malformed-request", "Send one JSON-RPC message, not a batch.");
  const headers = Object.entries(event.headers).filter(([name]) => /^(?:accept|content-type|mcp-[\w-]+)$/i.test(name));
  const request = new Request("http://lucena/mcp", { method: "POST", headers: headers as [string, string][] });
  const handler = createMcpHandler(() => mcpServer(perform, report), { maxSubscriptions: 0 });
  const answer = await handler.fetch(request, { parsedBody });
  const body = await answer.text();
  checkSize(Buffer.byteLength(body));
  const type = answer.headers.get("content-type") ?? "text/plain";
  return { statusCode: answer.status, headers: headersOf(type, "no-store"), body, isBase64Encoded: false };
}
