import { S3Client } from "@aws-sdk/client-s3";

// The only commands that reading needs. Naming them lets the bundler drop the rest of the SDK.
export { GetObjectCommand, ListObjectsV2Command } from "@aws-sdk/client-s3";

/** Ranking one position reads about a hundred pages at once. */
const SOCKETS = 128;
/** For whole files. The reading of pages gives up much sooner. */
const SILENCE_MS = 30_000;

/** The SDK finds the region, the credentials and any other endpoint as usual. */
export function connect(maxAttempts = 2): S3Client {
  const agent = { keepAlive: true, maxSockets: SOCKETS };
  return new S3Client({
    maxAttempts,
    defaultsMode: "standard",
    followRegionRedirects: true,
    // Emulators and other makers' stores seldom have a host name for each bucket, or S3's newer checksums.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL),
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { httpAgent: agent, httpsAgent: agent, connectionTimeout: SILENCE_MS, socketTimeout: SILENCE_MS },
  });
}
