// Serves the files that the build makes: the page, its scripts and the OpenAPI document.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import type { Format } from "../api/formats.ts";
import type { Operation, Reply } from "../api/operation.ts";
import { assetPath } from "../assets.ts";
import { once } from "../once.ts";
import { knownPublicUrl, publicUrlOf } from "./public-url.ts";

/** Boards need no files, and Node's module for them takes a tenth of a cold start to load. */
export async function readDocument(file: string): Promise<string> {
  return (await import("node:fs/promises")).readFile(assetPath("page", file), "utf8");
}

/** The documents change with each release, so browsers keep them only briefly. */
export const DOCUMENT_LIFETIME = { maxAge: 300, permanent: false };

function document(summary: string, description: string, file: string, format: Format): Operation {
  const run = once(async () => ({ format, body: await readDocument(file), ...DOCUMENT_LIFETIME }));
  return { summary, description, example: {}, parameters: {}, format, run };
}

export const PAGE = document(
  "The endgame trainer",
  "A page on which to practise endings and analyse positions.",
  "index.html",
  "html",
);
export const OPEN_API = document(
  "This API's description",
  "This document, from which clients can be generated.",
  "openapi.json",
  "json",
);

/** The build cannot know where the service will run, so each reply of `OPEN_API` gets its server's address here. */
export function withServerUrl(reply: Reply, event: APIGatewayProxyEventV2): Reply {
  return { ...reply, body: { ...JSON.parse(reply.body as string), servers: [{ url: knownPublicUrl(event) ?? "/" }] } };
}

export function pageScript(file: string): Operation {
  return document("A script of the page", "The page loads this script when it needs it.", file, "javascript");
}

/** Gives the page a preview of the board that its query names. */
export async function withPagePreview(reply: Reply, event: APIGatewayProxyEventV2): Promise<Reply> {
  if (!event.rawQueryString) return reply;
  const fields = Object.fromEntries(new URLSearchParams(event.rawQueryString));
  const { withPreview } = await import("./preview.ts");
  return { ...reply, body: withPreview(reply.body as string, fields, publicUrlOf(event)) };
}

/** The headers of a page, with the content security policy that the build wrote for it. */
export function headersOfPage(name: "index" | "embed"): () => Promise<Record<string, string>> {
  return once(async () => ({
    "content-security-policy": await readDocument(`${name}.policy`),
    "referrer-policy": "no-referrer",
  }));
}
