import { dynamoDbCache } from "../lib/adapters/cache/dynamodb.ts";
import { createSources } from "../lib/adapters/sources.ts";
import { createHandler, type Handler } from "../lib/http/handler.ts";
import type { FunctionName } from "../lib/http/routes.ts";
import { readSettings } from "../lib/settings.ts";

/** The handler of a function that needs the tablebases, on the stack's table. */
export function handlerWithSources(name: FunctionName): Handler {
  const settings = readSettings();
  const { tableName, dynamoDbEndpoint: endpoint } = settings;
  const cache = tableName === undefined ? undefined : dynamoDbCache({ tableName, endpoint });
  return createHandler({ ...settings, serves: [name], sources: createSources({ cache }) });
}
