// Serves just enough of S3 on a loopback port for the real SDK to list and read files, with a delay like S3's.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { FolderStore } from "../lib/tablebase/files/folders.ts";

export const S3_DELAY_MS = 30;

interface SimulatedS3 {
  readonly environment: Record<string, string>;
  requests(): number;
  close(): void;
}

export async function simulateS3(store: FolderStore): Promise<SimulatedS3> {
  const files = store.list();
  const entries = files.map(({ name, size }) => `<Contents><Key>${name}</Key><Size>${size}</Size></Contents>`);
  let requests = 0;
  const server = createServer(async ({ url = "", headers }, response) => {
    requests++;
    await sleep(S3_DELAY_MS);
    const file = files.find(({ name }) => url.includes(`/${name}`));
    const [first = 0, last = 0] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    if (file) response.writeHead(206).end(store.read(file, first, last - first + 1));
    else response.end(`<ListBucketResult>${entries.join("")}</ListBucketResult>`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const environment = {
    TABLES_PATH: "s3://tables",
    TABLEBASE_URL: "off",
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    AWS_REGION: "us-east-1",
    AWS_PROFILE: "",
    AWS_ACCESS_KEY_ID: "unused",
    AWS_SECRET_ACCESS_KEY: "unused",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  return { environment, requests: () => requests, close: () => server.close() };
}
