// Encodes a JSON reply as CBOR for clients that ask for it, as Lichess's tablebase server does.

import { encode } from "cborg";
import Negotiator from "negotiator";
import { MEDIA_TYPES } from "../api/formats.ts";
import type { Reply } from "../api/operation.ts";

/** A JSON reply as CBOR, if the `Accept` header prefers that. */
export function asAccepted(reply: Reply, accept: string): Reply {
  const preferred = new Negotiator({ headers: { accept } }).mediaType([MEDIA_TYPES.json, MEDIA_TYPES.cbor]);
  return preferred === MEDIA_TYPES.cbor ? { ...reply, format: "cbor", body: encode(reply.body) } : reply;
}
