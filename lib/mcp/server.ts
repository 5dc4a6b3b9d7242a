/** The MCP server that offers Lucena's tools. `lucena mcp` serves it on standard input and output, and `/mcp` over HTTP. */
import { McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import { type JsonSchema, jsonSchemaOf, propertiesOf } from "../api/json-schema.ts";
import type { Operation, Reply } from "../api/operation.ts";
import { Problem } from "../problem.ts";
import { callTool, refusalOf, toolParameters } from "./call.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** Runs an operation on the sources and within the budget of whoever serves the tools. */
export type Perform = (operation: Operation, parameters: object, signal: AbortSignal) => Promise<Reply>;

const INSTRUCTIONS =
  "Lucena knows the rules of chess and plays endgames perfectly. Ask it instead of working out moves, boards or " +
  "verdicts yourself. Give a position as fen, as moves from the start or from fen, or as pgn.";

const LISTINGS = Object.entries(TOOLS).map(([name, tool]) => ({ name, tool, listing: listingOf(tool) }));

/** `report` is called with any error that is not the caller's fault. */
export function mcpServer(perform: Perform, report: (error: unknown) => void): McpServer {
  const server = new McpServer(
    { name: "lucena", title: "Lucena", version: manifest.version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const { name, tool, listing } of LISTINGS) {
    server.registerTool(name, listing, (input, { mcpReq: { signal } }) =>
      callTool(tool, input, (operation, parameters) => perform(operation, parameters, signal)).catch((error) => {
        if (error instanceof Problem) return refusalOf(error);
        report(error);
        return refusalOf(new Problem("internal-error", "Something went wrong on our side, and the log has it."));
      }),
    );
  }
  return server;
}

interface Listing {
  title: string;
  description: string;
  inputSchema: StandardSchemaWithJSON<Record<string, unknown>>;
  outputSchema: StandardSchemaWithJSON;
  annotations: { readOnlyHint: true; openWorldHint: false };
}

function listingOf(tool: Tool): Listing {
  const { title, description, operation, listed, result } = tool;
  const own = Object.entries(operation.parameters).filter(([name]) => listed.includes(name));
  const properties = propertiesOf({ ...Object.fromEntries(own), ...toolParameters(tool) });
  return {
    title,
    description,
    inputSchema: unchecked({ type: "object", properties }),
    outputSchema: unchecked(jsonSchemaOf(result)),
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}

/** The operations check their parameters themselves, and their messages are clearer than the SDK's. */
function unchecked(schema: JsonSchema): StandardSchemaWithJSON<Record<string, unknown>> {
  const validate = (value: unknown) => ({ value: value as Record<string, unknown> });
  const jsonSchema = { input: () => schema, output: () => schema };
  return { "~standard": { version: 1, vendor: "lucena", validate, jsonSchema } };
}
