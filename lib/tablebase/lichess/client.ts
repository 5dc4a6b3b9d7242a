// Sends one request to the tablebase server, and turns whatever goes wrong into an `UpstreamFailure`.
// The protocol is described at https://github.com/lichess-org/lila-tablebase.

import type { Chess } from "chessops/chess";
import { fenOf } from "../../chess/fen.ts";
import { timeoutSignal } from "../../clock.ts";

export type Query = "standard" | "mainline";

const PAUSE_AFTER_FAILURE_MS = 5000;
const PAUSE_AFTER_429_MS = 60_000;
const MAX_PAUSE_MS = 24 * 60 * 60 * 1000;

const PATHS: Record<Query, string> = { standard: "/standard", mainline: "/standard/mainline" };

// Connections are not kept: Lambda drops idle ones, and a dead connection would look like an outage of the server.
const HEADERS = { "user-agent": "lucena/1 (chess tablebase cache)", accept: "application/json", connection: "close" };

export const NO_REPLY = "it did not reply in time";

/** The server did not give a usable answer, and is to be left alone for `pauseMs`. */
export class UpstreamFailure extends Error {
  constructor(
    message: string,
    readonly rateLimited = false,
    readonly pauseMs = PAUSE_AFTER_FAILURE_MS,
  ) {
    super(message);
  }
}

/** Returns the server's JSON, or null if it has no mainline for the position. */
export async function askServer(
  baseUrl: string,
  query: Query,
  position: Chess,
  { nowMs, timeoutMs }: { nowMs: number; timeoutMs: number },
): Promise<unknown> {
  const url = `${baseUrl}${PATHS[query]}?fen=${fenOf(position).replaceAll(" ", "_")}`;
  try {
    const response = await fetch(url, { headers: HEADERS, signal: timeoutSignal(timeoutMs) });
    if (response.ok) return (await response.json()) ?? {};
    response.body?.cancel().catch(() => {});
    if (response.status === 404 && query === "mainline") return null;
    if (response.status !== 429) throw new UpstreamFailure(`it answered with status ${response.status}`);
    throw new UpstreamFailure(
      "it asked for a pause (429)",
      true,
      pauseAfter429(response.headers.get("retry-after"), nowMs),
    );
  } catch (error) {
    if (error instanceof UpstreamFailure) throw error;
    if (error instanceof SyntaxError) throw new UpstreamFailure("its reply is not JSON");
    const timedOut = error instanceof Error && error.name === "TimeoutError";
    throw new UpstreamFailure(timedOut ? NO_REPLY : "the connection failed");
  }
}

function pauseAfter429(retryAfter: string | null, nowMs: number): number {
  const asked = Number(retryAfter) * 1000 || Date.parse(retryAfter ?? "") - nowMs || 0;
  return Math.min(Math.max(asked, PAUSE_AFTER_429_MS), MAX_PAUSE_MS);
}
