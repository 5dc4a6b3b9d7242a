// An operation declares its parameters and its answer once, and every interface is derived from that.

import type { GenericSchema } from "valibot";
import { type CallOptions, createContext, type RequestContext } from "../analysis/context.ts";
import type { Lifetime } from "../analysis/lifetime.ts";
import type { Sources } from "../analysis/sources.ts";
import type { ProblemCode } from "../problem.ts";
import type { Format } from "./formats.ts";
import { type Declarations, type Parsed, readParameters } from "./parameter.ts";

/** A result, with its format and how long it may be cached. */
export interface Reply extends Lifetime {
  readonly format: Format;
  readonly body: object | string | Uint8Array;
}

/** One thing that Lucena does, such as finding the next move. */
export interface Operation<Declared extends Declarations = Declarations> {
  readonly summary: string;
  readonly description: string;
  /** The parameters of a typical call. */
  readonly example: Readonly<Record<string, unknown>>;
  readonly parameters: Declared;
  /** The reply's format, if no parameter chooses it. */
  readonly format?: Format;
  /** The name and schema of its JSON. */
  readonly answer?: readonly [name: string, schema: GenericSchema];
  /** How it can fail, besides bad input. */
  readonly problems?: readonly ProblemCode[];
  run(parameters: Parsed<Declared>, sources: Sources, context: RequestContext): Reply | Promise<Reply>;
}

/** Checks parameters of any shape, and runs the operation on them. */
export async function perform(
  operation: Operation,
  input: unknown,
  sources: Sources,
  options?: CallOptions,
): Promise<Reply> {
  return operation.run(readParameters(operation.parameters, input), sources, createContext(options));
}
