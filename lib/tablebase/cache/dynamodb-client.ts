import { DynamoDBClient } from "@aws-sdk/client-dynamodb";

// The only commands in use. Naming them lets the bundler drop the rest of the SDK.
export { GetItemCommand, PutItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";

/** A client for AWS or, with dummy keys so that real ones never reach it, for an emulator. */
export function connect(endpoint: string | undefined, maxAttempts = 2): DynamoDBClient {
  const emulator = endpoint && {
    endpoint,
    region: "local",
    credentials: { accessKeyId: "local", secretAccessKey: "local" },
  };
  return new DynamoDBClient({ maxAttempts, defaultsMode: "standard", ...emulator });
}
