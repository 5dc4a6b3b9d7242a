// The numbers that the spending limit enforces. The estimate of the worst day in infra/cost.ts is computed from them.

import type { Operation } from "../api/operation.ts";

/** A request that stays within these limits is free: it does not draw on the budget. All other work is metered. */
export const FREE = {
  /** After this time, the request needs the budget to look up another position. */
  workMs: 50,
  /** The extra time in which it finishes the current step, asks the budget and replies. */
  closingMs: 25,
  /** One read of the cache finds a move, and the other grades the move before. */
  cacheReads: 2,
  requestBytes: 4096,
  replyBytes: 30_000,
  /** A PNG or GIF of this size is drawn within the closing time. */
  picture: { pixels: 512, frames: 12, arrows: 8 },
} as const;

/** The documents are larger than other free replies, and must load when the budget is spent. Browsers get the pages gzipped. */
const DOCUMENT_BYTES: Record<string, number> = { "/": 130_000, "/embed": 70_000, "/openapi.json": 130_000 };

export function freeReplyBytes(path: string): number {
  return DOCUMENT_BYTES[path] ?? FREE.replyBytes;
}

/** Tells from an operation's parameters whether it may draw more than a free picture. */
export function isLargePicture(operation: Operation, parameters: Record<string, unknown>): boolean {
  const { format = operation.format, size, arrows, moves, pgn, plies = 0 } = parameters;
  if (format !== "png" && format !== "gif") return false;
  const count = (list: unknown) => String(list ?? "").match(/[a-z][\w=-]*|0-0/gi)?.length ?? 0;
  if (Number(size) > FREE.picture.pixels || count(arrows) > FREE.picture.arrows) return true;
  // An operation that takes no moves animates a line of its own, which may have any length.
  const isBounded = "moves" in operation.parameters && typeof plies === "number";
  return format === "gif" && (!isBounded || count(moves) + count(pgn) + plies >= FREE.picture.frames);
}

export const FUNCTION_TIMEOUT_MS = 20_000;

export const BUDGET = {
  /** The budget refills all day, and so does each caller's share. This much of the refill can be saved up. */
  savingsMs: 15 * 60_000,
  callerShare: 1 / 10,
  /** A metered request pays this first and gets back what it did not use, so one that times out has still paid. */
  depositDollars: 0.001,
  /** A request stops once its calls to DynamoDB and S3 cost this much. Its time and reply fit in the deposit's rest. */
  callDollars: 0.0004,
  /** Every key that the budget writes to DynamoDB starts with this. */
  keyPrefix: "budget ",
} as const;

/** What a process may spend that it has not been able to charge to the budget. */
export const ALLOWANCE = {
  /** A new process gets this time once, to load tables, the rasteriser and the AWS SDK. */
  warmUpMs: 1000,
  dollarsADay: 0.02,
  /** The most that a process owes before it stops waiting for a slow or failing ledger. It buys about a second. */
  debtDollars: 0.00003,
  /** How long a metered request may run while the ledger is down. */
  requestMs: 1000,
} as const;
