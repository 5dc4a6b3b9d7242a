import { Problem } from "../lib/problem.ts";
import { SettingError } from "../lib/settings.ts";

export const EXIT = { fault: 1, badInput: 2, unavailable: 3, notCovered: 4 } as const;

/** A failure of the command line's own, where a `Problem` is one of the API's. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.badInput,
  ) {
    super(message);
  }
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof Failure) return error.exitCode;
  if (error instanceof SettingError) return EXIT.badInput;
  if (!(error instanceof Problem)) return EXIT.fault;
  if (error.status >= 500 || error.code === "over-budget") return EXIT.unavailable;
  return error.code === "not-covered" ? EXIT.notCovered : EXIT.badInput;
}

/** Libraries wrap the message that helps, such as a refused connection, in a general one. */
export function reasonOf({ message, cause }: Error): string {
  return cause instanceof Error ? cause.message : message;
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof Problem && error.retryAfter) return `${error.detail} Try again in ${error.retryAfter} s.`;
  // What the system refuses, such as a write to a full disk, is no bug that a stack would help with.
  return exitCodeOf(error) === EXIT.fault && !("syscall" in error) ? (error.stack ?? error.message) : error.message;
}
