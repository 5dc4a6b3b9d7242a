// Builds the handler of a function that needs the tablebases, with the stack's DynamoDB table as its cache.

import { createHandler, type Handler } from "../lib/http/handler.ts";
import type { Routes } from "../lib/http/route.ts";
import { METERED } from "../lib/quota/metered-sources.ts";
import { readSettings } from "../lib/settings.ts";
import { createSources } from "../lib/sources.ts";
import { dynamoDbCache } from "../lib/tablebase/cache/dynamodb.ts";

export function handlerWithSources(routes: Routes): Handler {
  const settings = readSettings();
  const { tableName, dynamoDbEndpoint: endpoint } = settings;
  const cache = tableName === undefined ? undefined : dynamoDbCache({ tableName, endpoint });
  return createHandler({ ...settings, routes, sources: createSources({ cache }, METERED) });
}
