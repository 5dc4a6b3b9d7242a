// The part of the AWS SDK that talks to DynamoDB. It is a module of its own so that it can be loaded on demand.

import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { keepAliveAgents } from "../../keep-alive.ts";

// Naming the commands lets the bundler drop the rest of the SDK.
export { GetItemCommand, PutItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";

const MAX_SOCKETS = 50;

/** An endpoint means an emulator, which gets dummy keys so that real ones never reach it. */
export function connect(endpoint: string | undefined, maxAttempts = 2): DynamoDBClient {
  const emulator = endpoint && {
    endpoint,
    region: "local",
    credentials: { accessKeyId: "local", secretAccessKey: "local" },
  };
  return new DynamoDBClient({
    maxAttempts,
    defaultsMode: "standard",
    requestHandler: keepAliveAgents(MAX_SOCKETS),
    ...emulator,
  });
}
