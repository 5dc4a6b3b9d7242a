import { setTimeout as sleep } from "node:timers/promises";
import { CreateTableCommand, DescribeTableCommand } from "@aws-sdk/client-dynamodb";
import { connect } from "../../lib/tablebase/cache/dynamodb-client.ts";
import { PARTITION_KEY } from "../../lib/tablebase/cache/dynamodb-table.ts";

export const LOCAL_TABLE = "lucena";

const POLLS = 100;

/** Gives an emulator the table that the stack gives AWS, unless it has it already. */
export async function createTable(endpoint: string): Promise<void> {
  const client = connect(endpoint);
  const create = new CreateTableCommand({
    TableName: LOCAL_TABLE,
    KeySchema: [{ AttributeName: PARTITION_KEY, KeyType: "HASH" }],
    AttributeDefinitions: [{ AttributeName: PARTITION_KEY, AttributeType: "S" }],
    BillingMode: "PAY_PER_REQUEST",
  });
  try {
    await client.send(create).catch((error: Error) => {
      if (error.name !== "ResourceInUseException") throw error;
    });
    for (let poll = 0; poll < POLLS; poll++) {
      const { Table } = await client.send(new DescribeTableCommand({ TableName: LOCAL_TABLE }));
      if (Table?.TableStatus === "ACTIVE") return;
      await sleep(10);
    }
    throw new Error("its table never became active");
  } finally {
    client.destroy();
  }
}
