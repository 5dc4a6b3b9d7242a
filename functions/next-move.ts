// The entry point of the next-move Lambda function.

import type { Handler } from "../lib/http/handler.ts";
import { NEXT_MOVE_ROUTES } from "../lib/http/routes/next-move.ts";
import { handlerWithSources } from "./with-sources.ts";

export const handler: Handler = handlerWithSources(NEXT_MOVE_ROUTES);
