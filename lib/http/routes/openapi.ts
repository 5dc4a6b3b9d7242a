// Writes the OpenAPI document from the same declarations that route and validate requests. The build runs this.

import type { GenericSchema } from "valibot";
import { type Format, MEDIA_TYPES } from "../../api/formats.ts";
import { jsonSchemaOf, propertiesOf } from "../../api/json-schema.ts";
import type { Operation } from "../../api/operation.ts";
import type { Parameter } from "../../api/parameter.ts";
import { STATUS_BY_CODE } from "../../problem.ts";
import { capitalised } from "../../wording.ts";
import { ProblemAnswer, TITLES } from "../response.ts";
import type { Route } from "../route.ts";
import { ROUTES } from "./all.ts";

const OPERATIONS = new Map<Route, Operation>();
for (const route of Object.values<Route>(ROUTES)) {
  if ("operation" in route) OPERATIONS.set(route, await route.operation());
}

const SCHEMAS: Record<string, GenericSchema> = {
  ...Object.fromEntries([...OPERATIONS.values()].flatMap(({ answer }) => (answer ? [answer] : []))),
  ProblemAnswer,
};

const ANY_OBJECT = { schema: { type: "object", additionalProperties: true } };

const MCP = {
  summary: "Call a tool over MCP",
  description: "The Model Context Protocol's Streamable HTTP, with no sessions. The method tools/list names the tools.",
  requestBody: {
    required: true,
    content: { "application/json": { ...ANY_OBJECT, example: { jsonrpc: "2.0", id: 1, method: "tools/list" } } },
  },
  responses: {
    200: {
      description: "The JSON-RPC response",
      content: { "application/json": ANY_OBJECT, "text/event-stream": { schema: { type: "string" } } },
    },
    202: { description: "A notification was accepted" },
  },
};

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
  const words = (path.match(/[a-z]+/g) ?? ["page"]).map(capitalised);
  const operationId = method.toLowerCase() + words.join("");
  const operation = OPERATIONS.get(route);
  if (!operation) return { operationId, ...MCP };
  const { summary, description, example } = operation;
  const properties = propertiesOf(operation.parameters);
  const parameters = Object.entries(properties).map(([name, { description, ...schema }]) => ({
    name,
    in: "query",
    description,
    schema,
    example: example[name],
  }));
  const requestBody = {
    content: { "application/json": { schema: { type: "object", properties, additionalProperties: false }, example } },
  };
  return {
    operationId,
    summary,
    description,
    ...(method === "GET" ? { parameters } : { requestBody }),
    responses: {
      200: { description: "The answer", content: contentOf(operation, "cbor" in route) },
      ...problemsOf(operation),
    },
  };
}

function contentOf({ format, parameters, answer }: Operation, cbor: boolean): object {
  const formats = format ? [format] : (jsonSchemaOf((parameters.format as Parameter).schema).enum as Format[]);
  if (cbor) formats.push("cbor");
  const bodyOf = (name: Format) => {
    if (name === "json" || name === "cbor") return { schema: answer ? reference(answer[0]) : ANY_OBJECT.schema };
    // Generators take a body without a schema for `unknown`, which swallows the types of the others.
    return { schema: { type: "string", ...((name === "png" || name === "gif") && { format: "binary" }) } };
  };
  return Object.fromEntries(formats.map((name) => [MEDIA_TYPES[name].split(";")[0], bodyOf(name)]));
}

function problemsOf({ parameters, problems = [] }: Operation): object {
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

const reference = (name: string) => ({ $ref: `#/components/schemas/${name}` });

function mapValues<From, To>(record: Readonly<Record<string, From>>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
