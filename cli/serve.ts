import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createHandler } from "../lib/http/handler.ts";
import { ROUTES } from "../lib/http/routes/all.ts";
import { quote } from "../lib/problem.ts";
import { readSettings } from "../lib/settings.ts";
import { localSources } from "./client.ts";
import { EXIT, Failure } from "./failure.ts";
import { createGateway } from "./gateway.ts";
import { asksForHelp, readOptions } from "./options.ts";
import { endWithOutput } from "./output.ts";

const HELP = `Usage: lucena serve [options]

Serve the API and the trainer page on 127.0.0.1.

Options:
  --port N            (default PORT, or 3000)
  --tables PATH       Use the table files there, in place of TABLES_PATH.

Examples:
  lucena serve --port 8080

Exit codes:
  0 stopped, ${EXIT.badInput} bad input, ${EXIT.unavailable} the port cannot be used`;

const DRAIN_MS = 2000;

/** Serves the real handler, on the local cache, until SIGINT or SIGTERM. */
export async function serveCommand(args: string[]): Promise<void> {
  if (asksForHelp(args)) return console.log(HELP.trimEnd());
  const settings = readSettings();
  const options = { port: { type: "string" }, tables: { type: "string" } } as const;
  const { port = settings.port, tables: tablesPath } = readOptions("serve", { args, options }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Failure(`The port must be a number up to 65535, not ${quote(port)}.`);
  // The output is only the log, so the service goes on without it.
  process.stdout.off("error", endWithOutput).on("error", () => {});
  process.stdout.once("error", ({ message }) => console.error(`lucena: Serving on without a log: ${message}`));
  // `on`, not `once`: npm passes a terminal's signal on, so it arrives twice.
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const server = createGateway(createHandler({ ...settings, routes: ROUTES, sources: localSources(tablesPath) }));
  await once(server.listen(Number(port), "127.0.0.1"), "listening").catch((error: Error) => {
    throw new Failure(`Port ${port} cannot be used: ${error.message}`, EXIT.unavailable);
  });
  console.log(`Lucena is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await stopped;
  setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref();
  await once(server.close(), "close");
  process.exit();
}
