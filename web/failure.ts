/** The errors that the page shows to the player, and which of them are worth another try. */
import { Problem, type ProblemCode } from "../lib/problem.ts";

interface Details {
  /** The API's error code, where the service sent one. */
  code?: ProblemCode;
  parameter?: string;
  /** Whether the same action may succeed later. */
  retryable?: boolean;
  /** The seconds after which the service wants to be asked again. */
  retryAfter?: number;
}

/** An expected error, with a message in a player's words. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

export const retryable = (message: string, code?: ProblemCode, retryAfter?: number): Failure =>
  new Failure(message, { code, retryable: true, retryAfter });

export const codeOf = (error: unknown): ProblemCode | undefined =>
  error instanceof Failure ? error.details.code : undefined;

/** Turns missing tables into no answer. A server that is down is not a missing table, so that stays a failure. */
export function unlessNotCovered(error: unknown): undefined {
  if (codeOf(error) !== "not-covered") throw error;
}

export function isRetryable(error: unknown): boolean {
  return error instanceof Failure ? Boolean(error.details.retryable) : !(error instanceof Problem);
}

/** Any error but a Failure or one of the library's Problems is a bug, so it is also reported to the console. */
export function messageOf(error: unknown): string {
  if (error instanceof Failure || error instanceof Problem) return error.message;
  reportError(error);
  return "Something went wrong.";
}
