import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { perform } from "../lib/api/operation.ts";
import { mcpServer } from "../lib/mcp/server.ts";
import { localSources, terminalObserver } from "./client.ts";
import { closingWith, columns } from "./command-help.ts";
import { messageOf } from "./failure.ts";
import { asksForHelp, readOptions } from "./options.ts";

const HELP = `Usage: lucena mcp [options]

Serve the tools render, next_move, play and exercise to an MCP client, over standard input and output.

Options:
${columns([["--tables PATH", "Use the table files there, in place of TABLES_PATH."]])}${closingWith(["lucena mcp --tables ~/syzygy"])}`;

export async function mcpCommand(args: string[]): Promise<void> {
  if (asksForHelp(args)) return void process.stdout.write(HELP);
  const { tables } = readOptions("mcp", { args, options: { tables: { type: "string" } } }).values;
  const [sources, observer] = [localSources(tables), terminalObserver()];
  const report = (error: unknown) => console.error(`lucena: ${messageOf(error)}`);
  const server = () =>
    mcpServer((operation, input, signal) => perform(operation, input, sources, { observer, signal }), report);
  serveStdio(server, { onerror: ({ message }) => report(message) });
}
