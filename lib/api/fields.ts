import * as v from "valibot";

// Parts of the JSON answers' schemas, from which their types and OpenAPI come.

export function about<Schema extends v.GenericSchema>(
  schema: Schema,
  description: string,
): v.GenericSchema<v.InferInput<Schema>, v.InferOutput<Schema>> {
  return v.pipe(schema, v.description(description));
}

export const integer = v.pipe(v.number(), v.integer());
export const distance = v.nullable(integer);
export const moveNames = { uci: v.string(), san: v.string() };
