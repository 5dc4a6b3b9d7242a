// The route through which the page solves an ending. lib/http/solve-status.ts describes it.
//
// Only the machine's own user may use it. A proxy's visitors look local, so the proof is a token from the link that
// the server prints. The replies have no CORS headers, so other web sites can neither send the token's header nor
// read a reply.

import { timingSafeEqual } from "node:crypto";
import { canonical, readEnding } from "../../lib/chess/ending.ts";
import type { Handler } from "../../lib/http/handler.ts";
import { jsonResponse, problemResponse, wrongMethodResponse } from "../../lib/http/response.ts";
import { type SolveStatus, TOKEN_HEADER } from "../../lib/http/solve-status.ts";
import { once } from "../../lib/once.ts";
import { Problem } from "../../lib/problem.ts";

const METHODS = ["GET", "POST", "DELETE"];

interface SolveOptions {
  readonly token: string;
  /** A visitor of a public server has no link to open, and is not told that the route exists. */
  readonly isPublic: boolean;
  readonly tablesPath: string | undefined;
  onTables(): void;
}

export function withSolveRoute(handler: Handler, { token, isPublic, tablesPath, onTables }: SolveOptions): Handler {
  const loadSolver = once(async () => new (await import("./solver.ts")).Solver(tablesPath, onTables));
  return async (event) => {
    if (event.rawPath !== "/solve") return handler(event);
    const { method } = event.requestContext.http;
    if (!isSame(event.headers[TOKEN_HEADER] ?? "", token)) {
      if (isPublic) return handler(event);
      // The page asks for the status unprompted, and a browser would log a refusal as an error.
      return jsonResponse(method === "GET" ? 200 : 403, { state: "locked" } satisfies SolveStatus);
    }
    if (!METHODS.includes(method)) return wrongMethodResponse(METHODS);
    const ending = readEnding(new URLSearchParams(event.rawQueryString).get("ending") ?? "");
    if (!ending) {
      return problemResponse(
        new Problem("invalid-parameter", "Name an ending, such as KRPvKR.", { parameter: "ending" }),
      );
    }
    const solver = await loadSolver();
    if (method === "POST") await solver.start(canonical(ending));
    if (method === "DELETE") await solver.cancel();
    return jsonResponse(200, await solver.status(canonical(ending)));
  };
}

/** The time that the comparison takes does not give the token away. */
function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
