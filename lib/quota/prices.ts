// AWS's prices. The meter and the estimate of the worst day both compute costs from them.

/** US dollars, for arm64 in us-east-1. */
const PRICE = {
  request: (1 + 0.2) / 1e6,
  gbSecond: 0.0000133334,
  gbOut: 0.09,
  gbOfLogs: 0.5,
  read: 0.125 / 1e6,
  write: 0.625 / 1e6,
  s3Read: 0.4 / 1e6,
};

/** Lambda gives a whole core at this size, and a smaller function is slower in proportion. */
export const ONE_CORE_MB = 1769;

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Calls to other services, in the units in which those are billed. */
export interface Calls {
  reads: number;
  writes: number;
  s3Reads: number;
}

export interface Usage extends Partial<Calls> {
  requests?: number;
  /** The function's running time. */
  ms?: number;
  replyBytes?: number;
  logBytes?: number;
}

/** The cost in US dollars. */
export function costOf(usage: Usage, memoryMb = ONE_CORE_MB): number {
  const { requests = 0, ms = 0, replyBytes = 0, logBytes = 0, reads = 0, writes = 0, s3Reads = 0 } = usage;
  return (
    requests * PRICE.request +
    (ms / 1000) * (memoryMb / 1024) * PRICE.gbSecond +
    (replyBytes * PRICE.gbOut + logBytes * PRICE.gbOfLogs) / 1e9 +
    reads * PRICE.read +
    writes * PRICE.write +
    s3Reads * PRICE.s3Read
  );
}
