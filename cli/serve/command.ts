// `lucena serve` runs the deployment's handler behind a local HTTP server, until SIGINT or SIGTERM.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { quote } from "../../lib/problem.ts";
import { readSettings } from "../../lib/settings.ts";
import { helpSection, tablesOption } from "../command.ts";
import { EXIT, Failure } from "../failure.ts";
import { endWithOutput } from "../output.ts";
import { type Address, isLoopback, localUrl, readAddress } from "./address.ts";
import { createGateway } from "./gateway.ts";
import { announceTables, createSharedState } from "./handler.ts";
import { PUBLIC_DAILY_BUDGET } from "./public-limits.ts";
import { withSolveRoute } from "./solve-route.ts";
import { threadedHandler } from "./threads.ts";

/** After a signal, requests that are under way get this long to finish. */
const DRAIN_MS = 2000;

export function declareCommand(command: Command): void {
  command
    .description("Serve the API and the trainer page, on 127.0.0.1 unless HOST names another address.")
    .option("--port <number>", "The port to listen on. By default PORT, or 3000.")
    .addOption(tablesOption())
    .addHelpText(
      "after",
      helpSection("Examples", [
        "lucena serve --port 8080",
        "PUBLIC_URL=https://club.example.org/chess TRUSTED_PROXIES=127.0.0.1 lucena serve",
      ]),
    )
    .addHelpText(
      "after",
      helpSection("Exit codes", [`0 stopped, ${EXIT.badInput} bad input, ${EXIT.unavailable} the port cannot be used`]),
    )
    .action(serve);
}

async function serve({ port = readSettings().port, tables }: { port?: string; tables?: string }): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Failure(`The port must be a number up to 65535, not ${quote(port)}.`);
  const settings = readSettings();
  const address = readAddress(settings);
  const { host, isPublic } = address;
  // Standard output carries only the log, so the server keeps running when it closes.
  process.stdout.off("error", endWithOutput).on("error", () => {});
  process.stdout.once("error", ({ message }) => console.error(`lucena: Serving on without a log: ${message}`));
  // npm forwards a terminal's signal, so it arrives twice and the listeners must stay.
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const shared = createSharedState(tables, settings.dailyBudget ?? (isPublic ? PUBLIC_DAILY_BUDGET : undefined));
  // Each start has a new token, so one that has got into an old log or a chat is worthless.
  const token = randomBytes(16).toString("hex");
  const solving = { token, isPublic, tablesPath: tables, onTables: () => announceTables(shared) };
  const server = createGateway(withSolveRoute(threadedHandler(shared, isPublic), solving), address);
  await once(server.listen(Number(port), host), "listening").catch((error: Error) => {
    throw new Failure(`Port ${port} of ${host} cannot be used: ${error.message}`, EXIT.unavailable);
  });
  greet(address, (server.address() as AddressInfo).port, token);
  await stopped;
  setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref();
  await once(server.close(), "close");
  process.exit();
}

function greet(address: Address, port: number, token: string): void {
  const { host, publicUrl, isPublic, isTrustedProxy } = address;
  // The output of a public server usually goes into a log that others can read, so only a terminal gets the token.
  const fragment = isPublic && !process.stdout.isTTY ? "" : `#token=${token}`;
  console.log(`Lucena is at ${localUrl(address, port)}/${fragment}`);
  if (isPublic) console.log(`Others reach it at ${publicUrl ?? `port ${port} of ${host}`}. The public limits are on.`);
  if (publicUrl && isLoopback(host) && !isTrustedProxy(host)) {
    console.error(
      `lucena: All visitors count as one caller. If your proxy sets X-Forwarded-For, set TRUSTED_PROXIES=${host}.`,
    );
  }
}
