// Compresses the page and the other large documents, because API Gateway does not.

import { promisify } from "node:util";
import { gzip } from "node:zlib";
import Negotiator from "negotiator";
import type { Response } from "./response.ts";

/** Compresses a text response in place, if the `Accept-Encoding` header allows that. */
export async function compress(response: Response, acceptEncoding: string | undefined): Promise<void> {
  response.headers.vary = "Accept-Encoding, Origin";
  if (!new Negotiator({ headers: { "accept-encoding": acceptEncoding } }).encoding(["gzip"])) return;
  response.body = (await promisify(gzip)(response.body)).toString("base64");
  response.isBase64Encoded = true;
  response.headers["content-encoding"] = "gzip";
}
