// The entry point of the play Lambda function.

import type { Handler } from "../lib/http/handler.ts";
import { PLAY_ROUTES } from "../lib/http/routes/play.ts";
import { handlerWithSources } from "./with-sources.ts";

export const handler: Handler = handlerWithSources(PLAY_ROUTES);
