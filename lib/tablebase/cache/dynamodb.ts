// The cache in a DynamoDB table, which all the instances of a deployment share.

import type { AttributeValue, PutItemCommandInput } from "@aws-sdk/client-dynamodb";
import { timeoutSignal } from "../../clock.ts";
import { once } from "../../once.ts";
import type { CacheItem, SharedCache } from "./cache.ts";
import { EXPIRY_ATTRIBUTE, PARTITION_KEY } from "./dynamodb-table.ts";

/** This is short enough that a request whose every call is slow still ends within ten seconds. */
const TIMEOUT_MS = 800;

export interface DynamoDbOptions {
  /** A table whose partition key is the string `id`. */
  tableName: string;
  /** An emulator's URL. Without it the SDK finds the region and credentials as usual. */
  endpoint?: string | undefined;
}

type Attributes = Record<string, AttributeValue>;

/** The options for `client.send` that limit a call's time. */
export const inTime = (): { abortSignal: AbortSignal } => ({ abortSignal: timeoutSignal(TIMEOUT_MS) });

/** Returns whether a conditional write took place. */
export async function unlessConditionFails(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof Error && error.name === "ConditionalCheckFailedException") return false;
    throw error;
  }
}

/** The SDK takes longer to load than most requests take, so it waits for the first call. */
export function dynamoDbCache({ tableName, endpoint }: DynamoDbOptions): SharedCache {
  const load = once(async () => {
    const sdk = await import("./dynamodb-client.ts");
    return { sdk, client: sdk.connect(endpoint) };
  });

  async function put(id: string, item: CacheItem, condition?: Partial<PutItemCommandInput>): Promise<void> {
    const { sdk, client } = await load();
    await client.send(
      new sdk.PutItemCommand({ TableName: tableName, Item: toAttributes(id, item), ...condition }),
      inTime(),
    );
  }

  return {
    async get(id, consistent = false) {
      const { sdk, client } = await load();
      const read = new sdk.GetItemCommand({
        TableName: tableName,
        Key: { [PARTITION_KEY]: { S: id } },
        ConsistentRead: consistent,
      });
      const { Item } = await client.send(read, inTime());
      return Item && fromAttributes(Item);
    },
    set: (id, item) => put(id, item),
    swap(id, item, expected) {
      // The item's own token passes too, so that the SDK may repeat a write whose reply was lost.
      const unchanged = expected === undefined ? "NOT attribute_type(#token, :string)" : "#token = :expected";
      return unlessConditionFails(
        put(id, item, {
          ConditionExpression: `${unchanged} OR #token = :own`,
          ExpressionAttributeNames: { "#token": "token" },
          ExpressionAttributeValues: {
            ":own": { S: item.token ?? "" },
            ...(expected === undefined ? { ":string": { S: "S" } } : { ":expected": { S: expected } }),
          },
        }),
      );
    },
  };
}

function toAttributes(id: string, { version, data, checksum, expiresAt, token }: CacheItem): Attributes {
  return {
    [PARTITION_KEY]: { S: id },
    version: { N: String(version) },
    data: { S: data },
    checksum: { N: String(checksum) },
    ...(expiresAt !== undefined && { [EXPIRY_ATTRIBUTE]: { N: String(expiresAt) } }),
    ...(token !== undefined && { token: { S: token } }),
  };
}

/** A missing attribute becomes a value that fails the item's check. */
function fromAttributes({ version, data, checksum, token, [EXPIRY_ATTRIBUTE]: expiresAt }: Attributes): CacheItem {
  return {
    version: Number(version?.N),
    data: data?.S ?? "",
    checksum: Number(checksum?.N),
    ...(expiresAt && { expiresAt: Number(expiresAt.N) }),
    ...(token?.S !== undefined && { token: token.S }),
  };
}
