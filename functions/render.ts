import { NO_SOURCES } from "../lib/analysis/sources.ts";
import { createHandler, type Handler } from "../lib/http/handler.ts";
import { readSettings } from "../lib/settings.ts";

export const handler: Handler = createHandler({ ...readSettings(), serves: ["render"], sources: NO_SOURCES });
