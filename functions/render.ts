// The entry point of the render Lambda function.

import { NO_SOURCES } from "../lib/analysis/sources.ts";
import { createHandler, type Handler } from "../lib/http/handler.ts";
import { RENDER_ROUTES } from "../lib/http/routes/render.ts";
import { readSettings } from "../lib/settings.ts";

export const handler: Handler = createHandler({ ...readSettings(), routes: RENDER_ROUTES, sources: NO_SOURCES });
