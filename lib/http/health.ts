// The health check, for load balancers and monitors. It asks no source, because the service answers without them.

import { NO_STORE } from "../analysis/lifetime.ts";
import type { Operation } from "../api/operation.ts";

export const HEALTH: Operation = {
  summary: "Check that the service is up",
  description: "The status is 200 while the service can answer.",
  example: {},
  parameters: {},
  format: "json",
  run: () => ({ format: "json", body: { status: "ok" }, ...NO_STORE }),
};
