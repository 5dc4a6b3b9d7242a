import { readFileSync } from "node:fs";
import type { Format } from "../api/formats.ts";
import type { Operation } from "../api/operation.ts";
import { assetPath } from "../assets.ts";
import { once } from "../once.ts";

const read = (file: string): string => readFileSync(assetPath("page", file), "utf8");

/** The build makes the documents. They change with each release, so browsers keep them only briefly. */
function document(summary: string, file: string, format: Format): Operation {
  const run = once(() => ({ format, body: read(file), maxAge: 300, permanent: false }));
  return { summary, parameters: {}, format, run };
}

export const PAGE = document("The endgame trainer", "index.html", "html");
export const OPEN_API = document("This API's description", "openapi.json", "json");

export const pageHeaders = once(() => ({
  "content-security-policy": read("policy.txt"),
  "referrer-policy": "no-referrer",
}));
