// Declares and checks an operation's parameters. One declaration serves validation, OpenAPI, MCP and the CLI's help.

import * as v from "valibot";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";

export interface Parameter<Value = unknown, Fallback = unknown> {
  readonly schema: v.GenericSchema<Value>;
  readonly description: string;
  /** Completes the sentence "It must be …". */
  readonly expects: string;
  /** The default, for a request that leaves the parameter out. */
  readonly fallback: Fallback;
  /** Turns the text of a query or a command line into the schema's type. */
  readonly fromText?: (text: string) => unknown;
  /** A number above this is refused as `too-large`. Any other wrong value is an `invalid-parameter`. */
  readonly limit?: number;
  /** Whether several values may be joined by commas. */
  readonly list?: true;
  /** Whether its reader has limits of its own, so that the text may be of any length. */
  readonly anyLength?: true;
}

export type Declarations = Readonly<Record<string, Parameter>>;

type ValueOf<Declared> = Declared extends Parameter<infer Value> ? Value : never;
/** The parameters as a caller gives them. */
export type Input<Declared extends Declarations> = { [Name in keyof Declared]?: ValueOf<Declared[Name]> | undefined };
/** The parameters after checking, with their defaults filled in. */
export type Parsed<Declared extends Declarations> = {
  [Name in keyof Declared]: ValueOf<Declared[Name]> | Declared[Name]["fallback"];
};

export function text(description: string): Parameter<string, undefined> {
  return { schema: v.string(), description, expects: "text", fallback: undefined };
}

export function choice<const Option extends string>(
  options: readonly Option[],
  fallback: NoInfer<Option>,
  description: string,
): Parameter<Option, Option> {
  const fromText = (word: string) => word.trim().toLowerCase();
  return { schema: v.picklist(options), description, expects: `one of ${options.join(", ")}`, fallback, fromText };
}

/** A choice without a default, for a parameter whose absence means something. */
export function optionalChoice<const Option extends string>(
  options: readonly [Option, ...Option[]],
  description: string,
): Parameter<Option, undefined> {
  return { ...choice(options, options[0], description), fallback: undefined };
}

export function flag(description: string): Parameter<boolean, boolean> {
  const fromText = (word: string) =>
    /^(?:true|1|yes|on)$/i.test(word) ? true : /^(?:false|0|no|off)$/i.test(word) ? false : word;
  return { schema: v.boolean(), description, expects: "true or false", fallback: false, fromText };
}

export function count<Fallback extends number | undefined>(
  least: number,
  most: number,
  fallback: Fallback,
  description: string,
): Parameter<number, Fallback> {
  return {
    schema: v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)),
    description,
    expects: `a whole number from ${least} to ${most}`,
    fallback,
    fromText: (word) => (/^\s*-?\d+\s*$/.test(word) ? Number(word) : word.trim().toLowerCase()),
  };
}

export function pattern(regex: string, expects: string, description: string): Parameter<string, undefined> {
  return { schema: v.pipe(v.string(), v.regex(new RegExp(`^${regex}$`))), description, expects, fallback: undefined };
}

/** A list may be an array, or one string with commas between its items. */
export function listOf(item: string, expects: string, description: string): Parameter<string | string[], undefined> {
  const joined = pattern(`[, ]*(?:${item}(?:[, ]+|$))*`, expects, description);
  return { ...joined, schema: v.union([joined.schema, v.array(joined.schema)]), list: true };
}

/** Checks an operation's parameters, and fills in the defaults. Null counts as absent. */
export function readParameters<Declared extends Declarations>(declared: Declared, input: unknown): Parsed<Declared> {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw new Problem("malformed-request", 'The parameters must be an object, such as {"fen": "…"}.');
  }
  const parsed = { ...defaultsOf(declared) };
  for (const [name, value] of Object.entries(input)) {
    const parameter = Object.hasOwn(declared, name) && declared[name];
    if (!parameter) throw unknownParameter(name, `The known ones are ${Object.keys(declared).join(", ")}.`);
    if (value !== undefined && value !== null) parsed[name] = readValue(name, parameter, value);
  }
  return parsed as Parsed<Declared>;
}

const defaults = new WeakMap<Declarations, Record<string, unknown>>();

function defaultsOf(declared: Declarations): Record<string, unknown> | undefined {
  if (!defaults.has(declared)) {
    defaults.set(
      declared,
      Object.fromEntries(Object.entries(declared).map(([name, { fallback }]) => [name, fallback])),
    );
  }
  return defaults.get(declared);
}

export function unknownParameter(name: string, hint: string): Problem {
  return new Problem("unknown-parameter", `There is no parameter ${quote(name)}. ${hint}`, {
    parameter: name.slice(0, 100),
  });
}

function readValue(name: string, { schema, expects, fromText, limit, anyLength }: Parameter, given: unknown): unknown {
  if (!anyLength && typeof given === "string" && given.length > LIMITS.requestBytes) {
    throw new Problem("too-large", `"${name}" is over the limit of 256 KB.`, { parameter: name });
  }
  const value = typeof given === "string" && fromText ? fromText(given) : given;
  if (v.is(schema, value)) return value;
  const overLimit = limit !== undefined && typeof value === "number" && value > limit;
  const shown =
    typeof given === "string" ? quote(given) : typeof given === "object" ? "this object or array" : String(given);
  throw new Problem(overLimit ? "too-large" : "invalid-parameter", `"${name}" must be ${expects}, not ${shown}.`, {
    parameter: name,
  });
}
