import { once } from "node:events";
import dynalite from "dynalite";
import { createTable, LOCAL_TABLE } from "./create-table.ts";

/** In memory, or on the files in `path`. */
export async function startDynamoDb(path) {
  const server = dynalite({ path, createTableMs: 0 });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  await createTable(endpoint);
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  return { endpoint, tableName: LOCAL_TABLE, close };
}
