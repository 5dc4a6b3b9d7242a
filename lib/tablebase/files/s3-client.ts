// The part of the AWS SDK that reads from S3. It is a module of its own so that it can be loaded on demand.

import { S3Client } from "@aws-sdk/client-s3";
import { keepAliveAgents } from "../../keep-alive.ts";

// Naming the commands lets the bundler drop the rest of the SDK.
export { GetObjectCommand, ListObjectsV2Command } from "@aws-sdk/client-s3";

/** Ranking one position reads about a hundred pages at once. */
const MAX_SOCKETS = 128;
/** This limit matters for whole files. A probe gives up much sooner. */
const STALL_MS = 30_000;

/** The SDK finds the region, the credentials and any other endpoint as usual. */
export function connect(maxAttempts = 2): S3Client {
  return new S3Client({
    maxAttempts,
    defaultsMode: "standard",
    followRegionRedirects: true,
    // Emulators and other makers' stores seldom have a host name for each bucket, or S3's newer checksums.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { ...keepAliveAgents(MAX_SOCKETS), connectionTimeout: STALL_MS, socketTimeout: STALL_MS },
  });
}
