/** How the CLI fails: its exit codes, and the message that the user sees for an error. */
import { Problem } from "../lib/problem.ts";
import { SettingError } from "../lib/settings.ts";
import { printable } from "../lib/wording.ts";

export const EXIT = { fault: 1, badInput: 2, unavailable: 3, notCovered: 4 } as const;

/** A failure that only the command line has. Failures of the API are `Problem`s. */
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

/** Libraries often wrap the useful message, such as a refused connection, in a general one. This unwraps it. */
export function reasonOf({ message, cause }: Error): string {
  return cause instanceof Error ? cause.message : message;
}

/** The message for the terminal. It may quote a file's name or a server's words, so it is made printable. */
export function messageOf(error: unknown): string {
  return printable(rawMessageOf(error));
}

function rawMessageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof Problem && error.retryAfter) return `${error.detail} Try again in ${error.retryAfter} s.`;
  // Only a bug gets a stack trace. A failed system call, such as a write to a full disk, is not a bug.
  return exitCodeOf(error) === EXIT.fault && !("syscall" in error) ? (error.stack ?? error.message) : error.message;
}
