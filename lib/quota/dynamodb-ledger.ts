// Keeps the budget's accounts in the deployment's DynamoDB table. An account expires a day after its last change.

import type { UpdateItemCommandInput } from "@aws-sdk/client-dynamodb";
import { type DynamoDbOptions, inTime, unlessConditionFails } from "../tablebase/cache/dynamodb.ts";
import { connect, GetItemCommand, UpdateItemCommand } from "../tablebase/cache/dynamodb-client.ts";
import { EXPIRY_ATTRIBUTE, PARTITION_KEY } from "../tablebase/cache/dynamodb-table.ts";
import type { Ledger } from "./ledger.ts";
import { DAY_MS } from "./prices.ts";

const number = (value: number) => ({ N: String(value) });

export function dynamoDbLedger({ tableName, endpoint }: DynamoDbOptions): Ledger {
  // The SDK must not retry, because a refund whose reply was lost would be paid twice.
  const client = connect(endpoint, 1);
  const item = (id: string) => ({ TableName: tableName, Key: { [PARTITION_KEY]: { S: id } } });

  function update(id: string, now: number, change: Partial<UpdateItemCommandInput>): Promise<unknown> {
    const expiry = number(Math.ceil((now + DAY_MS) / 1000));
    const command = new UpdateItemCommand({
      ...item(id),
      ...change,
      UpdateExpression: `SET ${EXPIRY_ATTRIBUTE} = :expiry${change.UpdateExpression}`,
      ExpressionAttributeValues: { ...change.ExpressionAttributeValues, ":expiry": expiry },
    });
    return client.send(command, inTime());
  }

  return {
    async dueAt(id) {
      const { Item } = await client.send(new GetItemCommand({ ...item(id), ConsistentRead: true }), inTime());
      return Number(Item?.dueAt?.N ?? 0);
    },
    restart: (id, milliseconds, now) =>
      unlessConditionFails(
        update(id, now, {
          UpdateExpression: ", dueAt = :due",
          ConditionExpression: "attribute_not_exists(dueAt) OR dueAt < :now",
          ExpressionAttributeValues: { ":due": number(now + milliseconds), ":now": number(now) },
        }),
      ),
    async add(id, milliseconds, now) {
      await update(id, now, {
        UpdateExpression: " ADD dueAt :more",
        ExpressionAttributeValues: { ":more": number(milliseconds) },
      });
    },
  };
}
