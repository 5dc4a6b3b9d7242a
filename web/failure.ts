import type { ProblemCode } from "../lib/problem.ts";

/** Something that went wrong, in words for the player. */
export class Failure extends Error {
  readonly code: ProblemCode | undefined;
  readonly parameter: string | undefined;
  /** Whether the same action may succeed later. */
  readonly passing: boolean;

  constructor(message: string, about: { code?: ProblemCode; parameter?: string; passing?: boolean } = {}) {
    super(message);
    this.code = about.code;
    this.parameter = about.parameter;
    this.passing = about.passing ?? false;
  }
}
