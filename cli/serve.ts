import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createSources } from "../lib/adapters/sources.ts";
import { createHandler } from "../lib/http/handler.ts";
import { quote } from "../lib/problem.ts";
import { readSettings } from "../lib/settings.ts";
import { EXIT, Failure } from "./failure.ts";
import { createGateway } from "./gateway.ts";
import { localCache } from "./local-cache.ts";

const DRAIN_MS = 2000;

/** Serves the real handler, on the local cache, until SIGINT or SIGTERM. */
export async function serve(port = readSettings().port): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Failure(`The port must be a number up to 65535, not ${quote(port)}.`);
  // `on`, not `once`: npm passes a terminal's signal on, so it arrives twice.
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const server = createGateway(createHandler({ ...readSettings(), sources: createSources({ cache: localCache() }) }));
  await once(server.listen(Number(port), "127.0.0.1"), "listening").catch((error: Error) => {
    throw new Failure(`Port ${port} cannot be used: ${error.message}`, EXIT.unavailable);
  });
  console.log(`Lucena is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await stopped;
  setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref();
  await once(server.close(), "close");
  process.exit();
}
