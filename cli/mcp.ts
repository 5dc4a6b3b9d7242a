/** `lucena mcp` serves the MCP tools on standard input and output, from the user's own tables. */
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { perform } from "../lib/api/operation.ts";
import { mcpServer } from "../lib/mcp/server.ts";
import { localSources, terminalObserver } from "./client.ts";
import { commonHelp, tablesOption } from "./command.ts";
import { EXIT, messageOf } from "./failure.ts";

export function declareCommand(command: Command): void {
  command
    .description("Serve Lucena's tools to an assistant, over standard input and output")
    .addOption(tablesOption())
    .addHelpText("after", commonHelp(["lucena mcp --tables ~/syzygy"]))
    .action(serve);
}

function serve({ tables }: { tables?: string }): void {
  const [sources, observer] = [localSources(tables), terminalObserver()];
  const report = (error: unknown) => console.error(`lucena: ${messageOf(error)}`);
  const server = () =>
    mcpServer((operation, input, signal) => perform(operation, input, sources, { observer, signal }), report);
  serveStdio(server, {
    onerror({ message }) {
      // The SDK closes the connection after an overlong line, which would otherwise look like a normal end.
      if (!message.includes("exceeded maximum size")) return report(message);
      report("A message is over the limit of 10 MB, so the connection is closed.");
      process.exit(EXIT.badInput);
    },
  });
}
