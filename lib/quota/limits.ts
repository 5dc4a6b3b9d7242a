// What the meter enforces. The estimate in infra/cost.ts follows from these.

/** What a request may use without drawing on the budget. */
export const CHEAP = {
  /** After this, no further step of a search, a review or a game starts. */
  workMs: 50,
  /** On top of that: the step under way, the question to the budget, and the reply. */
  closingMs: 25,
  /** Of the cache: one for a move, and one for the grade of the move before. */
  reads: 2,
  requestBytes: 4096,
  replyBytes: 30_000,
  /** A PNG or GIF that is drawn within the closing time. */
  picture: { pixels: 512, frames: 12, arrows: 8 },
} as const;

/** The documents are larger than other cheap replies, and must load when the budget is spent. */
const DOCUMENT_BYTES: Record<string, number> = { "/": 200_000, "/openapi.json": 100_000 };

export function cheapReplyBytes(path: string): number {
  return DOCUMENT_BYTES[path] ?? CHEAP.replyBytes;
}

export const FUNCTION_TIMEOUT_MS = 20_000;

/** What a request may use once it has drawn on the budget. */
export const DEAR = {
  /** Taken first, and returned less what was used. One that times out returns nothing, and so has paid. */
  depositDollars: 0.001,
  /** After this much in calls to DynamoDB and S3, no further step starts. Time and the reply fit in the rest. */
  callDollars: 0.0004,
} as const;

export const FLEET = {
  /** How much of the refill can be saved up, by the fleet and by each caller. */
  savingsMs: 15 * 60_000,
  callerShare: 1 / 10,
} as const;

/** What an instance allows itself. */
export const INSTANCE = {
  /** Once in its life, for loading tables, the rasteriser and the SDK. */
  warmUpMs: 1000,
  /** For waiting on a slow table, and for dear work while the table is down. */
  dollarsADay: 0.02,
  savingsMs: 60_000,
  /** How long such work goes on. */
  aloneMs: 1000,
} as const;

/** The start of the key of every item that the budget keeps. */
export const BUDGET_KEY_PREFIX = "budget ";
