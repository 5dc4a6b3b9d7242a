// Turns parameters and answers into JSON Schema, for OpenAPI and MCP.

import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import type { Declarations } from "./parameter.ts";

export type JsonSchema = Record<string, unknown>;

export function jsonSchemaOf(schema: GenericSchema): JsonSchema {
  const { $schema: _, ...rest } = toJsonSchema(schema, { target: "draft-2020-12" });
  return rest;
}

export function propertiesOf(declared: Declarations): Record<string, JsonSchema> {
  return Object.fromEntries(
    Object.entries(declared).map(([name, { schema, description, fallback }]) => [
      name,
      { ...jsonSchemaOf(schema), description, ...(fallback !== undefined && { default: fallback }) },
    ]),
  );
}
