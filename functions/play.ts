import type { Handler } from "../lib/http/handler.ts";
import { handlerWithSources } from "./with-sources.ts";

export const handler: Handler = handlerWithSources("play");
