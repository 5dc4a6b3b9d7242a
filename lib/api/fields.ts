// The fields that several JSON answers share. An answer's schema gives both its type and its part of OpenAPI.

import * as v from "valibot";

/** Adds the description that OpenAPI shows for a field. */
export function about<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>> {
  return v.pipe(schema, v.description(description));
}

export const integer = v.pipe(v.number(), v.integer());
export const distance = v.nullable(integer);
export const moveNames = { uci: v.string(), san: v.string() };
