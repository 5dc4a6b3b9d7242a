import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import { type Format, MEDIA_TYPES } from "../api/formats.ts";
import type { Parameter } from "../api/parameter.ts";
import { STATUS_BY_CODE } from "../problem.ts";
import { ProblemAnswer, TITLES } from "./response.ts";
import { ROUTES, type Route } from "./routes.ts";

const SCHEMAS: Record<string, GenericSchema> = {
  ...Object.fromEntries(Object.values(ROUTES).flatMap(({ operation: { answer } }) => (answer ? [answer] : []))),
  ProblemAnswer,
};

/** The API's description, from the declarations that route and validate its requests. */
export function openApiDocument(version: string): object {
  const paths = Object.entries(ROUTES).map(([path, route]: [string, Route]) => [
    path,
    Object.fromEntries(route.methods.map((method) => [method.toLowerCase(), operationOf(path, route, method)])),
  ]);
  return {
    openapi: "3.1.0",
    info: {
      title: "Lucena",
      version,
      description: "Draws chess positions, gives the perfect move from tablebases and plays positions out.",
      license: { name: "GPL-3.0-or-later", identifier: "GPL-3.0-or-later" },
    },
    servers: [{ url: "/" }],
    paths: Object.fromEntries(paths),
    components: { schemas: mapValues(SCHEMAS, jsonSchemaOf) },
  };
}

function operationOf(path: string, route: Route, method: "GET" | "POST"): object {
  const words = (path.match(/[a-z]+/g) ?? ["page"]).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const properties = mapValues(route.operation.parameters, parameterSchemaOf);
  const parameters = Object.entries(properties).map(([name, { description, ...schema }]) => ({
    name,
    in: "query",
    description,
    schema,
  }));
  const requestBody = {
    content: { "application/json": { schema: { type: "object", properties, additionalProperties: false } } },
  };
  return {
    operationId: method.toLowerCase() + words.join(""),
    summary: route.operation.summary,
    ...(method === "GET" ? { parameters } : { requestBody }),
    responses: { 200: { description: "The answer", content: contentOf(route) }, ...problemsOf(route) },
  };
}

function contentOf({ operation: { format, parameters, answer }, cbor }: Route): object {
  const formats = format ? [format] : (jsonSchemaOf((parameters.format as Parameter).schema).enum as Format[]);
  if (cbor) formats.push("cbor");
  const bodyOf = (name: Format) => {
    if (name === "json" || name === "cbor") return { schema: answer ? reference(answer[0]) : { type: "object" } };
    return name === "png" || name === "gif" ? {} : { schema: { type: "string" } };
  };
  return Object.fromEntries(formats.map((name) => [MEDIA_TYPES[name].split(";")[0], bodyOf(name)]));
}

function problemsOf({ operation: { parameters, problems = [] } }: Route): object {
  const statuses = [
    ...(Object.keys(parameters).length > 0 ? [400, 413, 429] : []),
    ...problems.map((code) => STATUS_BY_CODE[code]),
  ];
  const content = { "application/problem+json": { schema: reference("ProblemAnswer") } };
  const headers = { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } } };
  return Object.fromEntries(
    statuses.map((status) => [
      status,
      { description: TITLES[status], content, ...([429, 503].includes(status) && { headers }) },
    ]),
  );
}

function parameterSchemaOf({ schema, description, fallback }: Parameter): Record<string, unknown> {
  return { ...jsonSchemaOf(schema), description, default: fallback };
}

function jsonSchemaOf(schema: GenericSchema): Record<string, unknown> {
  const { $schema: _, ...rest } = toJsonSchema(schema, { target: "draft-2020-12" });
  return rest;
}

const reference = (name: string) => ({ $ref: `#/components/schemas/${name}` });

function mapValues<From, To>(record: Readonly<Record<string, From>>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
